/** Access to the JDK's internals, and to facts about the JVM that several packages need. */
@NullMarked
package dev.lifeguard.agent.jdk;

import org.jspecify.annotations.NullMarked;
