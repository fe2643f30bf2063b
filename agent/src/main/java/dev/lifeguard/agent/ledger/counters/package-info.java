/**
 * Layer 4 of the ledger: the game's pools and their counts, and the listener to which faults are
 * reported.
 */
@NullMarked
package dev.lifeguard.agent.ledger.counters;

import org.jspecify.annotations.NullMarked;
