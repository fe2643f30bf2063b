package dev.lifeguard.agent.ledger.strict;

import static dev.lifeguard.agent.ledger.strict.ShadowEncoding.RESET;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Follows one object's cells from one user to the next. */
class ShadowTest {
  static final class Shot {
    int damage = 1;
    String name = "shot";
    Object body;
  }

  private final Shot shot = new Shot();
  private final ShadowLayout layout = layout();
  private final InitialValues initial = new InitialValues(layout, shot, false);
  private final Shadow shadow = new Shadow(shot, layout);

  @AfterEach
  void forgetClassFacts() {
    Shadows.classes = new ClassFacts() {};
  }

  @Test
  void aFieldIsStaleOnlyIfAUserLeftAnotherValueThanAFreshObjectHas() {
    shot.damage = 9;
    written("damage");
    shot.name = new String(shot.name.toCharArray());
    written("name");

    passToNextUser();

    assertThat(needsCheck("damage")).isTrue();
    assertThat(needsCheck("name")).isFalse();
    assertThat(needsCheck("body")).isFalse();
  }

  @Test
  void whatTheResetWritesIsMarkedWhileIdleAndIsNotStale() {
    written("damage");
    written("name");
    shadow.beginReset();
    shot.damage = 0;
    written("damage");
    shadow.markIdle();

    assertThat(shadow.summary).isNegative();
    assertThat(shadow.cells[layout.cellOf("damage")] & RESET).isNotZero();
    assertThat(shadow.cells[layout.cellOf("name")] & RESET).isZero();

    shadow.markInUse(initial, false);
    assertThat(shadow.summary).isEqualTo(ShadowEncoding.SHADOWED);
  }

  @Test
  void aLazyInitialisationIsKeptOnlyWhileItsGuardIsSet() {
    shot.body = new Object();
    shot.damage = 9;
    written("damage").lazyGuard = "body";
    passToNextUser();
    assertThat(needsCheck("damage")).isFalse();

    written("damage").lazyGuard = "body";
    shot.body = null;
    passToNextUser();
    assertThat(needsCheck("damage")).isTrue();
  }

  private ProbeSite written(String field) {
    ProbeSite probe =
        new ProbeSite(
            new FieldRef(Shot.class.getName(), field),
            ProbeSite.Use.WRITE,
            new ProbeSite.Method("Game", "play"),
            1,
            field);
    shadow.cells[layout.cellOf(field)] = ProbeSite.register(probe);
    return probe;
  }

  private void passToNextUser() {
    shadow.beginReset();
    shadow.markIdle();
    shadow.markInUse(initial, false);
  }

  private boolean needsCheck(String field) {
    return (shadow.summary & ShadowEncoding.bit(layout.cellOf(field))) != 0;
  }

  private static ShadowLayout layout() {
    Shadows.classes =
        new ClassFacts() {
          @Override
          public List<FieldReader.Declared> fieldsOf(Class<?> type) {
            return type != Shot.class
                ? null
                : List.of(
                    new FieldReader.Declared("damage", 'I', false, false),
                    new FieldReader.Declared("name", 'L', false, false),
                    new FieldReader.Declared("body", 'L', false, false));
          }
        };
    return ShadowLayout.of(Shot.class);
  }
}
