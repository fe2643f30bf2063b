package dev.lifeguard.junit;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The agent's {@code TestChecks}, which is in a class loader of its own. Each {@code begin} returns
 * a scope, to which the agent charges what happens until the same thread ends it.
 */
interface AgentApi {
  /** Marks the current thread as JUnit's, so that the threads which it starts serve the class. */
  void beginClass();

  /** For code that serves a whole class, and so may keep its objects. */
  Object beginFixture(String name, Predicate<String> allows);

  Object beginConstructor(String name);

  /** The test that runs on this instance takes the scope over. Null if the constructor threw. */
  void endConstructor(Object scope, @Nullable Object instance);

  Object beginTest(
      String name, List<Object> instances, Predicate<Class<?>> keeps, Predicate<String> allows);

  Object beginDynamicTest(String name, Object factoryScope);

  /** Returns the scope's failure, or null. Only a scope that completed must have released all. */
  @Nullable AssertionError end(Object scope, boolean completed);

  /** Returns the failure for what cannot be charged to one test, or null. */
  @Nullable AssertionError endClass();
}
