package dev.lifeguard.agent.discover;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.analysis.Value;

/** Every origin that a local variable or a stack slot may have. */
final class Origins implements Value {
  final Set<Origin> all;
  private final int size;

  Origins(int size, Set<Origin> all) {
    this.size = size;
    this.all = all;
  }

  Origins or(Origins other) {
    if (size <= other.size && all.containsAll(other.all)) {
      return this;
    }
    Set<Origin> both = new LinkedHashSet<>(all);
    both.addAll(other.all);
    return new Origins(Math.min(size, other.size), both);
  }

  Set<Origin> step(int steps, Origin.View view) {
    Set<Origin> next = new LinkedHashSet<>();
    for (Origin origin : all) {
      next.add(origin.step(steps, view));
    }
    return next;
  }

  boolean has(Origin.Root root) {
    for (Origin origin : all) {
      if (origin.root == root) {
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
    return other instanceof Origins that && size == that.size && all.equals(that.all);
  }

  @Override
  public int hashCode() {
    return all.hashCode();
  }
}
