package dev.lifeguard.agent.ledger.threads;

/** The game's line and the stack of a visiting thread's call, kept until a finding needs them. */
public record ThreadVisit(int site, String stack) {}
