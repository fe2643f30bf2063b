package dev.lifeguard.reports.html;

import static org.assertj.core.api.Assertions.assertThat;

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
      browser.screenshot("merged");

      assertThat(browser.one("h1").getText()).startsWith("Found 3 errors and 1 warning");
      assertThat(browser.texts(finding(1) + " mark"))
          .containsExactly("T thing = pool.obtain();", "pool.free(thing);", "pool.free(thing);");
      assertThat(browser.texts(finding(1) + " q").get(0)).startsWith("<b>{score}");
      assertThat(browser.one(finding(3) + " header").getText())
          .contains("error: leak", "in 2 of 2 runs");
      assertThat(browser.texts(finding(3) + " .edit mark"))
          .containsExactly("Bullet bullet = bullets.obtain();");
      assertThat(browser.texts("#pool-table tbody tr:first-child td"))
          .startsWith("leak", "100,000", "98,000");
      assertThat(browser.texts(".pool:nth-child(1) .sites td")).startsWith("100,000", "0", "2,000");
      assertThat(browser.one(".pool").getText())
          .contains("The leak finding distorts these figures");
      assertThat(browser.count(".pool:nth-child(2) .of-sweep")).isOne();
      assertThat(browser.count(".pool:nth-child(2) .of-pause")).isOne();
      browser.assertFirstCureIsOnScreen();
      assertThat(browser.complaints()).isEmpty();
    }
  }

  private static String finding(int position) {
    return ".finding:nth-child(" + position + ")";
  }
}
