package dev.lifeguard.agent.weave.strict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.ledger.strict.FieldReader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What the strict weaver concludes from bytecode about parts, lazy fields, caches and accessors.
 */
class FieldAnalysesTest {
  static final class Vec {
    static final Vec ZERO = new Vec();
    static final List<Vec> ALL = new ArrayList<>();
    static Vec latest;
    float x;

    Vec set(Vec other) {
      x = other.x;
      return this;
    }

    Vec cpy() {
      return new Vec().set(this);
    }

    boolean epsilonEquals(Vec other) {
      return x == other.x;
    }

    static Vec of(float x) {
      Vec made = new Vec();
      made.x = x;
      return made;
    }

    static Vec unit() {
      return of(1);
    }

    static Vec zero() {
      return ZERO;
    }

    static Vec registered() {
      Vec made = new Vec();
      ALL.add(made);
      return made;
    }

    static Vec remembered() {
      Vec made = new Vec();
      latest = made;
      return made;
    }

    static Vec sometimes(boolean fresh) {
      if (fresh) {
        return new Vec();
      }
      return ZERO;
    }
  }

  static final class Owner {
    final Vec plain = new Vec();
    final Vec chained = new Vec().set(Vec.ZERO);
    final Vec copied = Vec.ZERO.cpy();
    final Vec fromFactory = Vec.of(1);
    final Vec fromTwoFactories = Vec.unit();
    final Vec constant = Vec.zero();
    final Vec changedConstant = Vec.ZERO.set(plain);
    final Vec registered = Vec.registered();
    final Vec remembered = Vec.remembered();
    final Vec sometimes = Vec.sometimes(true);
    final Vec either = plain.x > 0 ? Vec.ZERO : new Vec();
    final Vec conditionalArgument = new Vec().set(plain.x > 0 ? copied : Vec.ZERO);
    Vec replaceable = new Vec();

    void replace(Vec other) {
      replaceable = other;
    }
  }

  @Test
  void onlyAnObjectThatNobodyElseCanHoldIsAPart() {
    assertThat(
            FieldUseAnalysis.declaredFields(
                Samples.classOf(Owner.class), new AllocationAnalysis(Samples.lookup())))
        .filteredOn(FieldReader.Declared::owned)
        .extracting(FieldReader.Declared::name)
        .containsExactly(
            "plain", "chained", "copied", "fromFactory", "fromTwoFactories", "conditionalArgument");
  }

  static final class Lazy {
    Vec shape;
    float size;
    boolean exploded;

    void inline() {
      if (shape == null) {
        shape = new Vec();
        size = 1;
      }
      exploded = false;
    }

    void earlyReturn() {
      if (shape != null) {
        return;
      }
      shape = Vec.unit();
      size = 1;
    }

    void throughHelper() {
      if (shape == null) {
        build(this);
      }
    }

    static void build(Lazy lazy) {
      lazy.shape = new Vec();
    }

    void given(Vec target) {
      if (shape == null) {
        shape = target;
        size = 1;
      }
    }

    void otherObject(Lazy other) {
      if (shape == null) {
        shape = new Vec();
        other.size = 1;
      }
    }

    void stateFlag() {
      if (!exploded) {
        exploded = true;
        shape = new Vec();
      }
    }

    void whenPresent() {
      if (shape != null) {
        shape = new Vec();
      }
      size = 1;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "inline, shape size",
    "earlyReturn, shape size",
    "otherObject, shape",
    "throughHelper, ''",
    "given, ''",
    "stateFlag, ''",
    "whenPresent, ''"
  })
  void aLazyInitialisationCoversWhatItWritesToItsOwnObject(String method, String fields) {
    LazyInitAnalysis lazy =
        new LazyInitAnalysis(Samples.methodOf(Lazy.class, method), Samples.lookup());

    assertThat(Samples.namesOf(lazy.guards.keySet())).containsExactlyInAnyOrder(names(fields));
    assertThat(lazy.helpers.keySet())
        .extracting(helper -> helper.method().name)
        .containsExactly(names(method.equals("throughHelper") ? "build" : ""));
  }

  static final class Cached {
    final Vec lastPosition = new Vec();
    float x;
    float lastX;
    float square;
    int frames;
    boolean moved;

    void branch() {
      if (lastX != x) {
        lastX = x;
        square = x * x;
        moved = true;
      }
      frames++;
    }

    void earlyReturn() {
      if (x == lastX) {
        return;
      }
      lastX = x;
      square = x * x;
    }

    void flag() {
      moved = x != lastX;
      lastX = x;
      frames++;
    }

    void tolerance() {
      if (Math.abs(x - lastX) > 0.01f) {
        lastX = x;
      }
    }

    void vector(Vec position) {
      if (!lastPosition.epsilonEquals(position)) {
        lastPosition.set(position);
      }
    }

    void clamp(float most) {
      if (x > most) {
        x = most;
      }
    }

    void distance() {
      square += Math.abs(x - lastX);
      lastX = x;
    }

    void constant() {
      if (frames != 3) {
        frames = 3;
      }
    }

    void otherValue() {
      if (lastX != x) {
        lastX = square;
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "branch, lastX, square",
    "earlyReturn, lastX, square",
    "flag, lastX, ''",
    "tolerance, lastX, ''",
    "vector, epsilonEquals, ''",
    "clamp, '', ''",
    "distance, '', ''",
    "constant, '', ''",
    "otherValue, '', ''"
  })
  void aCacheIsComparedWithAValueAndThenGivenThatValue(
      String method, String compared, String results) {
    CacheAnalysis caches = new CacheAnalysis(Samples.methodOf(Cached.class, method));

    assertThat(Samples.namesOf(caches.comparisons)).containsExactly(names(compared));
    assertThat(Samples.namesOf(caches.cachedResults)).containsExactly(names(results));
  }

  static final class Bean {
    int health;

    int health() {
      return health;
    }

    boolean isDead() {
      return health <= 0;
    }

    void setHealth(int value) {
      health = Math.max(0, value);
    }

    void setUp(int value) {
      health = value;
    }

    void setDead() {
      health = 0;
    }

    void hurt(int damage) {
      health -= damage;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "health, true",
    "isDead, true",
    "setHealth, true",
    "setUp, false",
    "setDead, false",
    "hurt, false"
  })
  void gettersAndSettersAreRecognised(String method, boolean accessor) {
    assertThat(FieldUseAnalysis.isGetterOrSetter(Samples.methodOf(Bean.class, method)))
        .isEqualTo(accessor);
  }

  private static String[] names(String spaced) {
    return spaced.isEmpty() ? new String[0] : spaced.split(" ");
  }
}
