/** The reports module compiles this package too, so it may use nothing but the JDK. */
@NullMarked
package dev.lifeguard.agent.text.terminal;

import org.jspecify.annotations.NullMarked;
