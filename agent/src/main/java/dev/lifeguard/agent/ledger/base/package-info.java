/**
 * Layer 1 of the ledger: weak identity tables, field access without reflection, and the limits of
 * heap and stack. It knows nothing of pools.
 */
@NullMarked
package dev.lifeguard.agent.ledger.base;

import org.jspecify.annotations.NullMarked;
