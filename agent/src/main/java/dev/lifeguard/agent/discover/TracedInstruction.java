package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.discover.Effect.Action;
import dev.lifeguard.agent.discover.ValueSource.Root;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records the effects of one instruction in the summary of the method being analysed. */
final class TracedInstruction {
  final MethodSummary summary;
  final int at;

  TracedInstruction(MethodSummary summary, int at) {
    this.summary = summary;
    this.at = at;
  }

  Set<ValueSource> take(ValueSources collection) {
    record(Action.REMOVE, collection.all, Set.of(ValueSource.OTHER));
    return collection.step(0, ValueSource.View.TAKEN);
  }

  void record(Action action, Set<ValueSource> targets, Set<ValueSource> values) {
    record(action, targets, values, null);
  }

  void record(
      Action action, Set<ValueSource> targets, Set<ValueSource> values, @Nullable NestMethod via) {
    for (ValueSource target : targets) {
      for (ValueSource value : values) {
        if (action != Action.PASS || value.root == Root.FIELD || value.root == Root.ARGUMENT) {
          summary.effects.add(new Effect(action, target, value, at, via));
        }
      }
    }
  }
}
