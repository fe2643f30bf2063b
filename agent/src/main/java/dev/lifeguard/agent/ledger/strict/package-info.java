/**
 * The strict level's hot path: a shadow for each pooled object, and the probes that consult it.
 *
 * <p>The ledger's rules hold here too. These classes are defined only at the strict level.
 */
@NullMarked
package dev.lifeguard.agent.ledger.strict;

import org.jspecify.annotations.NullMarked;
