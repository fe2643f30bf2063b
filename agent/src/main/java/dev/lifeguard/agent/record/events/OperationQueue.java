package dev.lifeguard.agent.record.events;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.OperationListener;
import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.text.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes operations straight to the writer, or queues them for the agent's thread. They wait until
 * JFR has started, and while their pool's name is still to be read from class files, which would
 * pause the game for milliseconds.
 */
public final class OperationQueue implements OperationListener {
  enum Type {
    ACQUIRE,
    RELEASE,
    SWEEP
  }

  /** An operation that waits. It refers to no object of the game's. */
  static final class Queued {
    final Type type;
    final ReportedPool pool;
    final long nanoTime = System.nanoTime();
    final String threadName = Text.plain(Thread.currentThread().getName());
    int siteId;
    @Nullable Site site;
    int objectId;
    int weight;
    long swept;
    long elapsed;
    @Nullable String stack;

    Queued(Type type, ReportedPool pool) {
      this.type = type;
      this.pool = pool;
    }
  }

  private final int capacity;
  private final StackReader stacks;
  private final Runnable onFirstOperation;
  private final BooleanSupplier awaitWriter;
  private final Set<String> sitesWithStack = new HashSet<>();
  private List<Queued> queue = new ArrayList<>();
  private volatile @Nullable OperationEventWriter writer;
  private volatile boolean waitTimedOut;

  /** When the queue is full, the game's thread calls {@code awaitWriter}. */
  public OperationQueue(
      int capacity, StackReader stacks, Runnable onFirstOperation, BooleanSupplier awaitWriter) {
    this.capacity = capacity;
    this.stacks = stacks;
    this.onFirstOperation = onFirstOperation;
    this.awaitWriter = awaitWriter;
  }

  /** Writes the queued operations, and runs {@code beforeDirectWrites} before any later one is. */
  public void drainTo(OperationEventWriter started, Runnable beforeDirectWrites) {
    writeQueued(started);
    synchronized (this) {
      writeQueued(started);
      beforeDirectWrites.run();
      sitesWithStack.clear();
      writer = started;
    }
  }

  /** Writes the operations that have been queued since JFR started. */
  public void writeQueued() {
    OperationEventWriter started = writer;
    if (started != null) {
      writeQueued(started);
    }
  }

  /**
   * This is called with the stack nearly full too. It avoids {@link #directWriter}, because the JVM
   * loads the classes in a method's signature when it decides to compile the method.
   */
  @Override
  public boolean writesAtOnce(ReportedPool pool) {
    return writer != null && (capacity == 0 || pool.isNameUpToDate());
  }

  @Override
  public void acquired(
      ReportedPool pool, int siteId, @Nullable Site site, Object object, int weight) {
    OperationEventWriter direct = directWriter(pool);
    if (direct == null) {
      direct = enqueue(queued(Type.ACQUIRE, pool, siteId, site, object, weight));
    }
    if (direct != null) {
      direct.acquired(pool, siteId, site, object, weight);
    }
  }

  @Override
  public void released(
      ReportedPool pool, int siteId, @Nullable Site site, Object object, int weight) {
    OperationEventWriter direct = directWriter(pool);
    if (direct == null) {
      direct = enqueue(queued(Type.RELEASE, pool, siteId, site, object, weight));
    }
    if (direct != null) {
      direct.released(pool, siteId, site, object, weight);
    }
  }

  @Override
  public void swept(ReportedPool pool, long objects, long nanos) {
    OperationEventWriter direct = directWriter(pool);
    if (direct == null) {
      Queued sweep = new Queued(Type.SWEEP, pool);
      sweep.swept = objects;
      sweep.elapsed = nanos;
      direct = enqueue(sweep);
    }
    if (direct != null) {
      direct.swept(pool, objects, nanos);
    }
  }

  /** Without its stack trace the event would say no more than the finding, so none is queued. */
  @Override
  public void misused(Finding finding) {
    OperationEventWriter direct = writer;
    if (direct != null) {
      direct.misused(finding);
    }
  }

  private static Queued queued(
      Type type, ReportedPool pool, int siteId, @Nullable Site site, Object object, int weight) {
    Queued operation = new Queued(type, pool);
    operation.siteId = siteId;
    operation.site = site;
    operation.weight = weight;
    operation.objectId = System.identityHashCode(object);
    return operation;
  }

  private @Nullable OperationEventWriter directWriter(ReportedPool pool) {
    return writesAtOnce(pool) ? writer : null;
  }

  private void writeQueued(OperationEventWriter started) {
    takeQueued().forEach(started::writeDelayed);
  }

  /** Returns the writer if the operation was not queued, and can be written now. */
  private @Nullable OperationEventWriter enqueue(Queued operation) {
    onFirstOperation.run();
    // Reading a stack is slow, and may load classes, so it is done once a site and without a lock.
    operation.stack = capacity > 0 && isFirstAtSite(operation) ? stacks.text() : null;
    synchronized (this) {
      if (!writesAtOnce(operation.pool) && queue.size() < capacity) {
        queue.add(operation);
        return null;
      }
    }
    if (writer == null && !waitTimedOut && !awaitWriter.getAsBoolean()) {
      waitTimedOut = true;
    }
    return writer;
  }

  private synchronized boolean isFirstAtSite(Queued operation) {
    int id = operation.type == Type.SWEEP ? operation.pool.id : operation.siteId;
    return sitesWithStack.add(operation.type.name() + id);
  }

  private synchronized List<Queued> takeQueued() {
    List<Queued> taken = queue;
    queue = new ArrayList<>();
    return taken;
  }
}
