package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.catalog.PoolCatalog.RegisteredPool;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.describe.ReferenceCount;
import dev.lifeguard.agent.describe.ReferenceCount.Action;
import dev.lifeguard.agent.describe.ReferenceCount.Member;
import dev.lifeguard.agent.ledger.references.CountedLayout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites one class for the objects that have a reference count. */
final class ReferenceWeaving {
  private final String name;
  private final ClassReader reader;
  private final SiteRegistry sites;
  private final boolean isGames;

  /** The descriptions that have to do with this class; usually none. */
  private final List<ReferenceMatcher> matchers = new ArrayList<>(0);

  private WeavingNeed need = WeavingNeed.NONE;

  ReferenceWeaving(String name, ClassReader reader, MethodMatcher methods, SiteRegistry sites) {
    this.name = name;
    this.reader = reader;
    this.sites = sites;
    List<RegisteredPool> pools = methods.catalog.withReferenceCount();
    isGames = !pools.isEmpty() && !sites.isLibrary(name.replace('/', '.'));
    for (RegisteredPool pool : pools) {
      ReferenceCount count = pool.description.referenceCount();
      if (count != null) {
        select(new ReferenceMatcher(pool, count, methods.files, sites));
      }
    }
  }

  WeavingNeed need() {
    return need;
  }

  /** The woven class, or null if it needs no change. */
  byte @Nullable [] weave() {
    if (matchers.isEmpty()) {
      return null;
    }
    ClassNode type = new ClassNode(Opcodes.ASM9);
    reader.accept(type, ClassReader.EXPAND_FRAMES);
    boolean changed = false;
    for (ReferenceMatcher matcher : matchers) {
      List<Member> declared = matcher.declaredBy(name);
      registerFields(type, declared);
      for (MethodNode method : type.methods) {
        // A bridge only calls the method that is woven.
        if (method.instructions.size() > 0 && (method.access & Opcodes.ACC_BRIDGE) == 0) {
          changed |= new ReferenceHookInserter(matcher, sites, type, method).insert(declared);
          changed |= isGames && new ReferenceSiteInserter(matcher, sites, type, method).insert();
        }
      }
      withholdIfMissing(matcher.pool, declared);
    }
    if (!changed) {
      return null;
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    type.accept(writer);
    return writer.toByteArray();
  }

  private void select(ReferenceMatcher matcher) {
    if (!matcher.declaredBy(name).isEmpty()) {
      need = WeavingNeed.COUNTS;
      matchers.add(matcher);
    } else if (isGames && matcher.concerns(name, reader)) {
      need = need == WeavingNeed.NONE ? WeavingNeed.SITES : need;
      matchers.add(matcher);
    }
  }

  /** A count that misses calls would show faults that are not there. */
  private void withholdIfMissing(RegisteredPool pool, List<Member> declared) {
    for (Member member : declared) {
      boolean changesOwnCount =
          member.action() == Action.RETAIN || member.action() == Action.RELEASE;
      if (changesOwnCount && !pool.wovenMembers.contains(member)) {
        pool.withheld =
            name.replace('/', '.')
                + " has no instance method "
                + member.name()
                + " with code of its own";
      }
    }
  }

  /** The ledger reads these fields directly, which is safe only if their types are right. */
  private void registerFields(ClassNode type, List<Member> declared) {
    String className = name.replace('/', '.');
    for (Member member : declared) {
      if (member.action() == Action.RELEASE_VIEW) {
        CountedLayout.VIEW_CLASSES.add(className);
      }
      for (FieldNode field : type.fields) {
        if (!field.name.equals(member.name()) || (field.access & Opcodes.ACC_STATIC) != 0) {
          continue;
        }
        if (member.action() == Action.SIZE && field.desc.equals("I")) {
          CountedLayout.SIZE_FIELDS.put(className, field.name);
        } else if (member.action() == Action.CONTENT && field.desc.startsWith("L")) {
          CountedLayout.CONTENT_FIELDS.put(className, field.name);
        }
      }
    }
  }
}
