package dev.lifeguard.agent.discover;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.analysis.Value;

/** The set of sources that the value in a local variable or a stack slot may have. */
final class ValueSources implements Value {
  final Set<ValueSource> all;
  private final int size;

  ValueSources(int size, Set<ValueSource> all) {
    this.size = size;
    this.all = all;
  }

  ValueSources or(ValueSources other) {
    if (size <= other.size && all.containsAll(other.all)) {
      return this;
    }
    Set<ValueSource> both = new LinkedHashSet<>(all);
    both.addAll(other.all);
    return new ValueSources(Math.min(size, other.size), both);
  }

  Set<ValueSource> step(int steps, ValueSource.View view) {
    Set<ValueSource> next = new LinkedHashSet<>();
    for (ValueSource source : all) {
      next.add(source.step(steps, view));
    }
    return next;
  }

  boolean has(ValueSource.Root root) {
    for (ValueSource source : all) {
      if (source.root == root) {
        return true;
      }
    }
    return false;
  }

  @Override
  public int getSize() {
    return size;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ValueSources that && size == that.size && all.equals(that.all);
  }

  @Override
  public int hashCode() {
    return all.hashCode();
  }
}
