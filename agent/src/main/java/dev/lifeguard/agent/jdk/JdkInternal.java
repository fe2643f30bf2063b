package dev.lifeguard.agent.jdk;

import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Every part of the JDK that the agent uses and that is not public API. To use another, add a
 * constant here and a row to docs/architecture.md. Its package is then opened to the agent (never
 * to the game), and the recording gets a note if a JDK lacks it.
 *
 * <p>A constant names a class, a field as {@code Class#name}, or a method as {@code
 * Class#name(parameter types)}. Code on the hot path may use a class directly once it is listed.
 */
public enum JdkInternal {
  UNSAFE("jdk.internal.misc.Unsafe", "the agent cannot start"),
  FORCE_INLINE("jdk.internal.vm.annotation.ForceInline", "counting may be slower"),
  DONT_INLINE("jdk.internal.vm.annotation.DontInline", "counting may be slower"),
  STABLE("jdk.internal.vm.annotation.Stable", "the strict level may be slower"),
  CONTENDED("jdk.internal.vm.annotation.Contended", "counting on many threads may be slower"),
  AGENT_PROPERTIES(
      "jdk.internal.vm.VMSupport#getAgentProperties()", "attach, detach and watch get no answer"),
  JVM_ARGUMENTS(
      "jdk.internal.misc.VM#getRuntimeArguments()", "a path that is not ASCII may be garbled"),
  LOAD_MODULE(
      "jdk.internal.module.Modules#loadModule(java.lang.String)",
      "a game that is started with -m needs --add-modules jdk.jfr"),
  PROPERTIES_MAP("java.util.Properties#map", "useLegacyMergeSort must be passed with -D"),
  LEGACY_MERGE_SORT(
      "java.util.Arrays$LegacyMergeSort#userRequested",
      "useLegacyMergeSort must be passed with -D"),
  RUN_SHUTDOWN_HOOKS(
      "java.lang.Shutdown#runHooks()", "what the game's shutdown hooks do may not be counted"),
  HALT("java.lang.Shutdown#halt(int)", "the last second before Runtime.halt is not recorded"),
  ADD_SHUTDOWN_HOOK(
      "java.lang.ApplicationShutdownHooks#add(java.lang.Thread)",
      "JFR may shut down before the final figures are written"),
  SHUTDOWN_HOOKS(
      "java.lang.ApplicationShutdownHooks#hooks",
      "JFR may shut down before the final figures are written, if it started before the agent"),
  THROWABLE_CAUSE(
      "java.lang.Throwable#cause", "an OutOfMemoryError that an engine wraps is not recognised"),
  THROWABLE_BACKTRACE("java.lang.Throwable#backtrace", "loading a game may be slower"),
  CARRIER_THREAD(
      "java.lang.VirtualThread#carrierThread",
      "what the agent allocates on a virtual thread counts as the game's garbage"),
  UNFILTERED_FIELDS(
      "java.lang.Class#getDeclaredFields0(boolean)", "fields that it hides cannot be reached"),
  FIELD_FILTERS(
      "jdk.internal.reflect.Reflection#fieldFilterMap",
      "no field is added to the game's classes, and watching is slower"),
  APP_LOADER("jdk.internal.loader.ClassLoaders$AppClassLoader", "reading class files is slower"),
  LOADER_CLASS_PATH(
      "java.net.URLClassLoader#ucp", "a game's class loader is asked for class files"),
  CLASS_PATH_URLS(
      "jdk.internal.loader.URLClassPath#getURLs()",
      "a game's class loader is asked for class files"),
  LIVE_STACK_WALKER(
      "java.lang.LiveStackFrame#getStackWalker(java.util.Set)",
      "a game may be paused for a collection, to check objects that only local variables hold"),
  FRAME_LOCALS("java.lang.LiveStackFrameInfo#locals", "searches of the heap miss local variables"),
  FRAME_MODE(
      "java.lang.LiveStackFrameInfo#mode",
      "a leak may be missed while an old local variable is taken to hold it"),
  FRAME_MONITORS(
      "java.lang.LiveStackFrameInfo#monitors",
      "a pool that is used in synchronized blocks may get a cross-thread finding"),
  LOCK_OWNER(
      "java.util.concurrent.locks.AbstractOwnableSynchronizer#exclusiveOwnerThread",
      "a pool that is used under a lock may get a cross-thread finding"),
  FRAME_OPERANDS(
      "java.lang.LiveStackFrameInfo#operands",
      "searches of the heap miss the arguments of calls in progress"),
  JFR_SHUTDOWN_HOOK(
      "jdk.jfr.internal.ShutdownHook", "JFR may shut down before the final figures are written"),
  JFR_METADATA(
      "jdk.jfr.internal.MetadataRepository#getInstance()", "the file is up to a second behind"),
  JFR_FLUSH("jdk.jfr.internal.MetadataRepository#flush()", "the file is up to a second behind"),
  JFR_RECORDING_STATE("jdk.jfr.Recording#internal", "JFR may write to a disk that is full"),
  JFR_FLUSH_INTERVAL(
      "jdk.jfr.internal.PlatformRecording#setFlushInterval(java.time.Duration)",
      "JFR may write to a disk that is full"),
  JFR_RESET_STRINGS(
      "jdk.jfr.internal.StringPool#reset()", "the recording of a second attach may lack names"),
  JFR_PLATFORM_TYPE(
      "jdk.jfr.EventType#platformEventType", "events' stacks start with the agent's frames"),
  JFR_STACK_OFFSET(
      "jdk.jfr.internal.PlatformEventType#stackTraceOffset",
      "events' stacks start with the agent's frames"),
  JFR_JVM("jdk.jfr.internal.JVM#getJVM()", "sampling makes some garbage"),
  JFR_STACK_ID("jdk.jfr.internal.JVM#getStackTraceId(int)", "sampling makes some garbage"),
  JFR_FILTERED_STACK_ID(
      "jdk.jfr.internal.JVM#getStackTraceId(int,long)", "sampling makes some garbage"),
  JFR_LOG("jdk.jfr.internal.LogTag#JFR", "JFR may print warnings on stdout"),
  JFR_SYSTEM_LOG("jdk.jfr.internal.LogTag#JFR_SYSTEM", "JFR may print warnings on stdout"),
  JFR_LOG_LEVEL("jdk.jfr.internal.LogTag#tagSetLevel", "JFR may print warnings on stdout");

  private final String signature;
  private final String consequence;
  private final String className;

  /** The class, field or method, once it has been found. */
  @SuppressWarnings("ImmutableEnumChecker")
  private volatile @Nullable Object resolved;

  /** {@code consequence} completes the sentence "This JDK lacks it, so ...". */
  JdkInternal(String signature, String consequence) {
    this.signature = signature;
    this.consequence = consequence;
    className = signature.contains("#") ? signature.split("#", -1)[0] : signature;
  }

  /** Opens the package of each constant to {@code agentModule}. This loads none of the classes. */
  public static void openAllTo(Module agentModule, Instrumentation instrumentation) {
    List<Module> modules = new ArrayList<>(List.of(Object.class.getModule()));
    JfrModule.find().ifPresent(modules::add);
    for (JdkInternal internal : values()) {
      String name = internal.className.substring(0, internal.className.lastIndexOf('.'));
      for (Module module : modules) {
        if (module.getPackages().contains(name) && !module.isOpen(name, agentModule)) {
          Map<String, Set<Module>> opens = Map.of(name, Set.of(agentModule));
          instrumentation.redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
        }
      }
    }
  }

  /** Probes them all, and returns a note for each that is missing. Initialises no class. */
  public static List<String> notesOnMissing() {
    List<String> notes = new ArrayList<>();
    for (JdkInternal internal : values()) {
      if (internal.isNeeded() && !internal.isPresent()) {
        notes.add(internal.missingNote());
      }
    }
    return notes;
  }

  /** Whether any argument with which the JVM was started begins with this text. */
  public static boolean hasJvmArgument(String prefix) {
    if (JVM_ARGUMENTS.invoke(null) instanceof String[] arguments) {
      for (String argument : arguments) {
        if (argument.startsWith(prefix)) {
          return true;
        }
      }
    }
    return false;
  }

  public String missingNote() {
    return "This JDK lacks " + signature + ", so " + consequence + '.';
  }

  public String signature() {
    return signature;
  }

  public String className() {
    return className;
  }

  /** The name of the field or method. */
  public String memberName() {
    int parameters = signature.indexOf('(');
    return signature.substring(
        className.length() + 1, parameters < 0 ? signature.length() : parameters);
  }

  public boolean isPresent() {
    return resolve() != null;
  }

  /** Reads the field; {@code target} is null for a static one. Returns null if it is missing. */
  public @Nullable Object get(@Nullable Object target) {
    try {
      return resolve() instanceof Field field ? field.get(target) : null;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(signature, e);
    }
  }

  /** Reads the field, if the target has it. Unlike reflection, this never loads a class. */
  public @Nullable Object peek(Object target) {
    long offset = offsetIn(target);
    return offset < 0 ? null : Unsafe.getUnsafe().getReference(target, offset);
  }

  /** As {@link #peek}, and sets the field to null. */
  public @Nullable Object take(Object target) {
    long offset = offsetIn(target);
    return offset < 0 ? null : Unsafe.getUnsafe().getAndSetReference(target, offset, null);
  }

  /** Writes the field, unless it is missing. */
  public void set(@Nullable Object target, @Nullable Object value) {
    try {
      if (resolve() instanceof Field field) {
        field.set(target, value);
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(signature, e);
    }
  }

  /** Writes a static final field, which reflection cannot. Compiled code may keep the old value. */
  public void setStaticFinal(boolean value) {
    if (resolve() instanceof Field field) {
      Unsafe unsafe = Unsafe.getUnsafe();
      unsafe.ensureClassInitialized(field.getDeclaringClass());
      unsafe.putBoolean(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field), value);
    }
  }

  /** Writes a final field, for which reflection prints a warning from Java 26 on. */
  public void setFinal(Object target, int value) {
    if (resolve() instanceof Field field) {
      Unsafe unsafe = Unsafe.getUnsafe();
      unsafe.putInt(target, unsafe.objectFieldOffset(field), value);
    }
  }

  /** Calls the method; {@code target} is null for a static one. Returns null if it is missing. */
  public @Nullable Object invoke(@Nullable Object target, Object... arguments) {
    try {
      return resolve() instanceof Method method ? method.invoke(target, arguments) : null;
    } catch (IllegalAccessException | InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException(signature + " failed: " + e.getCause(), e);
    }
  }

  /** The method, for callers that must not box its arguments. Returns null if it is missing. */
  public @Nullable MethodHandle handle() {
    try {
      return resolve() instanceof Method method ? MethodHandles.lookup().unreflect(method) : null;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(signature, e);
    }
  }

  /** Negative if the target has no such field. */
  private long offsetIn(Object target) {
    return resolve() instanceof Field field && field.getDeclaringClass().isInstance(target)
        ? Unsafe.getUnsafe().objectFieldOffset(field)
        : -1;
  }

  private boolean isNeeded() {
    int java = Runtime.version().feature();
    return switch (this) {
      case JFR_RESET_STRINGS -> java == 17;
      case CARRIER_THREAD -> java >= 21;
      case JFR_JVM, JFR_STACK_ID -> java < 22;
      case JFR_FILTERED_STACK_ID -> java >= 22;
      default -> true;
    };
  }

  private @Nullable Object resolve() {
    if (resolved == null) {
      try {
        Class<?> type = Class.forName(className, false, null);
        resolved = signature.equals(className) ? type : memberOf(type);
      } catch (ReflectiveOperationException | RuntimeException | LinkageError missing) {
        return null;
      }
    }
    return resolved;
  }

  private AccessibleObject memberOf(Class<?> type) throws ReflectiveOperationException {
    AccessibleObject member = signature.endsWith(")") ? methodOf(type) : fieldOf(type);
    member.setAccessible(true);
    return member;
  }

  private Field fieldOf(Class<?> type) throws NoSuchFieldException {
    try {
      return type.getDeclaredField(memberName());
    } catch (NoSuchFieldException hiddenOrMissing) {
      if (UNFILTERED_FIELDS.invoke(type, false) instanceof Field[] all) {
        for (Field field : all) {
          if (field.getName().equals(memberName())) {
            return field;
          }
        }
      }
      throw hiddenOrMissing;
    }
  }

  private Method methodOf(Class<?> type) throws NoSuchMethodException {
    for (Method method : type.getDeclaredMethods()) {
      List<String> parameters = new ArrayList<>();
      for (Class<?> parameter : method.getParameterTypes()) {
        parameters.add(parameter.getTypeName());
      }
      if (signature.endsWith('#' + method.getName() + '(' + String.join(",", parameters) + ')')) {
        return method;
      }
    }
    throw new NoSuchMethodException(signature);
  }
}
