/** The pool descriptions in force, the game's call sites, and notes on what was not watched. */
@NullMarked
package dev.lifeguard.agent.catalog;

import org.jspecify.annotations.NullMarked;
