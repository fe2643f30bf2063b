/**
 * Knows the state of every pooled object and counts every operation. This is the hot path.
 *
 * <p>These classes are defined by the boot loader, so they may use nothing but {@code java.base}.
 * They hold the game's objects, pools, classes and threads only weakly, and never call their
 * methods. Each thread counts in records of its own, so counts are exact without atomics.
 */
@NullMarked
package dev.lifeguard.agent.ledger;

import org.jspecify.annotations.NullMarked;
