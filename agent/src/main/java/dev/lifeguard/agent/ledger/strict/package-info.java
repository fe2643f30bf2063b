/**
 * The strict level's hot path: a shadow for each pooled object, and the probes that consult it.
 *
 * <p>Like the ledger, they use only the JDK and make no garbage on the hot path. These classes are
 * defined only at the strict level.
 */
@NullMarked
package dev.lifeguard.agent.ledger.strict;

import org.jspecify.annotations.NullMarked;
