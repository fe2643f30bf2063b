package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.ledger.Account;
import dev.lifeguard.agent.ledger.Standing;
import dev.lifeguard.agent.ledger.strict.Shadows;
import dev.lifeguard.agent.weave.StrictWeaver;
import dev.lifeguard.agent.weave.Weaving;

/** The one way into the strict level, so that the standard level loads none of its classes. */
public final class StrictLevel {
  private final StrictJudge witness;

  private StrictLevel(StrictJudge witness) {
    this.witness = witness;
  }

  /** The ledger must tell the judge of every operation from now on. */
  public static StrictLevel start(
      Judge judge, Weaving weaving, boolean quarantine, boolean attached) {
    StrictWeaver weaver = weaving.weaveStrictly(quarantine);
    StrictJudge witness = new StrictJudge(judge, judge.evidence, weaver, weaving.notes);
    if (quarantine) {
      Standing.uncountedSite = weaving.sites.idOf("Lifeguard", "quarantine", null, 0, "");
    }
    if (attached) {
      weaving.notes.add(
          "The agent was attached to a running game. So methods that were already running, such as"
              + " a main loop, were not checked for use after release or stale state; nor was stale"
              + " state checked in a class until its pool was seen to create an object.");
    }
    Shadows.start(weaver, witness, quarantine, attached);
    StrictLevel level = new StrictLevel(witness);
    judge.strict = level;
    return level;
  }

  public void stop() {
    Shadows.stop();
  }

  void acquired(Account account, int site, Object object) {
    Shadows.acquired(account, site, object);
  }

  void released(Account account, int site, Object object) {
    Shadows.released(account, site, object);
  }

  void secondPassed() {
    witness.callers.walks.secondPassed();
  }
}
