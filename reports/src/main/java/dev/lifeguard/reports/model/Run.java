package dev.lifeguard.reports.model;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One run of a game under the agent.
 *
 * @param source the name of its recording
 * @param lastSeen the time of its last figures
 * @param format the version of its recording's events, which is 1 only from Lifeguard 0.1.0
 * @param attached the game was already running, so earlier operations are not counted
 * @param cutShort it has no final figures: the game was killed, or is still running
 * @param damage why part of the recording could not be read, or null if all was
 */
public record Run(
    String id,
    String source,
    long pid,
    Instant started,
    Instant lastSeen,
    long format,
    String agentVersion,
    String javaVersion,
    String level,
    String events,
    boolean quarantine,
    boolean attached,
    boolean cutShort,
    Ending ending,
    Gaps gaps,
    @Nullable String damage) {

  /**
   * The ways in which the agent may have missed findings.
   *
   * @param stoppedEarly it stopped watching while the game went on
   * @param faultsDropped it reached a limit, so errors or warnings may be missing
   * @param infoDropped it reached the limit on findings of severity info
   */
  public record Gaps(boolean stoppedEarly, boolean faultsDropped, boolean infoDropped) {
    public static final Gaps NONE = new Gaps(false, false, false);

    /** Whether an error or warning may be missing. */
    public boolean mayHideFault() {
      return stoppedEarly || faultsDropped;
    }
  }

  /** The ways of ending that a report mentions. */
  public enum Ending {
    /** The game called {@code Runtime.halt}, which skips shutdown hooks. */
    HALT,
    OUT_OF_MEMORY,
    /** It ended normally, was killed, or is still going. */
    OTHER;

    /** The ending with this id in a Run event. */
    public static Ending of(String id) {
      return switch (id) {
        case "halt" -> HALT;
        case "out-of-memory" -> OUT_OF_MEMORY;
        default -> OTHER;
      };
    }
  }

  /** How long it was watched. */
  public Duration duration() {
    return Duration.between(started, lastSeen);
  }

  /** Whether part of its recording could not be read. */
  public boolean partial() {
    return damage != null;
  }

  /** Whether its agent looked for that kind of finding. */
  public boolean checksFor(FindingKind kind) {
    return switch (kind) {
      case USE_AFTER_RELEASE, STALE_STATE -> strict();
      case GROWTH, IDLE_RETENTION -> format > 1;
      default -> true;
    };
  }

  /** Whether use after release and stale state were checked. */
  public boolean strict() {
    return level.equals("strict");
  }
}
