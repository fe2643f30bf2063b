/**
 * Recognises hand-written pools by their bytecode. {@code Sieve} turns nearly every class away;
 * {@code Tracer} sums up what the methods of the rest do with objects; {@code Recogniser} reads a
 * pool from those summaries. All three run inside class loading, so they use no lambda and no
 * generated {@code equals}, whose first use costs milliseconds.
 */
@NullMarked
package dev.lifeguard.agent.discover;

import org.jspecify.annotations.NullMarked;
