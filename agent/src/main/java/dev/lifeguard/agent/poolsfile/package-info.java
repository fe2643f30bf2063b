/** The {@code pools} file, in which users describe their own pools. */
@NullMarked
package dev.lifeguard.agent.poolsfile;

import org.jspecify.annotations.NullMarked;
