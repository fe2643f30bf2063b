package dev.lifeguard.agent;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.StrictChecks;
import dev.lifeguard.agent.judge.strict.StrictJudge;
import dev.lifeguard.agent.ledger.StrictAccess;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.strict.ClassFacts;
import dev.lifeguard.agent.ledger.strict.PoolCallDepth;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import dev.lifeguard.agent.ledger.strict.Shadows;
import org.jspecify.annotations.Nullable;

/**
 * The only entry point of the strict level, so that the standard level loads none of its classes.
 */
final class StrictLevel implements StrictChecks {
  static final String NOTE_ON_ATTACH =
      "The agent was attached to a running game. So methods that were already running, such as"
          + " a main loop, were not checked for use after release or stale state; nor was stale"
          + " state checked in a class until its pool was seen to create an object.";

  private final StrictJudge strictJudge;

  private StrictLevel(StrictJudge strictJudge) {
    this.strictJudge = strictJudge;
  }

  /** Starts the checks. From now on the ledger must report every operation to the judge. */
  static StrictLevel start(
      Judge judge, InstalledWeavers weavers, boolean quarantine, boolean attached) {
    Catalog catalog = weavers.catalog;
    ClassFacts classes = weavers.weaveStrictly(quarantine);

    StrictJudge strictJudge = new StrictJudge(judge, judge.evidence, classes, catalog.notes());
    if (quarantine) {
      StrictAccess.leaveUncounted(catalog.sites().idOf("Lifeguard", "quarantine", null, 0, ""));
    }
    Shadows.start(classes, strictJudge, quarantine, attached);
    StrictLevel level = new StrictLevel(strictJudge);
    judge.strict = level;
    return level;
  }

  void stop() {
    Shadows.stop();
  }

  @Override
  public void acquired(PoolCounters poolCounters, int site, Object object) {
    Shadows.acquired(poolCounters, site, object);
  }

  @Override
  public void released(PoolCounters poolCounters, int site, Object object) {
    Shadows.released(poolCounters, site, object);
  }

  @Override
  public @Nullable Site lastUse(ObjectState state) {
    ProbeSite probe = Shadows.lastUse(state);
    return probe == null ? null : strictJudge.frameFinder.siteOf(probe);
  }

  @Override
  public boolean isInsidePool() {
    return PoolCallDepth.isCurrentInPool();
  }

  @Override
  public void secondPassed() {
    strictJudge.frameFinder.walks.secondPassed();
  }
}
