package dev.lifeguard.agent.describe;

/** A way in which a pool differs from a plain, unchecked free list for one thread. */
public enum Trait {
  /** Any thread may use it. Also assumed when its methods lock or use concurrent types. */
  THREAD_SAFE,
  /** Each thread has objects of its own, so a release of all concerns only that thread's. */
  PER_THREAD,
  /** It holds several classes, each reported as a pool of its own. */
  KEYED,
  /** It throws on a double or foreign release, and stays as it was. */
  REFUSES_MISUSE,
  /** Its release takes a key, and throws if the object was acquired under another key. */
  CHECKS_KEY,
  /** For single methods: what is destroyed inside is broken, and was not dropped by a full pool. */
  INVALIDATES,
  /** For single facades: the listener that it calls is the library's own, and a facade too. */
  CALLS_OWN_LISTENER,
  /** It ignores a second release on purpose, so that is no fault. */
  IGNORES_REPEATS,
  /** It has room for only a few objects and fails when they are all in use. */
  EXHAUSTIBLE,
  /**
   * A facade that releases every object in use, so a game that calls it need not keep hold of each.
   */
  RELEASES_ALL,
  /** It drops released objects by design, so a low reuse rate needs no sizing finding. */
  DROPS_BY_DESIGN,
  /**
   * Its objects are resources that must be released, with no pool that the game could see or size.
   * One is lost if the game plays on without it.
   */
  RESOURCE,
  /** A disposable that owns only other disposables, so it is lost only if one of those is. */
  OWNER,
  /** An owner that also disposes the disposables that are put into it. */
  DISPOSES_CONTENTS,
  /** Its library uses it for its own internals, and those calls are not counted. */
  IGNORES_OWN_CALLS,

  /** Recognised by its bytecode: nothing is said of it until it is seen to reuse an object. */
  DISCOVERED,
  /** Discovered by its shape alone, which a stack or a queue has too. It gets no findings. */
  SHAPE_ONLY,
  /** Discovered, and returns null when it is empty: the code around it creates the objects. */
  NEVER_CREATES
}
