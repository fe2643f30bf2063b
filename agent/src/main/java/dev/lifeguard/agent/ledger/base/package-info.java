/**
 * Layer 1 of the ledger: weak identity tables, field access without reflection, the limits of heap
 * and stack, and the measures of the agent's own time and allocation. It knows nothing of pools.
 */
@NullMarked
package dev.lifeguard.agent.ledger.base;

import org.jspecify.annotations.NullMarked;
