package com.example.checked;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.checked.Gun.Bullet;
import dev.lifeguard.junit.LifeguardExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(LifeguardExtension.class)
class Annotated {
  @Test
  void healthy() {
    new Gun().fire(20).hitAll();
  }

  @Test
  void losesOne() {
    new Gun().fire(1);
  }

  @Test
  void releasesTwice() {
    Gun.withOwnPool().hitTwice();
  }

  @Test
  void writesAfterRelease() {
    Gun gun = Gun.withOwnPool().fire(1);
    Bullet bullet = gun.flying.peek();
    gun.hitAll();
    bullet.x = 5; // @write
  }

  @Test
  void readsWhatTheResetForgot() {
    Gun gun = Gun.withOwnPool().fire(1);
    charge(gun.flying.peek());
    gun.hitAll();
    int damage = gun.fire(1).flying.peek().damage; // @stale
    gun.hitAll();
    assertEquals(9, damage);
  }

  /** Its parameter makes JUnit load the pooled class before the agent is attached. */
  private static void charge(Bullet bullet) {
    bullet.damage = 9;
  }

  static class Unchecked {
    @Test
    void losesOneUnchecked() {
      Gun.withOwnPool().fire(1);
    }
  }
}
