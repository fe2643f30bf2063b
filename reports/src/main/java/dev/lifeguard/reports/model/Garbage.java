package dev.lifeguard.reports.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the game allocated during play, without loading and without the agent's own allocation.
 *
 * @param nanos how much play was measured
 * @param bytesInFrames the part of {@code bytes} from runs whose frames are known
 * @param samples how many allocation samples fell in play
 * @param ranked whether they are enough to rank lines; if not, {@code sites} is empty
 * @param unsampledShare of {@code bytes}, from 0 to 1, if the samples clearly missed some
 * @param sites largest first
 */
public record Garbage(
    long bytes,
    long nanos,
    long bytesInFrames,
    long frames,
    long samples,
    boolean ranked,
    double unsampledShare,
    List<GarbageSite> sites) {

  public long bytesPerSecond() {
    return Math.round(bytes * 1e9 / nanos);
  }

  /** Null if no frame is known. */
  public @Nullable Long bytesPerFrame() {
    return frames == 0 ? null : Math.round((double) bytesInFrames / frames);
  }
}
