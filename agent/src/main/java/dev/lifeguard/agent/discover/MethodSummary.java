package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.discover.Effect.Action;
import dev.lifeguard.agent.discover.ValueSource.Root;
import dev.lifeguard.agent.discover.ValueSource.View;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a method returns and does, including the effects of the nest's methods that it calls. */
final class MethodSummary {
  final NestMethod method;
  final BranchAnalysis flow;
  final Set<ValueSource> returns = new LinkedHashSet<>();
  final Set<Effect> effects = new LinkedHashSet<>();

  /** False if the method was too large, or could not be analysed. */
  boolean complete = true;

  MethodSummary(NestMethod method) {
    this.method = method;
    flow = new BranchAnalysis(method.node);
  }

  List<Effect> all(Action action) {
    List<Effect> found = new ArrayList<>();
    for (Effect effect : effects) {
      if (effect.action == action) {
        found.add(effect);
      }
    }
    return found;
  }

  List<Effect> additionsTo(Set<ValueSource> stores) {
    List<Effect> found = new ArrayList<>();
    for (Effect effect : effects) {
      if (effect.adds() && stores.contains(effect.target)) {
        found.add(effect);
      }
    }
    return found;
  }

  boolean does(Action action, ValueSource target) {
    for (Effect effect : effects) {
      if (effect.action == action && effect.target.equals(target)) {
        return true;
      }
    }
    return false;
  }

  /** The stores from which it removes the object that it returns. */
  Set<ValueSource> takesFrom() {
    Set<ValueSource> stores = new LinkedHashSet<>();
    for (ValueSource source : returns) {
      if (source.root == Root.FIELD && source.view == View.TAKEN) {
        stores.add(source.container());
      }
    }
    return stores;
  }

  /** The collections that hold the returned object afterwards. */
  Set<ValueSource> keepsResultIn() {
    Set<ValueSource> stores = new LinkedHashSet<>();
    for (Effect effect : effects) {
      if (effect.adds() && effect.value.root != Root.NULL && returns.contains(effect.value)) {
        stores.add(effect.target);
      }
    }
    return stores;
  }

  /** Restates as takes and puts what was written in several steps. */
  void normalise() {
    for (Effect set : all(Action.SET)) {
      if (set.value.isLink() && set.value.type.equals(set.target.type) && !set.target.isLink()) {
        // head = x.next
        effects.remove(set);
        effects.add(new Effect(Action.REMOVE, set.target, ValueSource.OTHER, set.at, set.via));
        replaceResult(set.target, set.target.step(0, View.TAKEN));
      } else if (set.target.isLink() && set.value.is(Root.FIELD) && !set.value.isLink()) {
        pushesOnto(set.value);
      }
    }
    for (Effect remove : all(Action.REMOVE)) {
      // x = list.get(0); list.remove(x)
      replaceResult(remove.target.element(), remove.target.step(0, View.TAKEN));
    }
  }

  /** After {@code x.next = head}, {@code head = x} is a put. */
  private void pushesOnto(ValueSource head) {
    for (Effect set : all(Action.SET)) {
      if (set.target.equals(head) && !set.value.isLink() && set.value.root != Root.NULL) {
        effects.remove(set);
        effects.add(new Effect(Action.PUT, head, set.value, set.at, set.via));
      }
    }
  }

  private void replaceResult(ValueSource seen, ValueSource meant) {
    if (seen.root == Root.OTHER || !returns.remove(seen)) {
      return;
    }
    returns.add(meant);
    for (Effect effect : new ArrayList<>(effects)) {
      if (effect.value.equals(seen)) {
        effects.remove(effect);
        effects.add(new Effect(effect.action, effect.target, meant, effect.at, effect.via));
      }
    }
  }
}
