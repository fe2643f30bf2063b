package dev.lifeguard.agent.heap;

import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** What a search of the heap needs from the JVM and from the weaver. */
public record HeapAccess(
    FieldNames fieldNames,
    ClassLayouts layouts,
    Supplier<Class<?>[]> loadedClasses,
    ToLongFunction<Object> sizeOf) {}
