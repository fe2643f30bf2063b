/** Says, as data, which methods of a pool acquire, release and sweep. */
@NullMarked
package dev.lifeguard.agent.describe;

import org.jspecify.annotations.NullMarked;
