/** What a woven frame method calls. It is below the ledger so that every class loader finds it. */
@NullMarked
package dev.lifeguard.agent.ledger.frame;

import org.jspecify.annotations.NullMarked;
