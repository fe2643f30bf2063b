package dev.lifeguard.agent.judge.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.utils.Array;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

class PoolRepairsTest {
  private record Point(int x) {}

  private final Point twice = new Point(0);
  private final Point equalToIt = new Point(0);

  @Test
  void aCollectionKeepsOneCopyAndObjectsThatAreOnlyEqual() {
    Deque<Point> idle = new ArrayDeque<>(List.of(twice, equalToIt, twice, twice));

    assertThat(PoolRepairs.removeCopies(idle, twice)).isEqualTo(2);
    assertThat(idle).hasSize(2);
    assertThat(idle.getFirst()).isSameAs(twice);
    assertThat(idle.getLast()).isSameAs(equalToIt);
  }

  @Test
  void anArrayOfLibGdxShrinks() {
    Array<Object> idle = new Array<>();
    idle.add(twice, twice, equalToIt);

    assertThat(PoolRepairs.removeCopies(idle, twice)).isOne();
    assertThat(idle.size).isEqualTo(2);
    assertThat(idle.peek()).isSameAs(equalToIt);
    assertThat(idle.items[2]).isNull();
  }

  @Test
  void whatCannotBeChangedSafelyStaysAsItIs() {
    Object[] bare = {twice, twice};

    assertThat(PoolRepairs.removeCopies(bare, twice)).isZero();
    assertThat(bare).containsExactly(twice, twice);
    assertThat(PoolRepairs.removeCopies(List.of(twice, twice), twice)).isZero();
  }
}
