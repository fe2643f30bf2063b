package dev.lifeguard.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.FindingKind;
import dev.lifeguard.agent.judge.TestPools;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FindingPrinterTest {
  private final List<String> console = new ArrayList<>();
  private final Set<String> accepted = new HashSet<>();
  private final FindingPrinter printer =
      new FindingPrinter(
          finding -> accepted.contains(finding.id), () -> console.add("saved"), console::add);

  @Test
  void aFaultIsSavedBeforeItIsPrintedAndAnAcceptedOneKeepsNobodyWaiting() {
    accepted.add("known");
    printer.printObserved(finding(FindingKind.DOUBLE_RELEASE, "known"));
    printer.printObserved(finding(FindingKind.DOUBLE_RELEASE, "new"));

    assertThat(console)
        .hasSize(2)
        .startsWith("saved")
        .last()
        .asString()
        .startsWith("double-release: new");
  }

  @Test
  void aLeakIsPrintedOnceAndSoIsItsWithdrawal() {
    for (int scan = 0; scan < 2; scan++) {
      printer.printVerdicts(
          List.of(finding(FindingKind.LEAK, "a"), finding(FindingKind.GROWTH, "b")));
    }
    assertThat(console).singleElement().asString().startsWith("leak: a");

    printer.printVerdicts(List.of());
    printer.printVerdicts(List.of());
    assertThat(console).hasSize(2).last().asString().contains("Withdrawn", "leak of Bullet");
  }

  @Test
  void anAcceptedLeakIsPrintedOnceItOutgrowsItsEntry() {
    accepted.add("a");
    printer.printVerdicts(List.of(finding(FindingKind.LEAK, "a")));
    assertThat(console).isEmpty();

    accepted.clear();
    printer.printVerdicts(List.of(finding(FindingKind.LEAK, "a")));
    assertThat(console).hasSize(1);
  }

  @Test
  void aFloodOfFindingsEndsWithOneNoticeAndAShortSummary() {
    List<Finding> leaks =
        IntStream.range(0, 80).mapToObj(i -> finding(FindingKind.LEAK, "n" + i)).toList();
    printer.printVerdicts(leaks);

    assertThat(console)
        .hasSize(FindingPrinter.MAX_PRINTED + 1)
        .last()
        .asString()
        .contains("only in the recording");
    assertThat(ClosingSummary.findings(leaks, finding -> false, true))
        .contains("Found 80 errors:")
        .endsWith("and 75 more");
  }

  @Test
  void theSummaryNamesGrowthAndClaimsNoMoreThanWasWatched() {
    assertThat(
            ClosingSummary.findings(
                List.of(finding(FindingKind.GROWTH, "a")), finding -> false, true))
        .isEqualTo(
            "\n  No faults found, but 1 finding needs a look:\n    growth of Bullet: 1 object");
    assertThat(ClosingSummary.findings(List.of(), finding -> false, false))
        .isEqualTo("\n  No faults found in what was watched.");
  }

  private static Finding finding(FindingKind kind, String id) {
    Finding finding = new Finding(kind, id, TestPools.ofBullets());
    finding.summary = id;
    return finding;
  }
}
