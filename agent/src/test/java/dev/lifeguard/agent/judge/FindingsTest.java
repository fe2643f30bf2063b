package dev.lifeguard.agent.judge;

import static dev.lifeguard.agent.judge.FindingKind.DOUBLE_RELEASE;
import static dev.lifeguard.agent.judge.FindingKind.GROWTH;
import static dev.lifeguard.agent.judge.FindingKind.LEAK;
import static dev.lifeguard.agent.judge.FindingKind.WRONG_POOL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.judge.Finding.Severity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FindingsTest {
  private final CoverageNotes notes = new CoverageNotes();
  private final List<Finding> printed = new ArrayList<>();
  private final Findings findings = new Findings(notes, printed::add);
  private final ReportedPool pool = TestPools.ofBullets();

  @Test
  void aRepeatedFaultIsCountedAndPrintedOnce() {
    findings.addObserved(new Finding(DOUBLE_RELEASE, "a", pool), false);
    findings.addObserved(new Finding(DOUBLE_RELEASE, "a", pool), false);
    findings.repeat("a", Severity.ERROR);

    assertThat(changed()).extracting(finding -> finding.count).containsExactly(3L);
    assertThat(changed()).isEmpty();
    assertThat(printed).singleElement().matches(fault -> fault.kind == DOUBLE_RELEASE);
  }

  @Test
  void aMoreSevereOccurrenceReplacesTheFinding() {
    Finding mild = new Finding(DOUBLE_RELEASE, "a", pool);
    mild.severity = Severity.INFO;
    findings.addObserved(mild, false);
    assertThat(printed).isEmpty();

    assertThat(findings.repeat("a", Severity.ERROR)).isNull();
    findings.addObserved(new Finding(DOUBLE_RELEASE, "a", pool), false);
    assertThat(changed()).extracting(finding -> finding.severity).containsExactly(Severity.ERROR);
  }

  @Test
  void aScanWithdrawsItsOwnEarlierVerdictsButNoObservedFault() {
    findings.addObserved(new Finding(DOUBLE_RELEASE, "a", pool), false);
    findings.revise(verdicts(LEAK, 1));
    changed();

    findings.revise(Map.of());

    assertThat(changed()).singleElement().matches(leak -> leak.withdrawn && leak.kind == LEAK);
    assertThat(findings.current()).hasSize(1);
  }

  @Test
  void aFindingWaitsUntilItsPoolIsConfirmed() {
    findings.addObserved(new Finding(DOUBLE_RELEASE, "a", pool), true);
    assertThat(changed()).isEmpty();
    assertThat(printed).isEmpty();

    findings.release(pool.creationSite);
    assertThat(changed()).hasSize(1);
    assertThat(printed).hasSize(1);
  }

  @Test
  void nothingElseCrowdsOutAnError() {
    findings.revise(verdicts(LEAK, Findings.LIMIT));
    findings.revise(verdicts(GROWTH, Findings.LIMIT + 10));
    ReportedPool unconfirmed = TestPools.ofBullets();
    for (int i = 0; i < Findings.LIMIT; i++) {
      findings.addObserved(new Finding(WRONG_POOL, "warning" + i, pool), false);
      findings.addObserved(new Finding(DOUBLE_RELEASE, "waiting" + i, unconfirmed), true);
    }

    Finding error = new Finding(DOUBLE_RELEASE, "a", pool);
    findings.addObserved(error, false);

    assertThat(changed()).contains(error);
    assertThat(findings.infoDropped()).isTrue();
    assertThat(notes.blocksCheck()).isFalse();
  }

  @Test
  void aDroppedErrorBlocksTheCheck() {
    findings.revise(verdicts(LEAK, Findings.LIMIT));
    findings.revise(verdicts(LEAK, Findings.LIMIT));
    assertThat(notes.blocksCheck()).isFalse();

    findings.addObserved(new Finding(DOUBLE_RELEASE, "a", pool), false);

    assertThat(findings.current()).hasSize(Findings.LIMIT);
    assertThat(notes.blocksCheck()).isTrue();
  }

  @Test
  void anErrorDroppedWhileWaitingBlocksTheCheckOnceItsPoolIsConfirmed() {
    for (int i = 0; i <= Findings.LIMIT; i++) {
      findings.addObserved(new Finding(DOUBLE_RELEASE, "waiting" + i, pool), true);
    }
    assertThat(notes.blocksCheck()).isFalse();

    findings.release(pool.creationSite);

    assertThat(notes.blocksCheck()).isTrue();
    assertThat(printed).hasSize(Findings.LIMIT);
  }

  private List<Finding> changed() {
    List<Finding> published = new ArrayList<>();
    findings.publish(false, published::add);
    return published;
  }

  private Map<String, Finding> verdicts(FindingKind kind, int count) {
    Map<String, Finding> verdicts = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      verdicts.put(kind.id + i, new Finding(kind, kind.id + i, pool));
    }
    return verdicts;
  }
}
