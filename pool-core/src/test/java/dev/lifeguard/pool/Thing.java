package dev.lifeguard.pool;

import java.util.ArrayList;
import java.util.List;

/** A pooled object that logs its hooks, and lets a test put code in them. */
final class Thing extends Pooled<Object> implements Cloneable {
  final List<String> log = new ArrayList<>();
  Runnable whenReused = () -> {};
  Runnable whenReleased = () -> {};
  Runnable whenDestroyed = () -> {};

  Thing(Object type) {
    super(type);
  }

  void configure(String configuration) {
    log.add(configuration);
  }

  Thing copy() throws CloneNotSupportedException {
    return (Thing) clone();
  }

  @Override
  protected void onReuse() {
    log.add("reuse");
    whenReused.run();
  }

  @Override
  protected void onRelease() {
    log.add("release");
    whenReleased.run();
  }

  @Override
  protected void onDestroy() {
    log.add("destroy");
    whenDestroyed.run();
  }
}
