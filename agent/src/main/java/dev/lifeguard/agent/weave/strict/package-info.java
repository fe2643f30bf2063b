/** The strict level's bytecode instrumentation: probes, pool scopes and the quarantine. */
@NullMarked
package dev.lifeguard.agent.weave.strict;

import org.jspecify.annotations.NullMarked;
