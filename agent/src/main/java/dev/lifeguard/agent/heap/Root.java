package dev.lifeguard.agent.heap;

import org.jspecify.annotations.Nullable;

/**
 * Objects from which a search starts, other than a class's static fields.
 *
 * @param label how a path from here begins, such as {@code a local variable of Game.main}
 */
@SuppressWarnings("ArrayRecordComponent") // Roots are never compared.
public record Root(String label, @Nullable Object[] objects) {}
