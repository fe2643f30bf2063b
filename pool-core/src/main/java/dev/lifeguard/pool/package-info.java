/** An object pool for games: constant time, no garbage, and it refuses a wrong release. */
// Not @NullMarked: that annotation targets modules, so javac warns of it under --release 8.
// NullAway checks this package all the same.
package dev.lifeguard.pool;
