package dev.lifeguard.agent.ledger.threads;

/**
 * The game's line and the stack of a call by a thread other than the pool's usual one, kept until a
 * finding needs them.
 */
public record ThreadVisit(int site, String stack) {}
