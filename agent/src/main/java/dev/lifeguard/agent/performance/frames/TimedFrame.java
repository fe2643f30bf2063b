package dev.lifeguard.agent.performance.frames;

/**
 * One frame's times, in nanoseconds. A frame runs from the end of one call of the frame method to
 * the end of the next, so it is a gap followed by a call.
 *
 * @param end a reading of {@link System#nanoTime}
 * @param gapPause how long the garbage collector stopped the game during the gap
 * @param callPause the same, during the call
 * @param gapOwn how long the agent held up the thread during the gap
 * @param callOwn the same, during the call
 */
public record TimedFrame(
    long end, long gap, long call, long gapPause, long callPause, long gapOwn, long callOwn) {

  long total() {
    return gap + call;
  }
}
