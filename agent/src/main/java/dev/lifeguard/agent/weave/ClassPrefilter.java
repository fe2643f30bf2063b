package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.describe.Role;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.objectweb.asm.ClassReader;

/**
 * Decides from a class's constant pool and method table whether it has anything to do with a pool.
 * Nearly all classes do not, and this is all that they cost.
 */
final class ClassPrefilter {
  /** Any callee could be a hand-written pool, but reading them all would slow a large game. */
  private static final int MAX_CALLEES_READ_AHEAD = 400;

  private final SiteRegistry sites;
  private final PooledTypeFinder pooledTypes;
  private final AtomicInteger calleesRead = new AtomicInteger();

  ClassPrefilter(SiteRegistry sites) {
    this.sites = sites;
    pooledTypes = new PooledTypeFinder(sites.ownership);
  }

  /** {@code methods} has the name and descriptor of each that may need weaving; usually none. */
  record Selection(Set<String> methods, WeavingNeed need) {
    static final Selection NOTHING = new Selection(Set.of(), WeavingNeed.NONE);
  }

  Selection select(String name, ClassReader reader, MethodMatcher matcher) {
    RawClass raw = new RawClass(reader);
    if (isSearched(name)) {
      readCallees(raw, matcher.files, true);
    }
    BitSet references = referencesToPools(name, raw, matcher);
    BitSet chosen = raw.methodsThatMayUse(references);
    boolean isPool = !matcher.catalog.poolsOfClass(name).isEmpty();
    boolean disposable = false;
    BitSet named = raw.methodsIn(matcher.catalog.names);
    for (int i = named.nextSetBit(0); i >= 0; i = named.nextSetBit(i + 1)) {
      List<Match> matches =
          matcher.mayMatch(name, raw.methodName(i))
              ? matcher.match(name, raw.methodName(i), raw.methodDescriptor(i), false)
              : List.of();
      for (Match match : matches) {
        disposable |= match.isOfDisposable();
        isPool |= match.role() != Role.FACADE;
        chosen.set(i);
        if (match.role() == Role.CREATE) {
          pooledTypes.addReturnType(raw.methodDescriptor(i), matcher);
        }
      }
    }
    // Whether a pool locks is read from all of its code.
    chosen.set(0, isPool && !(disposable && isLibrary(name)) ? raw.methodCount() : 0);
    Set<String> methods = new HashSet<>();
    for (int i = chosen.nextSetBit(0); i >= 0; i = chosen.nextSetBit(i + 1)) {
      methods.add(raw.methodName(i) + raw.methodDescriptor(i));
    }
    if (methods.isEmpty()) {
      return Selection.NOTHING;
    }
    boolean usesIdleFlag = false;
    for (int i = references.nextSetBit(0); i >= 0; i = references.nextSetBit(i + 1)) {
      usesIdleFlag |= raw.isField(i) && raw.isWritten(i);
    }
    return new Selection(methods, isPool || usesIdleFlag ? WeavingNeed.COUNTS : WeavingNeed.SITES);
  }

  /**
   * Runs discovery on the classes that this one calls now, since later this caller may be running
   * and unchangeable. Constructors count too, and those that a factory calls: a pool may be known
   * here only by its interface.
   */
  private void readCallees(RawClass raw, ClassFiles files, boolean followFactories) {
    BitSet calls = mayReadAhead() ? raw.calls() : raw.callsNamedLikePools();
    Map<String, Integer> interfaces = new HashMap<>();
    for (int i = calls.nextSetBit(0); i >= 0; i = calls.nextSetBit(i + 1)) {
      String owner = raw.owner(i);
      if (!files.knows(owner) && (mayReadAhead() || raw.isNamedLikePool(i)) && isSearched(owner)) {
        calleesRead.incrementAndGet();
        files.lineage(owner);
      }
      if (followFactories && raw.isOnInterface(i) && mayBePool(raw, i)) {
        interfaces.put(owner, i);
      }
    }
    if (!interfaces.isEmpty()) {
      readFactories(raw, interfaces, files);
    }
  }

  /** {@code interfaces} has a reference to a method of each. */
  private void readFactories(RawClass raw, Map<String, Integer> interfaces, ClassFiles files) {
    BitSet calls = raw.calls();
    for (int i = calls.previousSetBit(calls.length()); i >= 0; i = calls.previousSetBit(i - 1)) {
      String descriptor = raw.descriptor(i);
      int result = descriptor.indexOf(")L");
      if (result < 0 || ClassFiles.isJdk(raw.owner(i))) {
        continue;
      }
      Integer made = interfaces.remove(descriptor.substring(result + 2, descriptor.length() - 1));
      if (made != null && mayBePool(raw, made)) {
        calleesRead.incrementAndGet();
        ClassReader factory = files.read(raw.owner(i));
        if (factory != null) {
          readCallees(new RawClass(factory), files, false);
        }
      }
    }
  }

  /** Judges the reference's owner by its name alone. */
  private boolean mayBePool(RawClass raw, int reference) {
    return (mayReadAhead() || raw.ownerIsNamedLikePool(reference))
        && isSearched(raw.owner(reference));
  }

  private boolean mayReadAhead() {
    return calleesRead.get() < MAX_CALLEES_READ_AHEAD;
  }

  private BitSet referencesToPools(String caller, RawClass raw, MethodMatcher matcher) {
    BitSet found = raw.referencesTo(matcher.catalog.names);
    for (int i = found.nextSetBit(0); i >= 0; i = found.nextSetBit(i + 1)) {
      String owner = raw.owner(i);
      String name = raw.name(i);
      found.set(
          i,
          raw.isField(i)
              ? !ClassFiles.isJdk(owner)
                  && !matcher.idleFlags(owner, name, raw.descriptor(i)).isEmpty()
              : matcher.mayMatch(owner, name)
                  && needsSite(caller, matcher.match(owner, name, raw.descriptor(i), true)));
    }
    return found;
  }

  /** Of the calls to a disposable, only the game's own direct ones are woven. */
  private boolean needsSite(String caller, List<Match> callees) {
    for (Match callee : callees) {
      if (!callee.isOfDisposable() || (callee.certain() && !isLibrary(caller))) {
        return true;
      }
    }
    return false;
  }

  private boolean isLibrary(String name) {
    return sites.isLibrary(name.replace('/', '.'));
  }

  private boolean isSearched(String name) {
    return !ClassFiles.isJdk(name) && sites.ownership.isSearched(name.replace('/', '.'));
  }
}
