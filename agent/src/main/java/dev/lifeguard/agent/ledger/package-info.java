/**
 * The hot path: keeps the state of every pooled object, counts every operation and detects misuse.
 *
 * <p>This package is the top layer, with the hooks that woven code calls. Below it are {@code
 * calls}, {@code counters}, {@code threads}, {@code objects} and {@code base}; each uses only those
 * after it. Members are public for the layers above. Code outside the ledger only reads them.
 *
 * <p>These classes are defined by the boot loader, so they may use nothing but {@code java.base}.
 * They hold the game's objects, pools, classes and threads only weakly, and never call their
 * methods.
 */
@NullMarked
package dev.lifeguard.agent.ledger;

import org.jspecify.annotations.NullMarked;
