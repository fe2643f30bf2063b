package dev.lifeguard.agent.judge.testing;

import dev.lifeguard.agent.heap.ClassLayouts;
import dev.lifeguard.agent.heap.HeapSearch;
import dev.lifeguard.agent.heap.ReferenceField;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Finding.Severity;
import dev.lifeguard.agent.judge.FindingKind;
import dev.lifeguard.agent.judge.PoolCreationSite;
import dev.lifeguard.agent.judge.TestListener;
import dev.lifeguard.agent.ledger.base.WeakIdentityTable;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntSupplier;

/** Charges each acquire and each fault to a scope, on the thread on which it happens. */
final class TestRecorder implements TestListener {
  private final Scopes scopes;
  private final PoolRepairs repairs;
  private final ClassLayouts layouts;
  private final IntSupplier loadedClasses;
  private final WeakIdentityTable<AcquiredObject> objects = new WeakIdentityTable<>(true);
  private final BitSet usedSites = new BitSet();
  private int classesAtLastAcquire;

  TestRecorder(
      Scopes scopes, PoolRepairs repairs, ClassLayouts layouts, IntSupplier loadedClasses) {
    this.scopes = scopes;
    this.repairs = repairs;
    this.layouts = layouts;
    this.loadedClasses = loadedClasses;
  }

  @Override
  public void acquired(PoolCounters counters, int site, Object object, ObjectState state) {
    AcquiredObject acquired = objects.find(object);
    if (acquired == null) {
      acquired = objects.add(object, new AcquiredObject(object, counters, state));
    }
    int classes = loadedClasses.getAsInt();
    synchronized (scopes) {
      noteUser(counters);
      Scope scope = scopes.forObjects();
      acquired.released = scope == null;
      if (scope != null) {
        acquired.counters = counters;
        acquired.state = state;
        acquired.site = site;
        acquired.stack =
            scope.stacks.sample(site, classes != classesAtLastAcquire || !usedSites.get(site));
        scope.add(acquired);
        classesAtLastAcquire = classes;
        usedSites.set(site);
      }
    }
  }

  @Override
  public void released(PoolCounters counters, Object object) {
    AcquiredObject acquired = objects.find(object);
    if (acquired != null) {
      acquired.released = true;
    }
    if (counters.pool.type.disposable) {
      releaseRegisteredObjects(object);
    }
    synchronized (scopes) {
      noteUser(counters);
    }
  }

  @Override
  public void releasedTwice(PoolCounters counters, ObjectState state) {
    synchronized (scopes) {
      // Another thread may still be using the pool when the test ends.
      if (scopes.own() != null && EvidentPools.includes(counters.pool)) {
        repairs.add(counters, state);
      }
    }
  }

  @Override
  public boolean isNewToTest(String findingId) {
    synchronized (scopes) {
      return !scopes.forFaults().faults.containsKey(findingId);
    }
  }

  @Override
  public void observed(Finding finding) {
    addFault(finding, true);
  }

  @Override
  public void amended(Finding finding, boolean counted) {
    if (counted || finding.kind != FindingKind.DOUBLE_RELEASE) {
      addFault(finding, false);
    } else {
      synchronized (scopes) {
        scopes.forFaults().harmedBy = finding;
      }
    }
  }

  private void addFault(Finding finding, boolean ownLines) {
    synchronized (scopes) {
      if (finding.severity != Severity.INFO
          && !isTurnBetweenTests(finding)
          && isNewToTest(finding.id)) {
        scopes
            .forFaults()
            .faults
            .put(finding.id, new Scope.Fault(finding, new CallStack(), ownLines));
      }
    }
  }

  private boolean isTurnBetweenTests(Finding finding) {
    Scope own = scopes.own();
    List<Scope> suspects = own == null ? scopes.running() : List.of(own.testOrSelf());
    return finding.kind == FindingKind.CROSS_THREAD
        && finding.severity == Severity.WARNING
        && suspects.stream().noneMatch(it -> it.sharedPools.areSeveral(finding.pool.creationSite));
  }

  private void noteUser(PoolCounters counters) {
    if (!(counters.pool.origin instanceof PoolCreationSite pool) || !pool.shared) {
      return;
    }
    Scope own = scopes.own();
    if (own != null) {
      own.testOrSelf().sharedPools.add(pool, ThreadContext.Role.RUNNER);
    } else if (ThreadContext.current().role() == ThreadContext.Role.OTHER) {
      for (int i = 0; i < scopes.running().size(); i++) {
        scopes.running().get(i).sharedPools.add(pool, Thread.currentThread());
      }
    }
  }

  /** Disposing a Box2D world frees its bodies and fixtures, without a word to its own pools. */
  private void releaseRegisteredObjects(Object disposed) {
    ReferenceField[] fields = layouts.of(disposed.getClass()).instanceFields;
    if (Arrays.stream(fields).noneMatch(ReferenceField::registry)) {
      return;
    }
    synchronized (scopes) {
      for (AcquiredObject acquired : scopes.allUnreleased()) {
        for (ReferenceField field : fields) {
          Object value = HeapSearch.valueOf(disposed, field);
          if (value != null && acquired.counters.pool.refersTo(value)) {
            acquired.released = true;
          }
        }
      }
    }
  }
}
