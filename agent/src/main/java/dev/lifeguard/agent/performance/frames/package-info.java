/** Finds the method that is one frame, times its calls, and explains the long ones. */
@NullMarked
package dev.lifeguard.agent.performance.frames;

import org.jspecify.annotations.NullMarked;
