package dev.lifeguard.agent.weave.strict;

import dev.lifeguard.agent.ledger.strict.FieldReader;
import dev.lifeguard.agent.ledger.strict.FieldRef;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** What the strict weaver remembers of one class loader's classes. It holds names, no classes. */
final class LoaderFacts {
  final Map<String, List<FieldNode>> addedFields = new ConcurrentHashMap<>();
  final Map<String, List<FieldReader.Declared>> fields = new ConcurrentHashMap<>();
  final Map<String, Set<String>> releasers = new ConcurrentHashMap<>();
  final Set<String> woven = ConcurrentHashMap.newKeySet();

  /** These keep the quarantine's code after a detach, since only it can return what is held. */
  final Set<String> quarantined = ConcurrentHashMap.newKeySet();

  /** The lines of getters and setters, by {@link #lineKey}. */
  final Set<String> accessorLines = ConcurrentHashMap.newKeySet();

  private final Map<String, FieldRef> fieldRefs = new ConcurrentHashMap<>();
  private final Map<String, ProbeSite.Method> methods = new ConcurrentHashMap<>();

  static String lineKey(String owner, String method, int line) {
    return owner + '.' + method + ':' + Math.max(0, line);
  }

  FieldRef fieldRef(String type, @Nullable String field) {
    return fieldRefs.computeIfAbsent(
        field == null ? type : type + '.' + field,
        key -> new FieldRef(type.replace('/', '.'), field));
  }

  /** One record for each method, since its callers add to it, before or after it is woven. */
  ProbeSite.Method method(String owner, MethodNode method) {
    return methods.computeIfAbsent(
        owner + '.' + method.name + method.desc,
        key -> new ProbeSite.Method(owner.replace('/', '.'), method.name));
  }
}
