package dev.lifeguard.reports.html;

import static dev.lifeguard.reports.fixtures.TestEvent.doubleRelease;
import static dev.lifeguard.reports.fixtures.TestEvent.pool;
import static dev.lifeguard.reports.fixtures.TestEvent.report;
import static dev.lifeguard.reports.fixtures.TestEvent.run;
import static dev.lifeguard.reports.fixtures.TestEvent.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lifeguard.reports.fixtures.TestEvent;
import dev.lifeguard.reports.model.Report;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How findings read in a browser. */
class FindingsPageTest extends InBrowser {
  private static final String STEPS = ".story > li > p:first-child";

  @Test
  void aDoubleReleaseIsToldInTheOrderOfTime() throws Exception {
    open(report(run("a"), pool(), doubleRelease()));

    assertThat(browser.texts(STEPS))
        .containsExactly(
            "Acquired at an unknown line",
            "First released at World.hit(World.java:64) Keep only one",
            "Released again at World.removeOffscreen(World.java:88) Keep only one");
    assertThat(browser.texts("h3 code")).startsWith("Bullet");
  }

  @Test
  void aLostBufferWasRetainedBetweenItsAcquireAndItsLastUse() throws Exception {
    TestEvent leak =
        doubleRelease()
            .with("kind", "leak")
            .with("atLabel", "acquired at")
            .with("acquiredAtLabel", null)
            .with("releasedAtLabel", "others released at")
            .with("otherAtLabel", "retained at")
            .with("lastUsedAtLabel", "last seen at");
    open(report(run("a"), pool(), leak));

    assertThat(browser.texts(STEPS))
        .map(step -> step.replaceAll(" at .*", ""))
        .containsExactly("Acquired", "Retained", "Last seen", "Never given back.");
    assertThat(browser.one(".aside").getText()).startsWith("Others released at");
  }

  @Test
  void staleStatePointsAtTheWholeResetMethod() throws Exception {
    Files.writeString(
        folder.resolve("Bullet.java"),
        """
        package com.example;
        class Bullet {
          public void reset() {
            x = 0;
            y = 0;
            speed = 0;
            age = 0;
          }
        }
        """);
    open(report(run("a"), pool(), stale()));

    assertThat(browser.texts(STEPS))
        .map(step -> step.replaceAll(" (at|in) .*", ""))
        .containsExactly("Last user wrote", "Released", "Reset", "Acquired", "Read");
    assertThat(browser.texts(".edit .source code > *")).hasSize(6).endsWith("age = 0;", "}");
    assertThat(browser.texts(".edit mark")).containsExactly("public void reset() {");
  }

  @Test
  void aTermIsExplainedWhereItIsUsed() throws Exception {
    open(report(run("a"), pool(), doubleRelease()));
    browser.one("h3 .term").click();

    assertThat(browser.one(":popover-open").getText()).contains("give an object back", "free");
  }

  @Test
  void theFirstCureNeedsNoScrollingHoweverManyFindingsThereAre() throws Exception {
    TestEvent[] events = new TestEvent[42];
    events[0] = run("a");
    events[1] = pool();
    for (int i = 2; i < events.length; i++) {
      events[i] = doubleRelease().with("fingerprint", "a" + i);
    }
    open(report(events));
    assertThat(browser.one("#index li").isDisplayed()).isTrue();

    browser.assertFirstCureIsOnScreen();
  }

  @Test
  void theFilterNarrowsTheIndexAndALinkUndoesIt() throws Exception {
    open(report(run("a"), pool(), doubleRelease(), stale()));
    browser.one("#finding-filter").sendKeys("bullet.java STALE");
    assertThat(browser.texts("#index li:not([hidden])"))
        .containsExactly("stale-state Bullet.java:4");
    assertThat(browser.count(".finding:not([hidden])")).isOne();

    browser.script("location.hash = 'finding-a1'");
    await().until(() -> browser.count(".finding:not([hidden])") == 2);
  }

  @Test
  void linksSurviveARerunWithMovedLinesAndOtherFindings() throws Exception {
    open(report(run("a"), pool(), stale()));
    String finding = browser.one(".finding .link").getDomAttribute("href");
    String pool = browser.one("#pool-table a").getDomAttribute("href");

    TestEvent busier = pool().with("poolId", 2).with("type", "Coin").with("acquires", 99_000);
    open(
        report(
            run("b"),
            busier,
            pool().with("madeAtLine", 35),
            doubleRelease().with("aliases", "0dd"),
            stale()));
    assertThat(browser.one(finding).getText()).contains("stale-state");
    assertThat(browser.one(pool).getText()).contains("com.example.Bullet");

    browser.script("location.hash = 'finding-0dd'");
    await().until(() -> browser.count("#finding-a1:target") == 1);
    browser.script("location.hash = 'finding-f1'");
    await().until(() -> browser.one("#gone").isDisplayed());
  }

  @Test
  void anAcceptedFindingIsFoldedAwayUntilItsLinkIsFollowed() throws Exception {
    Report all = report(run("a"), pool(), doubleRelease());
    open(
        all.withFindings(
            List.of(), List.of(new Report.Accepted(all.findings().get(0), "<b>Soon"))));
    assertThat(browser.one("#accepted").getText()).isEqualTo("1 finding that the baseline accepts");

    browser.script("location.hash = 'finding-a1'");
    await().until(() -> browser.one("#accepted").getText().contains("Reason: <b>Soon"));
  }

  @Test
  void aMergedReportNamesRunsAndLabelsSums() throws Exception {
    open(
        report(
            List.of(
                List.of(run("a").with("level", "strict"), pool(), stale()),
                List.of(run("b").with("level", "strict"), pool()),
                List.of(run("c"), pool()))));

    assertThat(browser.one(".finding header").getText()).contains("1 of the 2 runs that checked");
    assertThat(browser.texts(".finding .runs p"))
        .singleElement()
        .asString()
        .endsWith(".jfr: 3 times");
    assertThat(browser.texts("#pool-table thead th"))
        .contains("In usesum, at end", "Peakhighest run");
  }

  @Test
  void aLeaksChartStartsWithThePoolAndSaysWhenItWasOnlyDetected() throws Exception {
    open(
        report(
            run("a"),
            sample(300, 0),
            sample(400, 10),
            pool().after(2000).with("lost", 15),
            doubleRelease().with("kind", "leak")));
    await().until(() -> browser.count(".finding canvas") == 1);

    assertThat(browser.textOfCharts())
        .contains("Objects", "Time since the run began", "detected")
        .doesNotContain("0 s");
    assertThat(browser.texts(".finding .u-series")).contains("Lost15");
    assertThat(browser.texts(".finding .of-finding"))
        .containsExactly("leak detected at 500 ms (it began earlier)");
    assertThat(browser.texts(".suggested")).containsExactly("none yet");
  }

  private static TestEvent stale() {
    return doubleRelease()
        .with("kind", "stale-state")
        .with("fingerprint", "b2")
        .with("field", "charged")
        .with("atLabel", "read at")
        .with("releasedAtLabel", "released at")
        .with("otherAtLabel", "last user wrote at")
        .with("resetAtLabel", "reset in")
        .site("resetAt", "Bullet", "reset", 4);
  }
}
