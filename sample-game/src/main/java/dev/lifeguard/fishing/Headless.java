package dev.lifeguard.fishing;

import java.io.PrintStream;
import java.util.Locale;

/**
 * Plays without a window, as fast as it can. What it prints on stdout depends on the seed alone.
 */
final class Headless {
  private static final int FRAMES_PER_MINUTE = 60 * World.FRAMES_PER_SECOND;
  private static final int FRAMES_PER_LINE = 5 * FRAMES_PER_MINUTE;

  private Headless() {}

  static void play(Options options, PrintStream out, PrintStream err) {
    World world = new World(options, err);
    MemoryMeter meter = options.memory() ? new MemoryMeter(err) : null;
    while (world.frame() < options.frames()) {
      long frames = Math.min(FRAMES_PER_LINE, options.frames() - world.frame());
      if (meter == null) {
        advance(world, frames);
      } else {
        meter.measure(() -> advance(world, frames));
      }
      if (frames == FRAMES_PER_LINE) {
        out.printf(
            Locale.ROOT,
            "minute %d: %d fish, score %d%n",
            world.frame() / FRAMES_PER_MINUTE,
            world.sea.fish.size(),
            world.score());
      }
    }
    world.summary().forEach(out::println);
  }

  private static void advance(World world, long frames) {
    for (long i = 0; i < frames; i++) {
      world.step();
    }
  }
}
