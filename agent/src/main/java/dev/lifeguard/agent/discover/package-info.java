/**
 * Recognises hand-written pools by their bytecode. {@code CandidatePrefilter} rejects nearly every
 * class; {@code MethodSummaries} works out what the methods of the rest do with objects; {@code
 * AcquireMethodFinder} reads a pool from those summaries. A <em>store</em> is a field that holds
 * idle objects. All three run inside class loading, so they use no lambda and no generated {@code
 * equals}, whose first use costs milliseconds.
 */
@NullMarked
package dev.lifeguard.agent.discover;

import org.jspecify.annotations.NullMarked;
