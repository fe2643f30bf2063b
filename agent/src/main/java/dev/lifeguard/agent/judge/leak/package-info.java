/**
 * Finds leaks, growth and idle retention, by searching the heap for who holds each pooled object.
 * {@link dev.lifeguard.agent.judge.leak.LeakDetector} is the entry point, and its lock guards the
 * rest unless a class says otherwise.
 */
@NullMarked
package dev.lifeguard.agent.judge.leak;

import org.jspecify.annotations.NullMarked;
