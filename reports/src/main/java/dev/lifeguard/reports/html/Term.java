package dev.lifeguard.reports.html;

import java.util.Locale;
import java.util.regex.Pattern;

/** A word that the page explains where it uses it. */
enum Term {
  ACQUIRE(
      "acquire[sd]?",
      "To take an object from a pool: obtain in libGDX, borrowObject in Commons Pool."),
  RELEASE(
      "release[sd]?",
      "To give an object back to its pool: free in libGDX, returnObject in Commons Pool."),
  IN_USE("in use", "Taken from the pool, and not given back yet."),
  IDLE("idle", "In the pool, waiting for its next user."),
  PEAK("peak", "The most objects that were in use at one time."),
  CREATED(
      "created objects",
      "New objects that the pool had to make, since none was idle or since it was told to."),
  LOST(
      "lost",
      "Never given back, although the game no longer refers to it. It still counts as in use."),
  DISCARD(
      "discard(?:s|ed|ing)?",
      "A pool that is full drops the object that it is given, which then is garbage."),
  SWEEP(
      "sweep|swept",
      "A pool destroys idle objects, because of their age or because it is cleared."),
  CAP("cap", "The most idle objects that a pool keeps."),
  PREWARM(
      "prewarm",
      "To fill a pool before play begins, so that it need not create objects during play."),
  REUSE_RATE("reuse rate", "The share of acquires that needed no new object."),
  RESET("reset", "The code that clears an object between one user and the next."),
  FACADE("facade", "A library's shortcut to its pools, such as Pools.free in libGDX."),
  GARBAGE("garbage", "Memory that the game allocates, and that the JVM must collect again."),
  COLLECTION("collections|GC pause", "The JVM stops the game for a moment to free unused memory."),
  LONG_FRAME(
      "long frames?|(?:were|was) long",
      "A frame that took at least twice as long as the median frame, and 8 ms more."),
  JIT(
      "JIT",
      "The JVM's compiler. It can do away with an object that never leaves the method that made it.");

  final String meaning;
  private final Pattern words;

  Term(String words, String meaning) {
    this.words =
        Pattern.compile("(?<![\\w-])(?:" + words + ")(?![\\w-])", Pattern.CASE_INSENSITIVE);
    this.meaning = meaning;
  }

  Pattern words() {
    return words;
  }

  /** The id of the element that explains it. */
  String id() {
    return "term-" + name().toLowerCase(Locale.ROOT);
  }

  String title() {
    return this == JIT
        ? name()
        : Prose.capitalised(name().toLowerCase(Locale.ROOT).replace('_', ' '));
  }
}
