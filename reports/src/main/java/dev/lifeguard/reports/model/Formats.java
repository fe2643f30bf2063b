package dev.lifeguard.reports.model;

/**
 * Figures and names as every output writes them, in any locale. It does without {@code
 * String.format}, whose locale data takes longer to load than a small recording takes to read.
 */
public final class Formats {
  private static final String[] BYTE_UNITS = {"kB", "MB", "GB", "TB"};

  private Formats() {}

  /** Such as {@code 1,204,331}. */
  public static String number(long value) {
    StringBuilder digits = new StringBuilder(Long.toString(value));
    for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** Such as {@code 1 pool} or {@code 4 pools}. */
  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  /** Such as {@code 3 of 10 runs}. */
  public static String shareOfRuns(long some, long all) {
    return number(some) + " of " + count(all, "run");
  }

  /** Such as {@code 99.9%}; rounded down, so that 100% means all. */
  public static String percent(double share) {
    return tenths((long) (share * 1000 + 1e-9)) + "%";
  }

  /** Such as {@code 4.8 MB}. */
  public static String bytes(long bytes) {
    if (bytes < 1000) {
      return bytes + " B";
    }
    double amount = bytes / 1000.0;
    int unit = 0;
    while (amount >= 999.95 && unit < BYTE_UNITS.length - 1) {
      amount /= 1000;
      unit++;
    }
    return tenths(Math.round(amount * 10)) + " " + BYTE_UNITS[unit];
  }

  /** Such as {@code 2.5 s} or {@code 3 h 20 min}. */
  public static String duration(long millis) {
    long seconds = millis / 1000;
    if (seconds < 60) {
      return seconds < 1 ? millis + " ms" : tenths(millis / 100) + " s";
    }
    return seconds < 3600
        ? seconds / 60 + " min " + seconds % 60 + " s"
        : number(seconds / 3600) + " h " + seconds / 60 % 60 + " min";
  }

  /** Such as {@code 0.040 ms}, {@code 16.7 ms} or {@code 213 ms}. */
  public static String millis(long nanos) {
    if (nanos < 999_500) {
      long micros = Math.max(0, Math.round(nanos / 1e3));
      return "0." + Long.toString(1000 + micros).substring(1) + " ms";
    }
    return (nanos < 99_950_000 ? tenths(Math.round(nanos / 1e5)) : number(Math.round(nanos / 1e6)))
        + " ms";
  }

  /** A class name as in source code: without its package, and with a dot before a nested class. */
  public static String sourceName(String binaryName) {
    return simpleName(binaryName).replaceAll("\\$(?=\\D)", ".");
  }

  /** A class name without its package. */
  public static String simpleName(String binaryName) {
    return binaryName.substring(binaryName.lastIndexOf('.') + 1);
  }

  private static String tenths(long tenths) {
    return tenths / 10 + "." + tenths % 10;
  }
}
