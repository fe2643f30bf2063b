package dev.lifeguard.fishing;

import java.util.function.Consumer;

/** A short-lived decoration. */
final class Particle extends Body<Particle.Look> {

  /** What it shows, and for how many frames. */
  enum Look {
    BUBBLE(150),
    POP(14),
    COIN(45),
    POINTS(60);

    final int lifetime;

    Look(int lifetime) {
      this.lifetime = lifetime;
    }
  }

  /** The number that {@link Look#POINTS} shows. */
  int points;

  private final Consumer<Particle> releaseListener;

  Particle(Look look) {
    this(look, particle -> {});
  }

  Particle(Look look, Consumer<Particle> releaseListener) {
    super(look);
    this.releaseListener = releaseListener;
  }

  @Override
  protected void onRelease() {
    releaseListener.accept(this);
    points = 0;
  }
}
