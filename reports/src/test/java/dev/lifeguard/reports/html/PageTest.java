package dev.lifeguard.reports.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lifeguard.reports.model.Performance;
import dev.lifeguard.reports.model.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** What the page does in a browser. */
class PageTest extends InBrowser {
  private static final String POOL_NAMES = "#pool-table tbody tr:not([hidden]) th";

  @Test
  void theTableSortsByNumberAndByNameFromTheKeyboard() throws IOException {
    open(Examples.dayLong(10));
    tabTo("Pool");
    browser.press(Keys.ENTER);
    assertThat(browser.texts(POOL_NAMES)).startsWith("Pool<Thing1>", "Pool<Thing2>");

    tabTo("Acquires");
    browser.press(Keys.SPACE);
    assertThat(browser.texts(POOL_NAMES)).startsWith("Pool<Thing10>", "Pool<Thing9>");
    browser.press(Keys.SPACE);
    assertThat(browser.texts(POOL_NAMES)).endsWith("Pool<Thing9>", "Pool<Thing10>");
    assertThat(browser.texts("[aria-sort=ascending]")).containsExactly("Acquires");
  }

  @Test
  void theKeyboardReachesAFoldedPoolAndReadsItsChart() throws IOException {
    open(Examples.dayLong(10));
    tabTo("Pool<Thing8>");
    browser.press(Keys.ENTER);
    await().until(() -> browser.focused().getTagName().equals("summary"));
    awaitChart(pool(3));

    browser.press(Keys.TAB, Keys.HOME, Keys.ARROW_RIGHT);
    await()
        .untilAsserted(
            () ->
                assertThat(browser.texts(pool(3) + " .u-value"))
                    .containsExactly("11 min 15 s", "47", "58", "107"));
    browser.press("3");
    assertThat(browser.texts(pool(3) + " .u-series.u-off .u-label")).containsExactly("Created");
  }

  @Test
  void libraryFramesAreFoldedAway() throws IOException {
    open(Examples.dayLong(1));
    tabTo("Example stack of the acquire");
    browser.press(Keys.ENTER);
    assertThat(browser.one(".frames").getText()).isEqualTo("2 library frames\nThing");
    browser.press(Keys.TAB, Keys.ENTER);
    assertThat(browser.one(".frames").getText()).contains("lib.Pools.obtain(Pools.java:2)");
  }

  @Test
  void aChartMarksFindingsSweepsAndPausesWhereTheyHappened() throws IOException {
    open(Examples.dayLong(1));
    awaitChart(".finding");
    assertThat(browser.texts(".finding .u-value"))
        .containsExactly("24 h", "256", "56", "316", "127");
    assertThat(inkAt(0.5, "top - 11")).as("the leak").isEqualTo("197,34,31");
    assertThat(inkAt(0.25, "top - 5")).as("a sweep").isEqualTo("199,106,0");
    assertThat(inkAt(0.4, "top - 5")).as("no sweep").isEqualTo("0,0,0");
    assertThat(inkAt(0.5, "top + height + 4")).as("a pause").startsWith("13");
  }

  @Test
  void theThemeFollowsTheSystemUntilItIsSwitched() throws IOException {
    open(Examples.dayLong(3));
    awaitChart(".finding");
    browser.prefer("dark");
    await().until(() -> inkAt(0.5, "top - 11").equals("255,128,120"));
    assertThat(browser.one("body").getCssValue("background-color")).contains("13, 19, 28");

    tabTo("Light");
    browser.press(Keys.ENTER);
    await().until(() -> inkAt(0.5, "top - 11").equals("197,34,31"));
    assertThat(browser.one("body").getCssValue("background-color")).contains("244, 246, 249");
  }

  @Test
  void of500PoolsOnlyThoseOnScreenAreDrawn() throws IOException {
    Path page = open(Examples.dayLong(500));
    awaitChart(".finding");
    assertThat(browser.count(POOL_NAMES)).isEqualTo(500);
    assertThat(browser.count("canvas")).isLessThan(4);
    assertThat(Files.size(page)).as("small enough to mail").isLessThan(5_000_000);

    browser.one("#pool-filter").sendKeys("thing77");
    assertThat(browser.texts(POOL_NAMES)).containsExactly("Pool<Thing77>");
    browser.one(POOL_NAMES + " a").click();
    awaitChart(pool(424));
    browser.screenshot("many-pools");
  }

  @Test
  void aGamesTextStaysTextAndFitsAPhone() throws IOException {
    String text =
        "</script></template><!--<b id=\"game\" title='x'>&amp;Größe魚${x}" + "W".repeat(90);
    open(Examples.named(text));
    awaitChart(".finding");
    assertThat(browser.count("#game")).isZero();
    assertThat(browser.texts(".finding h3, .finding .remedy h4 + p, q, .pool h3, " + POOL_NAMES))
        .hasSize(6)
        .containsOnly(text);
    assertThat(browser.texts(".notes li")).contains(text);
    assertThat(browser.one(".garbage .remedy p").getText()).contains(text);
    assertThat(browser.one(".finding header").getText()).contains("in 1 of 2 runs");

    browser.resize(360, 740);
    await().until(() -> browser.script("return document.documentElement.scrollWidth").equals(360L));
  }

  @Test
  void aStutterIsNoGoodNewsAndItsCureComesFirst() throws IOException {
    open(Examples.stuttering());

    assertThat(browser.one(".verdict.info .remedy").getText()).contains("90% of the garbage");
    browser.assertFirstCureIsOnScreen();
  }

  @Test
  void withNoPoolThePageDoesNotSayThatAllIsWell() throws IOException {
    open(
        new Report(
            List.of(Examples.run("a", "a.jfr")),
            List.of(),
            List.of(),
            List.of(),
            Performance.NONE));
    assertThat(browser.one(".verdict.warning").getText())
        .contains("No pool was watched", "discover");
  }

  private static String pool(int position) {
    return ".pool:nth-child(" + position + ")";
  }

  private static void tabTo(String text) {
    for (int presses = 0; presses < 120 && !browser.focused().getText().equals(text); presses++) {
      browser.press(Keys.TAB);
    }
    assertThat(browser.focused().getText()).isEqualTo(text);
  }

  private static void awaitChart(String within) {
    await().until(() -> browser.count(within + " canvas") == 1);
  }

  /** The colour in the first chart at that share of the run, and that offset from its plot. */
  private static String inkAt(double share, String y) {
    return (String)
        browser.script(
            """
            const {offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height} =
                document.querySelector('.u-over');
            const canvas = document.querySelector('canvas').getContext('2d');
            return canvas.getImageData(left + width * arguments[0], %s, 1, 1).data.slice(0, 3).join();
            """
                .formatted(y),
            share);
  }
}
