package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.discover.Effect.Action;
import dev.lifeguard.agent.discover.ValueSource.Root;
import dev.lifeguard.agent.discover.ValueSource.View;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks for ways in which objects enter or leave a store unseen. Any one would make the ledger
 * wrong about an object's state, and so could accuse a healthy game.
 */
final class UntrackedAccessCheck {
  private UntrackedAccessCheck() {}

  /** Why a method that is no release rules verdicts out, or null if it does not. */
  static @Nullable String problemIn(
      MethodSummary method, Set<ValueSource> stores, boolean acquires) {
    for (ValueSource store : stores) {
      String problem =
          method.complete ? problemIn(method, store, acquires) : tooLarge(method, store);
      if (problem != null) {
        return method.method.displayName() + ' ' + problem.replace("%s", store.name);
      }
    }
    return null;
  }

  private static @Nullable String tooLarge(MethodSummary method, ValueSource store) {
    return method.method.mentions(store.name) ? "uses %s, and is too large to follow" : null;
  }

  private static @Nullable String problemIn(
      MethodSummary method, ValueSource store, boolean acquires) {
    if (!method.method.isHelper() && method.returns.contains(store)) {
      return "gives %s, which holds the idle objects, to other code";
    }
    if (!acquires && method.takesFrom().contains(store)) {
      return "takes objects from %s for its own use";
    }
    for (Effect effect : method.effects) {
      ValueSource value = effect.value;
      boolean intoStore = effect.target.equals(store);
      if (intoStore && effect.adds() && !isHarmlessToAdd(method, effect, store)) {
        return "adds to %s in a way that is not understood";
      }
      if (intoStore && effect.action == Action.SET && !value.isInFieldOf(store)) {
        boolean emptyArray = value.isStatic() && value.type.startsWith("[");
        if ((value.root == Root.FIELD && !emptyArray)
            || value.root == Root.ARGUMENT
            || value.root == Root.THIS) {
          return "sets %s to something that other code can add to";
        }
      }
      boolean escapes =
          effect.action == Action.PASS || effect.action == Action.SET || effect.adds();
      if (escapes && !intoStore && value.equals(store) && !effect.target.isLink()) {
        return "gives %s, which holds the idle objects, to other code";
      }
      boolean taken =
          value.comesFrom(store) && (value.view == View.TAKEN || method.does(Action.REMOVE, store));
      boolean uses = (escapes && !intoStore) || effect.action == Action.DELEGATE;
      if (taken && uses && !acquires) {
        return "takes objects from %s for its own use";
      }
    }
    return null;
  }

  /** Prewarming, by new objects or a constructor's arguments, and moves within the store. */
  static boolean isHarmlessToAdd(MethodSummary method, Effect put, ValueSource store) {
    ValueSource value = put.value;
    if (value.is(Root.FRESH)) {
      return !method.returns.contains(value);
    }
    return value.root == Root.NULL
        || (value.comesFrom(store) && !method.returns.contains(value))
        || (value.root == Root.ARGUMENT && method.method.isInitialiser());
  }
}
