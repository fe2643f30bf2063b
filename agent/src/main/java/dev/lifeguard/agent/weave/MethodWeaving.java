package dev.lifeguard.agent.weave;

import static dev.lifeguard.agent.weave.Bytecode.call;
import static dev.lifeguard.agent.weave.Bytecode.push;

import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.catalog.SourceMap;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.ledger.Hooks;
import dev.lifeguard.agent.ledger.QueuedCalls;
import dev.lifeguard.agent.ledger.RareHooks;
import dev.lifeguard.agent.ledger.counters.PoolType;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Makes one method pass sites to the pools that it calls, and works out what hooks it needs. */
final class MethodWeaving {
  private static final int NO_VARIABLE = -1;

  /** The most that any of the inserted pieces puts on the operand stack. */
  private static final int EXTRA_STACK = 4;

  private final MethodMatcher matcher;
  private final SiteRegistry sites;
  private final ClassNode owner;
  final MethodNode method;
  private final String className;
  private final boolean inLibrary;
  private final List<Match> matches;

  /** The variable in which a facade keeps its caller's site. */
  private int callersSite = NO_VARIABLE;

  private final List<MethodInsnNode> callsWithSites = new ArrayList<>();
  private int line;
  private boolean changed;
  private boolean lacksLines;

  final List<Hook> hooks = new ArrayList<>();

  MethodWeaving(MethodMatcher matcher, SiteRegistry sites, ClassNode owner, MethodNode method) {
    this.matcher = matcher;
    this.sites = sites;
    this.owner = owner;
    this.method = method;
    className = owner.name.replace('/', '.');
    inLibrary = sites.isLibrary(className);
    matches = matcher.match(owner.name, method.name, method.desc, false);
  }

