package dev.lifeguard.reports.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.model.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** For tests that open pages. None may have a script error, or load anything. */
abstract class InBrowser {
  @AutoClose static Browser browser;

  /** Also the source folder of the pages. */
  @TempDir Path folder;

  @BeforeAll
  static void startBrowser() {
    browser = new Browser();
  }

  @AfterEach
  void nothingFailedOrWasLoaded() {
    assertThat(browser.complaints()).isEmpty();
    assertThat(browser.script("return performance.getEntriesByType('resource').length"))
        .isEqualTo(0L);
  }

  Path open(Report report) throws IOException {
    Path page = Files.createTempFile(folder, "page", ".html");
    browser.open(Files.writeString(page, HtmlReport.render(report, List.of(folder))));
    return page;
  }
}
