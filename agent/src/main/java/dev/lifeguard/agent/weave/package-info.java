/** Changes classes as they load, so that pools and their callers tell the ledger what they do. */
@NullMarked
package dev.lifeguard.agent.weave;

import org.jspecify.annotations.NullMarked;
