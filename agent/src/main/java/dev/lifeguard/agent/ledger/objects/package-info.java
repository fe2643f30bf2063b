/**
 * Layer 2 of the ledger: the state of each pooled object, and where it is stored. A state names its
 * pool only by a number.
 */
@NullMarked
package dev.lifeguard.agent.ledger.objects;

import org.jspecify.annotations.NullMarked;
