package dev.lifeguard.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class CheckedPoolTest {
  private static final class Bullet extends Pooled.Unkeyed {}

  private long now;
  private final CheckedPool<Bullet> pool =
      new CheckedPool<>(Bullet::new, PoolSettings.defaults().minIdle(300).clock(() -> now));

  @Test
  void refusesDoubleAndForeignReleasesWhileOthersAreInUse() {
    Bullet bullet = pool.acquire();
    pool.acquire();
    bullet.release();

    assertThatIllegalStateException()
        .isThrownBy(() -> pool.release(bullet))
        .withMessageMatching(".*Bullet #\\d+ was released twice");
    assertThatIllegalArgumentException().isThrownBy(() -> pool.release(new Bullet()));
    assertThat(pool.acquire()).isSameAs(bullet);
  }

  @Test
  void releasesManyAndAllAndKeepsThePeak() {
    List<Bullet> bullets = List.of(pool.acquire(), pool.acquire(), pool.acquire());

    pool.releaseEach(bullets.subList(0, 2));
    assertThat(pool.releaseAll()).isOne();
    assertThat(List.of(pool.inUse(), pool.idle(), pool.peak())).containsExactly(0, 3, 3);
  }

  @Test
  void sweepsLeaveTheMinimumAndAClearDoesNot() {
    pool.prewarm(500);
    now += TimeUnit.MINUTES.toMillis(11);

    assertThat(List.of(pool.sweep(50), pool.sweep(), pool.clear())).containsExactly(50, 150, 300);
    assertThat(List.of(pool.created(), pool.destroyed())).containsExactly(500L, 500L);
    assertThat(pool.peak()).isZero();
  }
}
