package dev.lifeguard.agent.judge.leak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.heap.ReferenceField;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnPartCheckTest {
  static class Enemy {
    final Object fixed;
    List<Object> fromAFactory = List.of();
    List<Object> madeOnFirstNeed;
    Object given;

    Enemy(Object fixed) {
      this.fixed = fixed;
    }

    void spawn(Object level) {
      given = level;
      if (madeOnFirstNeed == null) {
        madeOnFirstNeed = new ArrayList<>();
      }
    }
  }

  static final class Boss extends Enemy {
    Boss() {
      super("");
    }
  }

  @ParameterizedTest
  @CsvSource({"fixed, true", "fromAFactory, true", "madeOnFirstNeed, true", "given, false"})
  void aFieldIsTheObjectsOwnIfItsClassFillsIt(String name, boolean own) {
    ReferenceField field = new ReferenceField(Enemy.class.getName(), name, 0, false);

    assertThat(OwnPartCheck.holdsOwnPart(Boss.class, field)).isEqualTo(own);
  }
}
