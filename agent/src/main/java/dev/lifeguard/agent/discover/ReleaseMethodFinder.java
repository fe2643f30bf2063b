package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.discover.Effect.Action;
import dev.lifeguard.agent.discover.ReleaseConditions.Reason;
import dev.lifeguard.agent.discover.ValueSource.Root;
import dev.lifeguard.agent.discover.ValueSource.View;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Finds the methods that put objects back into a pool's stores. */
final class ReleaseMethodFinder {
  record Release(MethodSummary summary, Role role, int subject, ReleaseConditions conditions) {}

  private final MethodSummaries summaries;
  private final Set<ValueSource> stores;
  private final Set<ValueSource> inUse;
  private final Collection<NestMethod> methods;

  /**
   * @param inUse the collections in which the pool notes what it has handed out
   * @param methods all that may touch the stores
   */
  ReleaseMethodFinder(
      MethodSummaries summaries,
      Set<ValueSource> stores,
      Set<ValueSource> inUse,
      Collection<NestMethod> methods) {
    this.summaries = summaries;
    this.stores = stores;
    this.inUse = inUse;
    this.methods = methods;
  }

  Map<NestMethod, Release> find() {
    Map<NestMethod, Release> found = new LinkedHashMap<>();
    for (NestMethod method : methods) {
      Release release = read(method);
      if (release != null && isInnermost(release.summary())) {
        for (Release outer : outward(release, 0)) {
          found.put(outer.summary().method, outer);
        }
      }
    }
    return found;
  }

  @Nullable Release read(NestMethod method) {
    MethodSummary summary = summaries.of(method);
    List<Effect> puts = new ArrayList<>();
    for (Effect put : summary.additionsTo(stores)) {
      if (!put.value.is(Root.FRESH) && put.value.root != Root.NULL) {
        puts.add(put);
      }
    }
    if (puts.isEmpty() || method.isInitialiser() || method.isLambda()) {
      return null;
    }
    ReleaseConditions conditions = new ReleaseConditions(summaries, summary, puts, stores);
    Effect first = puts.get(0);
    boolean one = first.valueIsGiven();
    boolean all = !conditions.has(Reason.UNKNOWN) && !conditions.has(Reason.REPEAT);
    for (Effect put : puts) {
      one &= put.value.equals(first.value);
      all &= emptiesInUse(summary, put, conditions);
    }
    if (all) {
      return new Release(summary, Role.RELEASE_ALL, Operation.AUTO, conditions);
    }
    if (!one || (first.value.isElement() && !isIterable(method, first.value.index))) {
      return null;
    }
    return new Release(
        summary,
        first.value.isElement() ? Role.RELEASE_EACH : Role.RELEASE,
        first.value.is(Root.THIS) ? Operation.THIS : first.value.index,
        conditions);
  }

  private boolean emptiesInUse(MethodSummary method, Effect put, ReleaseConditions conditions) {
    for (ValueSource active : inUse) {
      if (put.value.comesFrom(active)) {
        boolean repeated = put.action == Action.PUT_ALL || method.flow.isInLoop(put.at);
        return put.value.view == View.TAKEN
            ? repeated && !conditions.has(Reason.BOUND) && !conditions.has(Reason.LEVEL)
            : repeated && method.does(Action.CLEAR, active);
      }
    }
    return false;
  }

  private static boolean isIterable(NestMethod method, int argument) {
    String type = Type.getArgumentTypes(method.node.desc)[argument].getDescriptor();
    return type.startsWith("[")
        || type.equals("Ljava/lang/Iterable;")
        || type.equals("Lcom/badlogic/gdx/utils/Array;")
        || type.equals("Larc/struct/Seq;")
        || (type.startsWith("Ljava/util/") && !type.contains("Map") && !type.contains("Iterator"));
  }

  private boolean isInnermost(MethodSummary method) {
    for (Effect put : method.additionsTo(stores)) {
      if (!put.value.is(Root.FRESH) && (put.via == null || read(put.via) == null)) {
        return true;
      }
    }
    return false;
  }

  /**
   * A private method that only does the storing, for one release or for several that may drop the
   * object first, is not itself the release: prewarming passes it, and dropped objects do not.
   */
  private List<Release> outward(Release inner, int steps) {
    NestMethod helper = inner.summary().method;
    List<Release> callers = new ArrayList<>();
    boolean drops = false;
    for (NestMethod method : helper.isHelper() && steps < 4 ? methods : List.<NestMethod>of()) {
      if (method == helper || !Nest.calls(method, helper) || onlyPrewarms(method)) {
        continue;
      }
      Release caller = read(method);
      if (caller == null || caller.conditions().has(Reason.UNKNOWN)) {
        return List.of(inner);
      }
      drops |= caller.conditions().has(Reason.LEVEL) && !inner.conditions().has(Reason.LEVEL);
      callers.add(caller);
    }
    return callers.size() == 1
        ? outward(callers.get(0), steps + 1)
        : drops ? callers : List.of(inner);
  }

  private boolean onlyPrewarms(NestMethod method) {
    for (Effect put : summaries.of(method).additionsTo(stores)) {
      if (!put.value.is(Root.FRESH)) {
        return false;
      }
    }
    return true;
  }
}
