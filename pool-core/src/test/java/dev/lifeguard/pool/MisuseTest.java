package dev.lifeguard.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;

class MisuseTest {
  private final Distributor<Object, Thing> pool = new Distributor<>();
  private final Thing cod = pool.addInUse(new Thing("cod"));

  @Test
  void aSecondReleaseIsRefusedAndTheObjectIsHandedOutOnce() {
    cod.release();

    assertThatIllegalStateException().isThrownBy(cod::release).withMessageContaining("twice");

    assertThat(cod.log).containsExactly("release");
    assertThat(pool.acquire("cod")).isSameAs(cod);
    assertThat(pool.acquire("cod")).isNull();
  }

  @Test
  void aDestroyedObjectCannotBeReleasedOrTakenInAgain() {
    cod.release();
    pool.clear();
    Thing successor = pool.addInUse(new Thing("cod"));

    assertThatIllegalStateException().isThrownBy(cod::release).withMessageContaining("twice");
    assertThatIllegalArgumentException().isThrownBy(() -> pool.addIdle(cod));

    assertThat(successor.isInUse()).isTrue();
    assertThat(pool.idle()).isZero();
  }

  @Test
  void anotherPoolsObjectIsRefusedAndCanStillGoHome() {
    Distributor<Object, Thing> other = new Distributor<>();
    other.addInUse(new Thing("cod"));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> other.release(cod))
        .withMessageContaining("did not come from");
    cod.release();

    assertThat(other.idle()).isZero();
    assertThat(pool.idle()).isOne();
  }

  @Test
  void anObjectFromNoPoolIsRefused() {
    Thing stray = new Thing("cod");

    assertThatIllegalArgumentException().isThrownBy(() -> pool.release(stray));
    assertThatIllegalStateException().isThrownBy(stray::release).withMessageContaining("no pool");

    assertThat(stray.log).isEmpty();
    assertThat(stray.isIdle()).isFalse();
  }

  @Test
  void aCloneCannotReleaseItsOriginal() throws CloneNotSupportedException {
    assertThatIllegalArgumentException().isThrownBy(cod.copy()::release);

    assertThat(pool.acquire("cod")).isNull();
  }
}
