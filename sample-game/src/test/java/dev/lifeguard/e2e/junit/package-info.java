/** The JUnit extension, tried on the sample tests in {@code src/test/resources/junit}. */
package dev.lifeguard.e2e.junit;
