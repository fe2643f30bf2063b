package dev.lifeguard.reports.jmc.pages;

import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/**
 * Values over a run of {@code millis}.
 *
 * @param format words a value with its unit
 */
public record Chart(String title, long millis, LongFunction<String> format, List<Series> series) {

  /** How a series is drawn. */
  public enum Style {
    AREA,
    STEPS,
    BARS
  }

  /** Each can be read on a light and on a dark background. */
  public enum Colour {
    BLUE(0x2f7ed8),
    GREEN(0x2e9e6b),
    GREY(0x8a8f98),
    ORANGE(0xe08a00),
    RED(0xe03c31);

    public final int rgb;

    Colour(int rgb) {
      this.rgb = rgb;
    }
  }

  /** A value, at a time since watching began. */
  public record Point(long millis, long value) {}

  /** Its points are in time order. */
  public record Series(String name, Style style, Colour colour, List<Point> points) {}

  static <T> List<Point> points(List<T> items, ToLongFunction<T> millis, ToLongFunction<T> value) {
    return items.stream()
        .map(item -> new Point(millis.applyAsLong(item), value.applyAsLong(item)))
        .toList();
  }

  /** The highest value, and at least 1. */
  public long highest() {
    return series.stream()
        .flatMap(one -> one.points().stream())
        .mapToLong(Point::value)
        .reduce(1, Math::max);
  }

  /** A round distance between ticks that cuts the range into at most this many parts. */
  public static long tickStep(long range, int parts) {
    for (long power = 1; ; power *= 10) {
      for (long step : new long[] {power, 2 * power, 5 * power}) {
        if ((double) step * Math.max(1, parts) >= range) {
          return step;
        }
      }
    }
  }
}
