package dev.lifeguard.agent.performance;

/** How far the game has got, by its frames. Any thread may ask. */
public interface FrameCount {
  /** How many frames have ended. */
  long frames();

  /** Whether a class with a frame method has loaded, and no frame has ended yet. */
  boolean awaitsFirstFrame();

  /** Whether most of the latest frames took under 2 ms, as in a test or a simulation. */
  boolean isUnpaced();
}
