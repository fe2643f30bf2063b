package dev.lifeguard.reports.reading;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/**
 * Points in time, taken in any order, of which a bounded number are kept. Points in one slice of
 * time are joined, and the slices double in length whenever there are too many.
 */
final class Series<T> {
  private final int limit;
  private final BinaryOperator<T> join;
  private Map<Long, T> slices = new TreeMap<>();
  private int shift;

  Series(int limit, BinaryOperator<T> join) {
    this.limit = limit;
    this.join = join;
  }

  void add(long millis, T point) {
    slices.merge(millis >> shift, point, join);
    while (slices.size() > limit) {
      Map<Long, T> wider = new TreeMap<>();
      slices.forEach((slice, kept) -> wider.merge(slice >> 1, kept, join));
      slices = wider;
      shift++;
    }
  }

  List<T> points() {
    return List.copyOf(slices.values());
  }
}
