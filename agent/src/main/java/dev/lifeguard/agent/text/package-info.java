/** Escapes and formats names and numbers for messages. */
@NullMarked
package dev.lifeguard.agent.text;

import org.jspecify.annotations.NullMarked;