  /** Returns whether the method has changed or has hooks. {@code locks}: its class uses locks. */
  boolean weave(boolean locks) {
    boolean siteIsTaken = false;
    noteOutsideUse(matches);
    boolean ofDisposable = false;
    for (Match match : matches) {
      ofDisposable |= match.isOfDisposable();
      addHook(match, locks);
    }
    for (Hook hook : hooks) {
      siteIsTaken |= hook.takesSite();
    }
    // A static pool's initialiser runs between a caller's pass and the pool's take.
    boolean interruptsCall = method.name.equals("<clinit>") && matcher.catalog.isOwner(owner.name);
    if (interruptsCall || (!matches.isEmpty() && !siteIsTaken)) {
      callersSite = Bytecode.addInt(method);
      String take =
          inLibrary && !interruptsCall && !ofDisposable && !isOwnUse(matches)
              ? "takeInLibrary"
              : "take";
      VarInsnNode siteTaken = new VarInsnNode(Opcodes.ISTORE, callersSite);
      method.instructions.insert(Bytecode.of(call(Hooks.class, take, "()I"), siteTaken));
      for (Match match : matches) {
        addDisposableHook(match, siteTaken);
      }
      changed = true;
    }
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof LineNumberNode number) {
        line = number.line;
      } else if (instruction instanceof MethodInsnNode call) {
        passSite(call);
      } else if (instruction.getOpcode() == Opcodes.GETFIELD && callersSite != NO_VARIABLE) {
        resumeDeferredCall((FieldInsnNode) instruction);
      } else if (instruction.getOpcode() == Opcodes.PUTFIELD) {
        watchIdleFlag((FieldInsnNode) instruction);
        noteDeferredSubject((FieldInsnNode) instruction);
      } else if (instruction.getOpcode() == Opcodes.RETURN && isConstructor()) {
        reportNewPool(instruction);
      } else if (instruction.getOpcode() == Opcodes.RETURN && interruptsCall) {
        method.instructions.insertBefore(instruction, passCallersSite());
      }
    }
    SiteCleanup.addTo(owner, method, callsWithSites);
    method.maxStack += changed ? EXTRA_STACK : 0;
    return changed || !hooks.isEmpty();
  }

  /** Whether it has a site of the game's whose line is not known. */
  boolean lacksLines() {
    return lacksLines;
  }

  /** Turns off the verdicts on its pools, because this method could not be woven. */
  void withhold() {
    for (Match match : matches) {
      if (match.role() != Role.FACADE) {
        match.pool().withheld = className + '.' + method.name + " could not be woven";
      }
    }
  }

  private void addHook(Match match, boolean locks) {
    Role role = match.role();
    PoolType type = match.pool().type;
    boolean declared = owner.name.equals(match.declarer());
    if (!inLibrary && role != Role.CREATE && (declared || role != Role.FACADE)) {
      sites.addPoolMethod(type.id, className, method.name);
    }
    if (match.isOfDisposable()) {
      return;
    }
    // An override of real code may guard or defer its call to super, so only that code counts.
    boolean counts = declared || match.isAbstract() || role == Role.CREATE;
    boolean forwards = counts && forwards(match);
    if (role == Role.FACADE || !counts || (method.access & Opcodes.ACC_BRIDGE) != 0) {
      return;
    }
    int id = wovenId(match, locks);
    Hook hook = Hook.of(match, method, matcher, forwards, id);
    match.method().woven |= hook != null || forwards;
    if (hook != null && (!forwards || role == Role.ACQUIRE)) {
      hooks.add(hook);
      if (role == Role.ACQUIRE && !forwards) {
        match.pool().acquires.put(className + ' ' + method.name + ' ' + method.desc, id);
      }
      type.releasesAll |= hook.role() == Role.RELEASE_ALL;
    } else if (hook == null && !forwards && isRelease(role)) {
      match.pool().withheld = "it is not clear what " + method.name + " releases";
    }
  }

  private void addDisposableHook(Match match, VarInsnNode siteTaken) {
    if (match.isOfDisposable()
        && (owner.name.equals(match.declarer()) || match.isAbstract())
        && (method.access & Opcodes.ACC_BRIDGE) == 0
        && !forwardsDisposal(match)) {
      if (DisposableWeaving.addHook(method, match, siteTaken)) {
        match.method().woven = true;
      } else {
        match.pool().withheld = "it is not clear what " + method.name + " disposes";
      }
    }
  }

  /** Whether it calls another dispose method of its description, as {@code close} may. */
  private boolean forwardsDisposal(Match match) {
    boolean forwards =
        match.role() == Role.DISPOSE && match.pool().isFromPoolsFile() && forwards(match);
    match.method().woven |= forwards;
    return forwards;
  }

  /** The id of the pool's type, with the flags that tell the ledger how this method behaves. */
  private int wovenId(Match match, boolean locks) {
    PoolDescription pool = match.pool().description;
    boolean refuses =
        isRelease(match.role()) && pool.has(Trait.REFUSES_MISUSE, className, method.name);
    return match.pool().type.id
        | (locks && !inLibrary ? PoolType.LOCKS : 0)
        | (pool.has(Trait.IGNORES_OWN_CALLS) ? PoolType.IGNORES_OWN_CALLS : 0)
        | (pool.has(Role.RECLAIM) ? PoolType.RECLAIMS : 0)
        | (pool.has(Trait.INVALIDATES, className, method.name) ? PoolType.INVALIDATES : 0)
        | (refuses ? PoolType.REFUSES_MISUSE : 0);
  }

  /** Whether it leaves the work to another method of the same role. */
  private boolean forwards(Match match) {
    Role role = match.role();
    if (role == Role.SWEEP
        || role == Role.RECLAIM
        || role == Role.ROUTE
        || role == Role.ROUTE_EACH) {
      return false;
    }
    for (AbstractInsnNode instruction : method.instructions) {
      // A release that calls itself is releasing the parts of its object.
      if (instruction instanceof MethodInsnNode call && (role == Role.ACQUIRE || !isItself(call))) {
        for (Match callee : matcher.match(call.owner, call.name, call.desc, true)) {
          if (callee.pool() == match.pool() && sameDirection(role, callee.role())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private void passSite(MethodInsnNode call) {
    List<Match> callees = matcher.match(call.owner, call.name, call.desc, true);
    if (callees.isEmpty()
        || isCallback(call, callees.get(0))
        || leavesSiteToStackWalk(call, callees)) {
      return;
    }
    noteOutsideUse(callees);
    if (isOwnUse(callees) && matches.isEmpty()) {
      if (callees.get(0).role() != Role.FACADE || Type.getArgumentCount(call.desc) == 0) {
        method.instructions.insertBefore(call, call(Hooks.class, "passOwnCall", "()V"));
        changed = true;
      }
      return;
    }
    method.instructions.insertBefore(
        call,
        passesOnCallersSite(callees)
            ? passCallersSite()
            : Bytecode.of(
                push(site(call.name)),
                call(Hooks.class, inLibrary ? "passFromLibrary" : "pass", "(I)V")));
    if (!callees.get(0).certain()) {
      // The callee may be a lambda, or a class that is no pool, and then does not take the site.
      method.instructions.insert(call, SiteCleanup.clearSite());
    }
    callsWithSites.add(call);
    changed = true;
  }

  /** Whether this is the library's own code for a pool that ignores its library's calls. */
  private boolean isOwnUse(List<Match> used) {
    return !used.isEmpty()
        && used.get(0).pool().description.has(Trait.IGNORES_OWN_CALLS)
        && used.get(0).pool().isInLibrary(className);
  }

  /** Such a pool's hooks do nothing until other code that uses it has loaded. */
  private void noteOutsideUse(List<Match> used) {
    if (!used.isEmpty()
        && used.get(0).pool().description.has(Trait.IGNORES_OWN_CALLS)
        && !isOwnUse(used)) {
      PoolType.hasOutsideCallers = true;
    }
  }

  private InsnList passCallersSite() {
    return Bytecode.of(
        new VarInsnNode(Opcodes.ILOAD, callersSite), call(Hooks.class, "pass", "(I)V"));
  }

  /**
   * The game's line for a disposable may be any number of library calls or superclass constructors
   * away. It is passed only where it is at hand.
   */
  private boolean leavesSiteToStackWalk(MethodInsnNode call, List<Match> callees) {
    for (Match callee : callees) {
      if (!callee.isOfDisposable()) {
        return false;
      }
    }
    if (isConstructor() && call.name.equals("<init>") && call.owner.equals(owner.superName)) {
      return true;
    }
    return !passesOnCallersSite(callees) && (inLibrary || !callees.get(0).certain());
  }

  /** A library's call to an interface that one of its facades happens to implement. */
  private boolean isCallback(MethodInsnNode call, Match callee) {
    return inLibrary
        && call.itf
        && callee.role() == Role.FACADE
        && !callee.isAbstract()
        && !callee.pool().description.has(Trait.CALLS_OWN_LISTENER, className, method.name);
  }

  /** In the game's own code, only an override or overload passes its caller's site on. */
  private boolean passesOnCallersSite(List<Match> callees) {
    if (callersSite == NO_VARIABLE) {
      return false;
    }
    for (Match own : matches) {
      for (Match callee : callees) {
        boolean ownPart = own.role() != Role.FACADE || owner.name.equals(own.declarer());
        boolean samePool = callee.pool() == own.pool() && own.role() != Role.CREATE;
        boolean continuesOperation =
            own.role() == Role.FACADE || sameDirection(own.role(), callee.role());
        boolean libraryChain = inLibrary && !own.isOfDisposable() && !callee.isOfDisposable();
        if (libraryChain
            || callee.method() == own.method()
            || (ownPart && samePool && continuesOperation)) {
          return true;
        }
      }
    }
    return false;
  }

  private void resumeDeferredCall(FieldInsnNode read) {
    if (matcher.catalog.fieldHasRole(read.owner, read.name, Role.DEFERRED_CALL)) {
      method.instructions.insertBefore(
          read,
          Bytecode.of(
              new InsnNode(Opcodes.DUP),
              new VarInsnNode(Opcodes.ILOAD, callersSite),
              call(QueuedCalls.class, "siteOf", "(Ljava/lang/Object;I)I"),
              new VarInsnNode(Opcodes.ISTORE, callersSite)));
    }
  }

  private void noteDeferredSubject(FieldInsnNode write) {
    if (callersSite != NO_VARIABLE
        && matcher.catalog.fieldHasRole(write.owner, write.name, Role.DEFERRED_SUBJECT)) {
      method.instructions.insertBefore(
          write,
          Bytecode.of(
              new InsnNode(Opcodes.DUP2),
              call(QueuedCalls.class, "releaseQueued", "(Ljava/lang/Object;Ljava/lang/Object;)V")));
    }
  }

  private void watchIdleFlag(FieldInsnNode write) {
    // A constructor's own object is not in any pool yet, and may not be passed to a method.
    if (!matcher.catalog.hasIdleFlags() || (isConstructor() && write.owner.equals(owner.name))) {
      return;
    }
    for (PoolCatalog.RegisteredPool pool : matcher.idleFlags(write.owner, write.name, write.desc)) {
      InsnList hook =
          Bytecode.of(
              new InsnNode(Opcodes.DUP2),
              push(pool.type.id),
              push(site(write.name)),
              call(RareHooks.class, "flagged", "(Ljava/lang/Object;ZII)V"));
      method.instructions.insertBefore(write, hook);
      changed = true;
    }
  }

  private void reportNewPool(AbstractInsnNode exit) {
    for (PoolCatalog.RegisteredPool pool : matcher.catalog.poolsOfClass(owner.name)) {
      if (!matcher.isStatic(pool)) {
        InsnList hook =
            Bytecode.of(
                new VarInsnNode(Opcodes.ALOAD, 0),
                push(pool.type.id),
                call(RareHooks.class, "made", "(Ljava/lang/Object;I)V"));
        method.instructions.insertBefore(exit, hook);
        changed = true;
      }
    }
  }

  private int site(String callee) {
    lacksLines |= line == 0 && !inLibrary && (method.access & Opcodes.ACC_SYNTHETIC) == 0;
    SourceMap.Place place = SourceMap.parse(owner.sourceDebug).find(owner.sourceFile, line);
    return sites.idOf(className, method.name, place.file(), place.line(), callee);
  }

  private boolean isConstructor() {
    return method.name.equals("<init>");
  }

  private boolean isItself(MethodInsnNode call) {
    return call.owner.equals(owner.name)
        && call.name.equals(method.name)
        && call.desc.equals(method.desc);
  }

  private static boolean sameDirection(Role one, Role other) {
    return one == other || (isRelease(one) && isRelease(other));
  }

  private static boolean isRelease(Role role) {
    return role == Role.RELEASE || role == Role.RELEASE_EACH || role == Role.RELEASE_ALL;
  }
}
