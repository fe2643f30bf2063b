/**
 * Layer 5 of the ledger: counting one acquire or release, on the fast path or the slow path. Misuse
 * is detected here.
 */
@NullMarked
package dev.lifeguard.agent.ledger.calls;

import org.jspecify.annotations.NullMarked;
