package dev.lifeguard.reports.model;

import org.jspecify.annotations.Nullable;

/**
 * A pool's fixed properties, from the PoolStatistics event.
 *
 * @param madeBy the library class that made it on the game's behalf, or null if the game did
 * @param instances how many pool objects this stands for
 * @param discardsExact if false, discarded is a lower bound and idle an upper one
 * @param shapeOnly it was discovered by its shape alone, and may be no pool
 * @param countedOnly it was not checked for leaks or misuse
 * @param resource its objects are buffers or disposables, with no pool that the game could size
 * @param max its cap on idle objects, or -1 if none is known
 * @param objectSize bytes of one object, without what it refers to
 * @param howToResize its library's instructions, with {@code {n}} for a size and {@code {type}} for
 *     the pooled class. Empty if there are none, and null if version 0.1.0 made the recording
 * @param capPerKey its cap holds for each of several keys
 */
public record PoolFacts(
    String poolClass,
    String library,
    @Nullable Site madeAt,
    @Nullable String madeBy,
    long instances,
    boolean discardsExact,
    boolean dropsByDesign,
    boolean shapeOnly,
    boolean countedOnly,
    boolean resource,
    long max,
    long objectSize,
    @Nullable String howToResize,
    boolean capPerKey) {}
