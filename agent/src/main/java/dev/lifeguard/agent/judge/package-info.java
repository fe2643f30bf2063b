/** Turns what the ledger saw into pools, findings and notes, each in its final words. */
@NullMarked
package dev.lifeguard.agent.judge;

import org.jspecify.annotations.NullMarked;
