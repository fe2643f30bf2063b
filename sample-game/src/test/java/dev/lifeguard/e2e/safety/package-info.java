/** Shows that the agent does the game no harm, and that its evidence survives. */
package dev.lifeguard.e2e.safety;
