/** The part of the exit handling that the JDK's classes call, and so is in the boot loader. */
@NullMarked
package dev.lifeguard.agent.ledger.exit;

import org.jspecify.annotations.NullMarked;
