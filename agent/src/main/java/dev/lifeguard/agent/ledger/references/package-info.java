/** Counts objects that have a reference count, such as Netty's buffers. */
@NullMarked
package dev.lifeguard.agent.ledger.references;

import org.jspecify.annotations.NullMarked;
