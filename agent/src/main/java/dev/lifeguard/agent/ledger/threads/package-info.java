/** Layer 3 of the ledger: the game's threads, and the detection of two threads in one pool. */
@NullMarked
package dev.lifeguard.agent.ledger.threads;

import org.jspecify.annotations.NullMarked;
