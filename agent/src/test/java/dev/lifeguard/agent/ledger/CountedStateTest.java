package dev.lifeguard.agent.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.ledger.objects.CountedState;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CountedStateTest {
  private final Object buffer = new Object();
  private final CountedState state = CountedState.forTable(buffer, 0, null);

  @BeforeEach
  void acquire() {
    state.reset(false);
  }

  @Test
  void aReleaseOfMoreThanIsLeftChangesNothing() {
    state.retain(2, false);

    assertThat(state.release(4, false)).isEqualTo(CountedState.TOO_MANY);
    assertThat(state.release(3, false)).isZero();
    assertThat(state.release(1, false)).isEqualTo(CountedState.TOO_MANY);
    assertThat(state.retain(1, false)).isFalse();
  }

  @Test
  void ofManyThreadsReleasesExactlyOneIsTheLastAndOneTooMany() {
    int references = 100_000;
    state.retain(references - 1, false);

    assertThat(
            IntStream.rangeClosed(0, references)
                .parallel()
                .map(unused -> state.release(1, false))
                .filter(left -> left <= 0))
        .containsExactlyInAnyOrder(0, CountedState.TOO_MANY);
  }

  @Test
  void whatOnlyOwnersHoldIsNoLeakOfItsOwn() {
    state.retain(1, true);
    assertThat(state.mayLeak()).isTrue();

    state.release(1, false);
    assertThat(state.mayLeak()).isFalse();

    state.retain(1, false);
    state.release(1, true);
    assertThat(state.mayLeak()).isTrue();
  }

  @Test
  void aCountThatWasMissedIsNotJudgedUntilTheNextAcquire() {
    state.forgetCount();
    assertThat(state.release(2, false)).isEqualTo(CountedState.UNKNOWN);
    assertThat(state.mayLeak()).isFalse();

    state.reset(false);
    assertThat(state.release(2, false)).isEqualTo(CountedState.TOO_MANY);
  }

  @Test
  void aRetainThatWasMatchedBeforeTheNextIsNotNamed() {
    retainAt('a');
    state.release(1, false);
    retainAt('b');
    retainAt('c');

    assertThat(state.firstRetainedAt).isEqualTo('b');
    assertThat(state.lastRetainedAt).isEqualTo('c');
  }

  private void retainAt(char site) {
    state.retain(1, false);
    state.retainedAt(site, 1);
  }
}
