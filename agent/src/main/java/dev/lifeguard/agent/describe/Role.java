package dev.lifeguard.agent.describe;

/** What a described method does. */
public enum Role {
  /** Hands out the object that it returns. Null or an exception hands out nothing. */
  ACQUIRE,
  /** Takes back its subject. */
  RELEASE,
  /** Takes back each element of its subject: an array, a collection, or a libGDX-style array. */
  RELEASE_EACH,
  /** Takes back every object that is in use. */
  RELEASE_ALL,
  /** Makes one object, or takes in a new one. Without it, first sight of an object counts. */
  CREATE,
  /** Destroys one idle object: swept inside a {@link #SWEEP}, and discarded elsewhere. */
  DESTROY,
  /** Destroys some idle objects, each through {@link #DESTROY}. */
  SWEEP,
  /** Destroys all idle objects, with no call for each. */
  CLEAR,
  /** Takes objects away from owners that kept them too long, so each release inside is a leak. */
  RECLAIM,
  /** A constructor that acquires its own object: a disposable, which has no pool. */
  CONSTRUCT,
  /** Releases a disposable for good. */
  DISPOSE,
  /** A method, or a field's read, that needs its disposable. Only the strict level checks it. */
  USE,
  /** Only leads to a pool: what happens below it belongs to the line that called it. */
  FACADE,
  /**
   * A field of a pooled object that stands for a queued call. Once a library's facade has read it,
   * what that facade does belongs to the line that queued the call.
   */
  DEFERRED_CALL,
  /**
   * The field for what such a call will release, in a queue that runs its newest call first. A
   * double release then names its lines in the order in which the game asked.
   */
  DEFERRED_SUBJECT,
  /** A facade that should release its subject, but may silently find no pool for it. */
  ROUTE,
  /** A {@link #ROUTE} for each element of its subject, which is a libGDX-style array. */
  ROUTE_EACH,
  /**
   * A release that leaves the work to another, or else drops its subject without a call. It counts
   * only in the second case.
   */
  RELEASE_OR_DROP
}
