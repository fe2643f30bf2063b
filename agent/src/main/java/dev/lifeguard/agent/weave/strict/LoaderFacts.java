package dev.lifeguard.agent.weave.strict;

import dev.lifeguard.agent.ledger.strict.FieldReader;
import dev.lifeguard.agent.ledger.strict.FieldRef;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import dev.lifeguard.agent.weave.ClassFiles;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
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
  private final Map<String, ProbeSite.Holder> holders = new ConcurrentHashMap<>();

  /** A field that is declared by the first class in {@code lineage} that has one of its name. */
  private record InheritedField(
      String name, List<String> lineage, Map<String, List<FieldReader.Declared>> fields)
      implements ProbeSite.Holder {
    @Override
    public String declaringClass() {
      for (String type : lineage) {
        List<FieldReader.Declared> declared = fields.get(type);
        if (declared == null || declared.stream().anyMatch(field -> field.name().equals(name))) {
          return type;
        }
      }
      return lineage.get(0);
    }
  }

  static String lineKey(String owner, String method, int line) {
    return owner + '.' + method + ':' + Math.max(0, line);
  }

  FieldRef fieldRef(String type, @Nullable String field) {
    return fieldRefs.computeIfAbsent(
        field == null ? type : type + '.' + field,
        key -> new FieldRef(type.replace('/', '.'), field));
  }

  ProbeSite.Holder holder(FieldInsnNode read, ClassFiles files) {
    String key = read.owner + '.' + read.name;
    ProbeSite.Holder holder = holders.get(key);
    if (holder == null) {
      // Not in computeIfAbsent, since reading a class file may load a class and so come back here.
      List<String> lineage =
          read.getOpcode() == Opcodes.GETSTATIC ? List.of(read.owner) : files.lineage(read.owner);
      holder = new InheritedField(read.name, lineage, fields);
      holders.put(key, holder);
    }
    return holder;
  }

  /** One record for each method, since its callers add to it, before or after it is woven. */
  ProbeSite.Method method(String owner, MethodNode method) {
    return methods.computeIfAbsent(
        owner + '.' + method.name + method.desc,
        key -> new ProbeSite.Method(owner.replace('/', '.'), method.name));
  }
}
