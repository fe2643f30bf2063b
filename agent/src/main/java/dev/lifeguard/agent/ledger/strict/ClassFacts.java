package dev.lifeguard.agent.ledger.strict;

import dev.lifeguard.agent.ledger.counters.PoolType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers the strict level's questions about a class, such as its fields and getters, from what the
 * weaver saw in its class file. Reflection would load the types of a class's fields.
 */
public interface ClassFacts {
  /** The instance fields that the class itself declares, or null if it was not woven. */
  default @Nullable List<FieldReader.Declared> fieldsOf(Class<?> type) {
    return null;
  }

  /** The names of the class's own methods that always release their object. */
  default Set<String> releasersOf(Class<?> type) {
    return Set.of();
  }

  /** Whether a pool's own code keeps this field to say if an object is idle. */
  default boolean isIdleFlag(PoolType pool, String field) {
    return false;
  }

  /** Whether this line, as a stack frame gives it, is in one of the game's getters or setters. */
  default boolean isAccessor(Class<?> type, String method, int line) {
    return false;
  }

  /** Whether this line, as a stack frame gives it, hands on the list that the pool searches. */
  default boolean handsOnList(PoolType pool, Class<?> type, String method, int line) {
    return false;
  }

  /** The rule by which the pool's code was found unfit for a quarantine, or null. */
  default @Nullable QuarantineRefusal quarantineRefusal(PoolType pool) {
    return null;
  }

  default boolean isLibrary(Class<?> type) {
    return false;
  }
}
