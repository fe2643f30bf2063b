/**
 * Reads the files that users write. The reports module compiles this package too, so it may use
 * only the JDK and SnakeYAML.
 */
@NullMarked
package dev.lifeguard.agent.yaml;

import org.jspecify.annotations.NullMarked;
