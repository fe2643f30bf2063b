package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.heap.GlobalRoots;
import dev.lifeguard.agent.heap.HeapSearch;
import dev.lifeguard.agent.heap.Root;
import dev.lifeguard.agent.jdk.Heap;
import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import java.util.List;

/**
 * Searches the heap in the order that tells holders apart: static fields, local variables and
 * threads; then what idle objects refer to; and last registries. An idle object holds what it keeps
 * for its next user, such as a mesh or a body, although a registry lists that too.
 */
final class StagedSearch {
  /** A search visits at most this many objects, not counting strings. */
  static final int MAX_OBJECTS = 4_000_000;

  /** The search's own references take at most this part of the free heap. */
  private static final int FREE_HEAP_DIVISOR = 4;

  private static final int MAX_REFERENCE_BYTES = 8;

  final HeapSearch heap;
  final IdleRetention retention;
  private final GlobalRoots globalRoots;

  /** The numbers of the first objects that each later stage reached. */
  private int firstFromLocals;

  private int firstFromJdk;
  private int firstFromIdle;
  private int firstFromRegistries;
  private int firstAfterRegistries;
  private int end;
  private boolean gaveUp;

  StagedSearch(HeapSearch heap, GlobalRoots globalRoots, IdleRetention retention) {
    this.heap = heap;
    this.globalRoots = globalRoots;
    this.retention = retention;
  }

  /** The most objects that a search may visit now. */
  static int limit() {
    return (int) Math.min(MAX_OBJECTS, Heap.freeBytes() / FREE_HEAP_DIVISOR / MAX_REFERENCE_BYTES);
  }

  void run(List<Root> locals, boolean withJdkClasses, int limit) {
    heap.start(limit);
    globalRoots.addGameClasses(heap);
    heap.run();
    firstFromLocals = heap.size();
    for (Root frame : locals) {
      heap.addRoot(frame);
      heap.run();
    }
    GlobalRoots.gameThreads().forEach(heap::addRoot);
    heap.run();
    firstFromJdk = heap.size();
    if (withJdkClasses) {
      globalRoots.addJdkClasses(heap);
      heap.run();
    }
    firstFromIdle = heap.size();
    retention.reset();
    retention.measure(heap, 0);
    firstFromRegistries = heap.size();
    heap.runThroughRegistries();
    firstAfterRegistries = heap.size();
    retention.measure(heap, firstFromRegistries);
    end = heap.size();
    gaveUp = heap.gaveUp();
  }

  boolean gaveUp() {
    return gaveUp;
  }

  /** The object's number in the search, or {@link HeapSearch#NONE}. */
  int indexOf(WeakIdentityKey object) {
    int index = heap.indexOfReferent(object);
    return index < end ? index : HeapSearch.NONE;
  }

  Reachability reachabilityOf(int index) {
    if (index == HeapSearch.NONE) {
      return gaveUp ? Reachability.UNKNOWN : Reachability.UNREACHED;
    }
    return index >= firstFromRegistries && index < firstAfterRegistries
        ? Reachability.REGISTRY_ONLY
        : Reachability.HELD;
  }

  /** Whether it was reached, and not just through what an idle object still refers to. */
  boolean isUsable(int index) {
    return index != HeapSearch.NONE && index < firstFromIdle;
  }

  /** Whether no static field of the game's leads to it, so that a stale snapshot may mislead. */
  boolean dependsOnLocals(int index) {
    return index >= firstFromLocals && index < firstFromJdk;
  }

  /** Whether only a static field of the JDK's leads to it. */
  boolean dependsOnJdk(int index) {
    return index >= firstFromJdk && index < firstFromIdle;
  }
}
