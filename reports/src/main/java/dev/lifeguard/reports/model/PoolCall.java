package dev.lifeguard.reports.model;

/**
 * A line of the game's that calls a pool, whether or not it ran.
 *
 * @param callee the name of the method that it calls
 */
public record PoolCall(int line, String method, String callee) {}
