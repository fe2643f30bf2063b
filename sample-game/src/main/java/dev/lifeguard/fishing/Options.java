package dev.lifeguard.fishing;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** The command line. */
record Options(
    boolean help,
    boolean headless,
    long frames,
    long seed,
    Fault fault,
    boolean pooling,
    boolean memory) {

  private static final long HEADLESS_FRAMES = 60_000;

  static final String USAGE =
      """
      Usage: java -jar fishing.jar [OPTION]...
        --headless    play without a window, as fast as possible
        --frames N    stop after N frames, at 60 to a second (headless default: 60000)
        --seed S      the same seed gives the same game (default: 1)
        --fault KIND  switch on a pool bug: leak, double-release, double-acquire, wrong-pool,
                      cross-thread, use-after-release, stale-state, undersized or oversized
        --no-pooling  use no pools: create every object with new
        --memory      with --headless: print garbage and live heap on stderr
        --help        print this
      """;

  /** A mistake on the command line, in words for the user. */
  static final class UsageException extends Exception {
    UsageException(String message) {
      super(message);
    }
  }

  static Options parse(String... args) throws UsageException {
    boolean help = false;
    boolean headless = false;
    long frames = -1;
    long seed = 1;
    Fault fault = Fault.NONE;
    boolean pooling = true;
    boolean memory = false;
    for (Iterator<String> rest = List.of(args).iterator(); rest.hasNext(); ) {
      String option = rest.next();
      switch (option) {
        case "--help", "-h" -> help = true;
        case "--headless" -> headless = true;
        case "--frames" -> frames = count(option, value(option, rest));
        case "--seed" -> seed = number(option, value(option, rest));
        case "--fault" -> fault = fault(value(option, rest));
        case "--no-pooling" -> pooling = false;
        case "--memory" -> memory = true;
        default -> throw new UsageException("unknown option '" + option + "'; try --help");
      }
    }
    if (memory && !headless) {
      throw new UsageException("--memory needs --headless");
    }
    if (!pooling && fault != Fault.NONE) {
      throw new UsageException("--fault needs the pools, so it cannot go with --no-pooling");
    }
    if (frames < 0) {
      frames = headless ? HEADLESS_FRAMES : Long.MAX_VALUE;
    }
    return new Options(help, headless, frames, seed, fault, pooling, memory);
  }

  private static String value(String option, Iterator<String> rest) throws UsageException {
    if (!rest.hasNext()) {
      throw new UsageException(option + " needs a value; try --help");
    }
    return rest.next();
  }

  private static long count(String option, String text) throws UsageException {
    long count = number(option, text);
    if (count < 0) {
      throw new UsageException(option + " must be 0 or more, not " + text);
    }
    return count;
  }

  private static long number(String option, String text) throws UsageException {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw new UsageException(option + " needs a whole number, not '" + text + "'");
    }
  }

  private static Fault fault(String kind) throws UsageException {
    for (Fault fault : Fault.values()) {
      if (fault.kind().equalsIgnoreCase(kind)) {
        return fault;
      }
    }
    String kinds = Arrays.stream(Fault.values()).map(Fault::kind).collect(joining(", "));
    throw new UsageException("unknown fault '" + kind + "'; choose from " + kinds);
  }
}
