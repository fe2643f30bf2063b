package dev.lifeguard.agent.judge.strict;

import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.judge.RateLimiter;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.strict.ClassFacts;
import dev.lifeguard.agent.ledger.strict.ObjectLifecycle;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import java.lang.StackWalker.StackFrame;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds out from the stack whether a pool is passing its idle objects to a callback, such as a
 * comparator. To exempt all that runs below the pool's method would hide the callback's own faults.
 */
final class PoolCallbackFinder {
  private final StackReader stack;
  private final ClassFacts classes;
  private final RateLimiter walks = new RateLimiter(5_000, 1_000);
  private final Map<ProbeSite, Boolean> lastAnswers = new ConcurrentHashMap<>();

  PoolCallbackFinder(StackReader stack, ClassFacts classes) {
    this.stack = stack;
    this.classes = classes;
  }

  boolean isInCallback(ObjectLifecycle lifecycle, ProbeSite cause) {
    Boolean answer = lastAnswers.get(cause);
    if ((answer == null || walks.tryAcquire()) && StackHeadroom.allowsReporting()) {
      answer = StackReader.walk(frames -> isCalledByPool(frames, lifecycle));
      lastAnswers.put(cause, answer);
    }
    return answer != null && answer;
  }

  /** Passes over the callback and its helpers, and then over the library that called it. */
  private boolean isCalledByPool(Iterator<StackFrame> frames, ObjectLifecycle lifecycle) {
    ProbeSite held = lifecycle.callByHolder;
    boolean inCallback = false;
    boolean calledByLibrary = false;
    while (frames.hasNext()) {
      StackFrame frame = frames.next();
      if (!stack.isGame(frame)) {
        calledByLibrary = inCallback;
        continue;
      }
      boolean holds =
          held != null
              && held.method.name.equals(frame.getMethodName())
              && held.method.className.equals(frame.getClassName());
      if (classes.handsOnList(
          lifecycle.poolCounters.pool.type,
          frame.getDeclaringClass(),
          frame.getMethodName(),
          frame.getLineNumber())) {
        // A call of the idle object's own method is no callback.
        return inCallback && !(held != null && holds && held.use != ProbeSite.Use.PASS);
      }
      if (holds || calledByLibrary) {
        return false;
      }
      inCallback = true;
    }
    return false;
  }
}
