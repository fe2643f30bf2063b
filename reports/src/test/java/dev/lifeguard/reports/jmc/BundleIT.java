package dev.lifeguard.reports.jmc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.fixtures.Jvm;
import dev.lifeguard.reports.fixtures.RealRecordings;
import java.io.File;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.ServiceLoader;
import java.util.concurrent.RunnableFuture;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.eclipse.osgi.launch.EquinoxFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jmc.common.IState;
import org.openjdk.jmc.common.item.IAccessorKey;
import org.openjdk.jmc.common.item.IItemCollection;
import org.openjdk.jmc.common.item.PersistableItemFilter;
import org.openjdk.jmc.common.util.StateToolkit;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;
import org.openjdk.jmc.flightrecorder.rules.IRule;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.BundleWiring;

/** The plug-in as the desktop application would load it. */
class BundleIT {
  @Test
  void itResolvesInEquinoxAndItsRulesRunThere(@TempDir Path storage) throws Exception {
    Framework equinox =
        new EquinoxFactory().newFramework(Map.of(Constants.FRAMEWORK_STORAGE, storage.toString()));
    equinox.start();
    try {
      Map<Path, Bundle> bundles = new HashMap<>();
      for (Path jar : Plugin.MISSION_CONTROL) {
        bundles.put(jar, equinox.getBundleContext().installBundle(jar.toUri().toString()));
      }
      Bundle parser = bundles.get(Jvm.home(JfrLoaderToolkit.class));
      Bundle plugin = equinox.getBundleContext().installBundle(Plugin.JAR.toUri().toString());
      plugin.start();

      // Mission Control's rule provider does just this with each contributing bundle.
      ClassLoader loader = plugin.adapt(BundleWiring.class).getClassLoader();
      Class<?> ruleType = plugin.loadClass(IRule.class.getName());
      List<Object> rules = new ArrayList<>();
      ServiceLoader.load(ruleType, loader).forEach(rules::add);
      assertThat(rules)
          .hasSize(
              FindingRule.class.getClasses().length + PerformanceRule.class.getClasses().length + 1)
          .allSatisfy(rule -> assertThat(rule.getClass().getClassLoader()).isSameAs(loader));

      Object items =
          parser
              .loadClass(JfrLoaderToolkit.class.getName())
              .getMethod("loadEvents", File.class)
              .invoke(null, RealRecordings.FAULTY.toFile());
      assertThat(evaluate(rules.get(1), items)).extracting("summary").asString().contains("Bullet");
    } finally {
      equinox.stop();
      equinox.waitForStop(0);
    }
  }

  @Test
  void itHoldsOnlyTheRulesAndTheSharedReading() throws Exception {
    try (JarFile jar = new JarFile(Plugin.JAR.toFile())) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> !name.endsWith("/")))
          .filteredOn(
              name ->
                  !name.matches("dev/lifeguard/reports/(jmc|model|performance|reading|sizing)/.*"))
          .containsExactlyInAnyOrder(
              "META-INF/MANIFEST.MF",
              "META-INF/LICENSE",
              "dev/lifeguard/agent/text/terminal/ControlCharacters.class",
              "dev/lifeguard/agent/text/terminal/package-info.class",
              "META-INF/services/" + IRule.class.getName(),
              "plugin.xml",
              "pages.xml");
    }
  }

  @Test
  void itsPagesNameEventsAndFieldsThatARecordingHas() throws Exception {
    String file =
        xml("plugin.xml").getChildren("extension")[1].getChild("pages").getAttribute("file");
    IState pools = xml(file).getChild("page");
    assertThat(pools.getChild("state").getChild("topic").getAttribute("value"))
        .isEqualTo(new CoverageRule().getTopic());

    for (IState page : List.of(pools, pools.getChild("page"))) {
      assertThat(columnsOffered(page)).containsAll(columnsNamed(page.getChild("state")));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"en", "ja", "zh-CN"})
  void theChartHasItsSeriesInEachLanguageOfMissionControl(String language) throws Exception {
    String maximum =
        ResourceBundle.getBundle(
                "org.openjdk.jmc.common.messages.internal.messages",
                Locale.forLanguageTag(language),
                ResourceBundle.Control.getNoFallbackControl(
                    ResourceBundle.Control.FORMAT_PROPERTIES))
            .getString("ItemAggregate_MAXIMUM");
    IState chart =
        xml("pages.xml")
            .getChild("page")
            .getChild("state")
            .getChild("listAndChart")
            .getChild("chartSettings");

    assertThat(chart.getAttribute("barChartAttributes").split(","))
        .contains("inUse:number;" + maximum, "idle:number;" + maximum, "created:number;" + maximum);
  }

  /** The ids that Mission Control's custom page gives the columns of the page's events. */
  private static List<String> columnsOffered(IState page) throws Exception {
    IItemCollection shown =
        JfrLoaderToolkit.loadEvents(RealRecordings.FAULTY.toFile())
            .apply(PersistableItemFilter.readFrom(page.getChild("state").getChild("pageFilter")));
    List<String> ids = new ArrayList<>(List.of("itemhistogram.key", "itemhistogram.count"));
    for (IAccessorKey<?> key : shown.iterator().next().getType().getAccessorKeys().keySet()) {
      ids.add(key.getIdentifier() + ":" + key.getContentType().getIdentifier());
    }
    return ids;
  }

  private static List<String> columnsNamed(IState element) {
    List<String> ids = new ArrayList<>();
    switch (element.getType()) {
      case "histogram" -> ids.add(element.getAttribute("groupBy") + ":text");
      case "column" -> ids.add(element.getAttribute("id").replaceFirst("^MAX", ""));
      case "chartSettings" ->
          ids.addAll(List.of(element.getAttribute("barChartAttributes").split(";[^,]+,?", 0)));
      default -> {}
    }
    for (IState child : element.getChildren()) {
      ids.addAll(columnsNamed(child));
    }
    return ids;
  }

  /** By reflection, because the bundles have their own copies of Mission Control's classes. */
  private static Object evaluate(Object rule, Object items) throws Exception {
    Method create =
        Stream.of(rule.getClass().getMethods())
            .filter(method -> method.getName().equals("createEvaluation"))
            .findFirst()
            .orElseThrow();
    RunnableFuture<?> evaluation = (RunnableFuture<?>) create.invoke(rule, items, null, null);
    evaluation.run();
    return evaluation.get();
  }

  private static IState xml(String entry) throws Exception {
    try (JarFile jar = new JarFile(Plugin.JAR.toFile());
        InputStream in = jar.getInputStream(jar.getEntry(entry))) {
      return StateToolkit.fromXMLString(new String(in.readAllBytes(), UTF_8));
    }
  }
}
