/**
 * Fails the JUnit test that misuses a pool. Start with {@link
 * dev.lifeguard.junit.LifeguardExtension}.
 */
@NullMarked
package dev.lifeguard.junit;

import org.jspecify.annotations.NullMarked;
