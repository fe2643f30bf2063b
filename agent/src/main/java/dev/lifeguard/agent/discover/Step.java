package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.discover.Effect.Kind;
import dev.lifeguard.agent.discover.Origin.Root;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One instruction of a method that is being traced; its effects go to the method's summary. */
final class Step {
  final Summary summary;
  final int at;

  Step(Summary summary, int at) {
    this.summary = summary;
    this.at = at;
  }

  Set<Origin> take(Origins collection) {
    record(Kind.REMOVE, collection.all, Set.of(Origin.OTHER));
    return collection.step(0, Origin.View.TAKEN);
  }

  void record(Kind kind, Set<Origin> targets, Set<Origin> values) {
    record(kind, targets, values, null);
  }

  void record(Kind kind, Set<Origin> targets, Set<Origin> values, @Nullable Method via) {
    for (Origin target : targets) {
      for (Origin value : values) {
        if (kind != Kind.PASS || value.root == Root.FIELD || value.root == Root.ARGUMENT) {
          summary.effects.add(new Effect(kind, target, value, at, via));
        }
      }
    }
  }
}
