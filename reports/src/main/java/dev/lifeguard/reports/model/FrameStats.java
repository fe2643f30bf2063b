package dev.lifeguard.reports.model;

/**
 * The game's frames. Times are nanoseconds.
 *
 * @param method such as {@code com.example.Game#render}
 * @param median from the end of one call of the method to the end of the next
 * @param medianCall inside the method
 * @param longFrames those of at least twice their run's median plus 8 ms
 * @param waits long gaps in which the method was not called, which are not long frames
 */
public record FrameStats(
    String method,
    long count,
    long median,
    long medianCall,
    long longest,
    long longFrames,
    long longFromGc,
    long longFromLifeguard,
    long waits) {

  /** The long frames that neither a collection nor the agent caused. */
  public long longFromOther() {
    return longFrames - longFromGc - longFromLifeguard;
  }
}
