package dev.lifeguard.agent.record.events;

import org.jspecify.annotations.Nullable;

/**
 * What the run's event says about the end of the run.
 *
 * @param ending null while the game runs
 * @param stoppedEarly the agent stopped watching while the game went on
 */
public record RunStatus(@Nullable Ending ending, boolean stoppedEarly) {
  public static final RunStatus RUNNING = new RunStatus(null, false);

  /** The ways of ending that the agent can notice. */
  public enum Ending {
    EXIT("exit", true),
    DETACH("detach", true),
    MAIN_RETURNED("main-returned", true),
    HALT("halt", false),
    OUT_OF_MEMORY("out-of-memory", false);

    final String id;

    /** Whether the game got to finish its work, so that the final figures can be judged. */
    private final boolean orderly;

    Ending(String id, boolean orderly) {
      this.id = id;
      this.orderly = orderly;
    }
  }

  /** Whether the figures are the final ones of a run that was watched to an orderly end. */
  public boolean ended() {
    return ending != null && ending.orderly && !stoppedEarly;
  }
}
