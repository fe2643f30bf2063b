package dev.lifeguard.fishing;

/** A cannon's shot. */
final class Bullet extends Body<Bullet.Side> {
  static final double SPEED = 9;

  /** Who fired it. */
  enum Side {
    PLAYER,
    CREW
  }

  /** A charged shot does triple damage. */
  boolean charged;

  private final Fault fault;

  Bullet(Side side, Fault fault) {
    super(side);
    this.fault = fault;
  }

  int damage() {
    return charged ? 3 : 1;
  }

  @Override
  protected void onRelease() {
    if (fault == Fault.STALE_STATE) {
      return; // Bug: the next shot inherits the charge.
    }
    charged = false;
  }
}
