package dev.lifeguard.agent.ledger.strict;

import static dev.lifeguard.agent.ledger.strict.ShadowEncoding.CALLER;

import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The methods that woven code calls before it touches an object. The id is a constant, so the
 * compiler folds a probe to nothing while the class is not pooled. Once it is, a read costs a load
 * and a branch.
 */
public final class Probes {
  private Probes() {}

  @ForceInline
  public static void read(@Nullable Object object, int id) {
    ProbeSite probe = ProbeSite.ifWatched(id);
    if (probe == null) {
      return;
    }
    long summary = probe.visit(object, id);
    if (summary != 0 && (summary & ShadowEncoding.bit(probe.fieldRef.cell)) != 0) {
      AccessChecker.check(object, id);
    }
  }

  @ForceInline
  public static void write(@Nullable Object object, int id) {
    ProbeSite probe = ProbeSite.ifWatched(id);
    if (probe == null) {
      return;
    }
    long summary = probe.visit(object, id);
    if (summary < 0) {
      AccessChecker.check(object, id);
    } else if (summary != 0) {
      probe.fieldRef.written(object, summary, id, false);
    }
  }

  /** What a library or a setter writes belongs to the line of the game's call in progress. */
  @ForceInline
  public static void writeForCaller(@Nullable Object object, int id) {
    ProbeSite probe = ProbeSite.ifWatched(id);
    if (probe == null) {
      return;
    }
    long summary = probe.visit(object, id);
    if (summary < 0) {
      AccessChecker.check(object, id);
    } else if (summary != 0) {
      probe.fieldRef.written(object, summary, id, true);
    }
  }

  /** As {@link #writeForCaller}, when the setter that writes a part is one of its owner's. */
  @ForceInline
  public static void writeInSetter(@Nullable Object object, int id) {
    ProbeSite probe = ProbeSite.ifWatched(id);
    if (probe == null) {
      return;
    }
    long summary = probe.fieldRef.summaryOf(object);
    if (summary < 0) {
      AccessChecker.check(object, id);
    } else if (summary != 0) {
      probe.fieldRef.written(object, summary, Shadows.callerOfOwner(object, id), false);
    }
  }

  /** Adding to a collection leaves what the last user put in it. */
  @ForceInline
  public static void append(@Nullable Object object, int id) {
    ProbeSite probe = ProbeSite.ifWatched(id);
    if (probe == null) {
      return;
    }
    long summary = probe.visit(object, id);
    if (summary < 0) {
      AccessChecker.check(object, id);
    } else if (summary == ShadowEncoding.SHADOWED) {
      probe.fieldRef.written(object, summary, id, false);
    }
  }

  /** The object is the receiver of a call into the game, or an argument. */
  @ForceInline
  public static void use(@Nullable Object object, int id) {
    ProbeSite probe = ProbeSite.ifWatched(id);
    if (probe != null && probe.visit(object, id) < 0) {
      AccessChecker.check(object, id);
    }
  }

  /** The object is an argument. That is no fault in itself, but may be its last use. */
  @ForceInline
  public static void pass(@Nullable Object object, int id) {
    ProbeSite probe = ProbeSite.ifWatched(id);
    if (probe != null && probe.visit(object, id) < 0) {
      AccessChecker.passed(object, id);
    }
  }

  /** As {@link #pass}, for a parameter of type {@code Object}, such as a collection's element. */
  public static void passUntyped(@Nullable Object object, int id) {
    int[] cells = object == null ? null : ShadowLayout.cellsOf(object);
    if (cells != null) {
      cells[ShadowEncoding.LAST_USE] = id;
    }
  }

  /**
   * The game calls a library's method or a setter on the object. {@link #leave} follows the call.
   */
  @ForceInline
  public static void enter(@Nullable Object object, int id) {
    ProbeSite probe = ProbeSite.ifWatched(id);
    if (probe == null) {
      return;
    }
    long summary = probe.visit(object, id);
    if (summary < 0) {
      AccessChecker.check(object, id);
    } else if (summary != 0) {
      probe.fieldRef.set(object, CALLER, id);
    }
  }

  /** As {@link #enter}, when an owner's setter makes the call on a part. */
  @ForceInline
  public static void enterInSetter(@Nullable Object object, int id) {
    ProbeSite probe = ProbeSite.ifWatched(id);
    if (probe == null) {
      return;
    }
    long summary = probe.fieldRef.summaryOf(object);
    if (summary < 0) {
      AccessChecker.check(object, id);
    } else if (summary != 0) {
      probe.fieldRef.set(object, CALLER, Shadows.callerOfOwner(object, id));
    }
  }

  @ForceInline
  public static void leave(@Nullable Object object, int id) {
    ProbeSite probe = ProbeSite.ifWatched(id);
    if (probe == null) {
      return;
    }
    long summary = probe.fieldRef.summaryOf(object);
    if (summary != 0) {
      probe.fieldRef.set(object, CALLER, 0);
    }
    if (summary < 0) {
      AccessChecker.callReturned(object, id);
    }
  }

  /** A clone must not go on sharing the cells of its original. */
  @ForceInline
  public static void cloned(@Nullable Object copy, int id) {
    ProbeSite probe = ProbeSite.ifWatched(id);
    if (probe != null && probe.fieldRef.summaryOf(copy) != 0) {
      AccessChecker.check(copy, id);
    }
  }
}
