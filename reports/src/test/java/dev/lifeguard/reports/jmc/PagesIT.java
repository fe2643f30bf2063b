package dev.lifeguard.reports.jmc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.fixtures.RealRecordings;
import dev.lifeguard.reports.jmc.pages.Chart;
import dev.lifeguard.reports.jmc.pages.PageContent;
import dev.lifeguard.reports.jmc.pages.PageContent.Cell;
import dev.lifeguard.reports.jmc.pages.PageContent.Row;
import dev.lifeguard.reports.jmc.pages.PluginPage;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Severity;
import java.io.File;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openjdk.jmc.common.item.IItemCollection;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;

/** What the pages show of real recordings, as Mission Control's parser reads them. */
class PagesIT {
  private static IItemCollection items;
  private static Report report;
  private static Report ofVersion010;

  @BeforeAll
  static void read() throws Exception {
    items = JfrLoaderToolkit.loadEvents(RealRecordings.FAULTY.toFile());
    report = Reports.of(items, items);
    IItemCollection old =
        JfrLoaderToolkit.loadEvents(new File("src/test/resources/format-1/fishing.jfr"));
    ofVersion010 = Reports.of(old, old);
  }

  @Test
  void eachFindingIsOneRowThatSelectsItsFaultyCall() {
    PageContent page = PluginPage.FINDINGS.content(report);

    assertThat(column(page, "Kind"))
        .containsExactly("double-release", "double-release", "leak", "wrong-pool", "undersized");
    assertThat(column(page, "Line to Edit").get(3)).startsWith("FaultyGame.releaseElsewhere(");
    assertThat(selectedTypes(page.rows().get(3))).containsExactly("lifeguard.Misuse");
    assertThat(selectedTypes(page.rows().get(2))).containsOnly("lifeguard.Acquire");
  }

  @Test
  void theLeakingPoolComesFirstWithItsChart() {
    PageContent page = PluginPage.POOLS.content(report);
    Row first = page.rows().get(0);

    assertThat(page.rows()).hasSameSizeAs(report.pools());
    assertThat(first.severity()).isEqualTo(Severity.ERROR);
    assertThat(column(page, "Findings")).startsWith("leak");
    assertThat(column(page, "In Use")).startsWith("1,000");
    assertThat(first.details().charts().get(0).series())
        .extracting(Chart.Series::name)
        .contains("in use", "known to be lost");
  }

  @Test
  void linesHaveExactCounts() {
    PageContent page = PluginPage.LINES.content(report);

    assertThat(column(page, "Line").get(0)).startsWith("FaultyGame.leak(");
    assertThat(column(page, "Acquires")).startsWith("50,000").contains("4,000");
    assertThat(column(page, "Still Out")).startsWith("1,000");
    assertThat(selectedTypes(page.rows().get(0))).containsOnly("lifeguard.Acquire");
  }

  @Test
  void framesStandBesideCollectionsAndTheLinesThatMakeGarbage() {
    PageContent page = PluginPage.FRAMES.content(report);

    assertThat(page.sentences()).anyMatch(sentence -> sentence.startsWith("Frames: 400,"));
    assertThat(column(page, "Garbage From").get(0)).startsWith("Snapshots.take(");
    assertThat(selectedTypes(page.rows().get(0)))
        .contains("jdk.ObjectAllocationSample")
        .isSubsetOf("jdk.ObjectAllocationSample", "jdk.ObjectAllocationOutsideTLAB");
    assertThat(page.details().charts().get(0).series())
        .filteredOn(series -> !series.points().isEmpty())
        .extracting(Chart.Series::name)
        .contains("longest frame", "collection");
  }

  @Test
  void aRecordingOfVersion010HasItsFindingPoolsAndLines() {
    assertThat(column(PluginPage.FINDINGS.content(ofVersion010), "Kind"))
        .contains("double-release");
    assertThat(PluginPage.POOLS.content(ofVersion010).rows()).hasSize(5);
    assertThat(column(PluginPage.LINES.content(ofVersion010), "Findings"))
        .startsWith("double-release");
  }

  @ParameterizedTest
  @EnumSource
  void eachRowHasACellForEachColumn(PluginPage page) {
    for (PageContent content : List.of(page.content(report), page.content(ofVersion010))) {
      assertThat(content.sentences()).isNotEmpty();
      assertThat(content.rows())
          .allSatisfy(row -> assertThat(row.cells()).hasSameSizeAs(content.columns()));
    }
  }

  private static List<String> column(PageContent page, String heading) {
    int index = page.columns().indexOf(heading);
    return page.rows().stream().map(row -> row.cells().get(index)).map(Cell::text).toList();
  }

  private static List<String> selectedTypes(Row row) {
    return items.apply(row.events()).stream()
        .flatMap(events -> events.stream().map(event -> events.getType().getIdentifier()))
        .toList();
  }
}
