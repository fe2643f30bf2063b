/**
 * Reads and writes baselines, and matches findings with them. The reports module compiles this
 * package too, so it may use only the JDK, SnakeYAML and {@code yaml}.
 */
@NullMarked
package dev.lifeguard.agent.baseline;

import org.jspecify.annotations.NullMarked;
