package dev.lifeguard.pool.bench;

/** The type keys. */
enum Kind {
  A,
  B,
  C,
  D,
  E,
  F,
  G,
  H
}
