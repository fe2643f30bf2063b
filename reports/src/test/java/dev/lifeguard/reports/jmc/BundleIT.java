package dev.lifeguard.reports.jmc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.fixtures.Jvm;
import dev.lifeguard.reports.fixtures.RealRecordings;
import dev.lifeguard.reports.jmc.desktop.PageFactory;
import dev.lifeguard.reports.jmc.pages.PluginPage;
import java.io.File;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.RunnableFuture;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.eclipse.osgi.launch.EquinoxFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jmc.common.IState;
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
              "icons/lifeguard.png",
              "icons/lifeguard@2x.png",
              "plugin.xml",
              "pages.xml");
    }
  }

  @Test
  void itsFactoryIsTheOneThatEachPageNames() throws Exception {
    IState factory = xml("plugin.xml").getChildren("extension")[1].getChild("factory");

    assertThat(factory.getAttribute("class")).isEqualTo(PageFactory.class.getName());
    assertThat(pages())
        .extracting(page -> page.getAttribute("factory"))
        .containsOnly(factory.getAttribute("id"));
    assertThat(pages())
        .extracting(page -> PluginPage.valueOf(page.getChild("state").getAttribute("page")))
        .containsExactly(PluginPage.values());
  }

  /** A workspace keeps 0.1.0's top-level page "dev.lifeguard.pools.1", with the topic "Pools". */
  @Test
  void aWorkspaceOfVersion010GetsTheNewPagesAndEachFindingOnce() throws Exception {
    assertThat(pages())
        .extracting(page -> page.getAttribute("id"))
        .startsWith("dev.lifeguard.overview.1")
        .contains("dev.lifeguard.pools.1", "dev.lifeguard.sites.1");
    assertThat(pages())
        .flatExtracting(page -> List.of(new PageFactory().getTopics(page.getChild("state"))))
        .containsExactly(new CoverageRule().getTopic())
        .doesNotContain("Pools");
  }

  private static List<IState> pages() throws Exception {
    IState top = xml("pages.xml").getChild("page");
    return Stream.concat(Stream.of(top), Stream.of(top.getChildren("page"))).toList();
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
