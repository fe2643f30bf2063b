package dev.lifeguard.reports.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lifeguard.reports.fixtures.Jvm;
import dev.lifeguard.reports.fixtures.RealRecordings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page that the shipped command line makes of the shipped agent's recordings. */
class HtmlReportIT {
  @Test
  void twoRunsMergeIntoOnePageWithTheGuiltySourceLines(@TempDir Path folder) throws IOException {
    try (Browser browser = new Browser()) {
      Jvm.run(
          folder,
          "-jar",
          Jvm.CLI.toString(),
          "report",
          RealRecordings.FAULTY.toString(),
          RealRecordings.play(List.of()).toString(),
          "--format=html",
          "--source=" + Path.of("src/test/java").toAbsolutePath(),
          "--output=report.html");
      browser.open(folder.resolve("report.html"));
      await().until(() -> browser.count("canvas") > 0);
      browser.screenshot("merged");

      assertThat(browser.one("h1").getText()).startsWith("Found 3 errors and 1 warning");
      assertThat(browser.one("#finding-1 header").getText())
          .contains("error: leak", "in 2 of 2 runs");
      assertThat(browser.texts("#finding-1 mark")).contains("Bullet bullet = bullets.obtain();");
      assertThat(browser.texts("#finding-2 mark"))
          .containsExactly("pool.free(thing);", "pool.free(thing);", "T thing = pool.obtain();");
      assertThat(browser.texts("#finding-2 q").get(0)).startsWith("<b>{score}</b>");
      assertThat(browser.texts("#pool-table tbody tr:first-child td"))
          .startsWith("leak", "100,000", "98,000");
      assertThat(browser.texts("#pool-1 .sites td")).startsWith("100,000", "0", "2,000");
      assertThat(browser.one("#pool-1").getText()).contains("The leak distorts these figures");
      assertThat(browser.count("#pool-2 .of-sweep")).isOne();
      assertThat(browser.count("#pool-2 .of-pause")).isOne();
      assertThat(browser.complaints()).isEmpty();
    }
  }
}
