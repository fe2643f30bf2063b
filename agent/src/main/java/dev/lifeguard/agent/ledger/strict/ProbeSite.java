package dev.lifeguard.agent.ledger.strict;

import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/** Describes one probe in woven code. Its id keeps its meaning for as long as the JVM runs. */
public final class ProbeSite {
  private static final int PAGE_BITS = 12;
  private static final int PAGE = 1 << PAGE_BITS;
  private static final int LIMIT = PAGE * PAGE - 1;

  @Stable private static final ProbeSite[][] PAGES = new ProbeSite[PAGE][];
  private static int last;

  /** What the code does with the object. */
  public enum Use {
    READ,
    WRITE,

    APPEND,
    CALL,
    /** A call that is a fault only if it touches the object: it may merely ask if it is idle. */
    QUERY,
    PASS,
    /** The start of a method that a library may have called. */
    ENTRY,
    CLONE
  }

  /** The method that an access is in. */
  public static final class Method {
    public final String className;
    public final String name;
    public @Nullable String file;
    public boolean library;
    public boolean instance;

    /** It is a library's facade, or the game's override of one. */
    public boolean facade;

    /** It is a {@code reset()}, so what it writes is no user's, whoever calls it. */
    public boolean resets;

    /** It does nothing but return a field. */
    public boolean getter;

    /** It is a getter or a setter, written or generated, so findings name its caller. */
    public boolean accessor;

    /** If it is a helper of a lazy initialisation, the field whose test guards that. */
    public volatile @Nullable String lazyGuard;

    public Method(String className, String name) {
      this.className = className;
      this.name = name;
    }
  }

  /** A field that refers to a probed object. */
  public interface Holder {
    String name();

    /** Code names an inherited field by the subclass, whose superclass may not have loaded yet. */
    String declaringClass();
  }

  @Stable public final FieldRef fieldRef;
  public final Use use;
  public final Method method;
  public final int line;

  /** The field that it reads or writes, or the method that it calls. */
  public final String name;

  /** A read, or a call, that serves only to replace the value, as in a setter or {@code clear}. */
  public boolean incidental;

  /** Its method is about to release its own object, come what may. */
  public boolean beforeOwnRelease;

  /** It is on a line that may be shown as an object's last use. */
  public boolean countsAsUse;

  /** The read in {@code field += value}. */
  public boolean startsUpdate;

  /** It compares a field with a value that the method then stores in that field. */
  public boolean comparesCache;

  /** What it writes is meant for the next user too, as a buffer is. */
  public boolean kept;

  /** If it is part of a lazy initialisation, the field whose test guards that. */
  public @Nullable String lazyGuard;

  /** 0 if the object is {@code this}, 1 if it is in a field of {@code this}, and so on; or -1. */
  public int depthFromThis = -1;

  /** As {@link #depthFromThis}, from any parameter. What a lambda has captured is none. */
  public int depthFromParameter = -1;

  /** The game's field from which the object was just read, or null. */
  public @Nullable Holder holder;

  /** Its method belongs to a pool, and has just released the object or its owner to that pool. */
  public boolean afterPoolRelease;

  /** It calls a method such as {@code dispose()}. */
  public boolean disposes;

  /** The listener counts the occurrences of a finding by this probe. */
  public boolean counted;

  /** The listener has this probe in a finding already. */
  public boolean listed;

  /** Positive or negative, since the JIT compiler folds a stable field only if it is not zero. */
  @Stable private byte recordsUse;

  public ProbeSite(FieldRef fieldRef, Use use, Method method, int line, String name) {
    this.fieldRef = fieldRef;
    this.use = use;
    this.method = method;
    this.line = line;
    this.name = name;
  }

  /** Returns the new id. */
  public static synchronized int register(ProbeSite probe) {
    if (last == LIMIT) {
      throw new IllegalStateException("the limit of " + LIMIT + " probes was reached");
    }
    int id = ++last;
    probe.recordsUse = (byte) (probe.countsAsUse ? 1 : -1);
    if (PAGES[id >>> PAGE_BITS] == null) {
      PAGES[id >>> PAGE_BITS] = new ProbeSite[PAGE];
    }
    PAGES[id >>> PAGE_BITS][id & (PAGE - 1)] = probe;
    return id;
  }

  @ForceInline
  static ProbeSite of(int id) {
    return PAGES[id >>> PAGE_BITS][id & (PAGE - 1)];
  }

  /**
   * Null while no object of its type is pooled or a part, as is true of most probes. A probe asks
   * this first, since each further call slows code that is not fully compiled yet.
   */
  @ForceInline
  static @Nullable ProbeSite ifWatched(int id) {
    ProbeSite probe = of(id);
    return probe.fieldRef.watched.getTarget() == FieldRef.OFF ? null : probe;
  }

  /** The object's {@linkplain FieldRef#summaryOf summary}. Also records this as its last use. */
  @ForceInline
  long visit(@Nullable Object object, int id) {
    long summary = fieldRef.summaryOf(object);
    if (recordsUse > 0 && summary != 0) {
      fieldRef.set(object, ShadowEncoding.LAST_USE, id);
    }
    return summary;
  }

  /** Whether what it wrote is meant for the next user too. */
  boolean isKept() {
    return kept || method.resets;
  }

  @Nullable String lazyGuard() {
    return lazyGuard != null ? lazyGuard : method.lazyGuard;
  }

  public boolean writes() {
    return use == Use.WRITE || use == Use.APPEND;
  }
}
