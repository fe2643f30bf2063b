/**
 * The agent's side of the JUnit extension: it charges each acquire and each fault to a test, and
 * writes the test's failure. None of it is loaded in a game.
 */
@NullMarked
package dev.lifeguard.agent.judge.testing;

import org.jspecify.annotations.NullMarked;
