package dev.lifeguard.agent.record;

/** A reason to stop watching that is no fault of ours. Its message is written for the user. */
public final class WatchingStopped extends Exception {
  private static final long serialVersionUID = 1;

  public WatchingStopped(String reason) {
    super(reason);
  }
}
