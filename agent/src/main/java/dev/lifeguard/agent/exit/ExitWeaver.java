package dev.lifeguard.agent.exit;

import dev.lifeguard.agent.jdk.JdkInternal;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Chooses the classes that get calls to {@code ExitHooks}, and has them transformed. */
final class ExitWeaver implements ClassFileTransformer {
  static final String SHUTDOWN = JdkInternal.HALT.className().replace('.', '/');
  static final String HOOK_TABLE = JdkInternal.ADD_SHUTDOWN_HOOK.className().replace('.', '/');
  static final String THREAD_GROUP = "java/lang/ThreadGroup";

  private final Instrumentation instrumentation;
  private final Set<String> woven = ConcurrentHashMap.newKeySet();

  /** True until a native launcher has loaded its main class. */
  private volatile boolean awaitingMainClass;

  private volatile @Nullable String mainClass;

  ExitWeaver(Instrumentation instrumentation, boolean attached) {
    this.instrumentation = instrumentation;
    // The java command always shuts the JVM down. Another launcher may just end the process.
    awaitingMainClass = !attached && System.getProperty("sun.java.launcher") == null;
  }

  /** The JDK usually loads its shutdown classes later than this, which saves start-up time. */
  void install() {
    instrumentation.addTransformer(this, true);
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getName().equals(JdkInternal.HALT.className())
          || type.getName().equals(JdkInternal.ADD_SHUTDOWN_HOOK.className())) {
        retransform(type);
      }
    }
  }

  /** Loads the class if need be, and tells whether it now calls us. */
  boolean isWoven(JdkInternal method) {
    return method.isPresent() && woven.contains(method.className().replace('.', '/'));
  }

  void weaveThreadGroup() {
    if (!woven.contains(THREAD_GROUP)) {
      retransform(ThreadGroup.class);
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> loaded,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (name == null || !(loader == null ? isExitClass(name) : mayBeMainClass(name))) {
      return null;
    }
    byte[] result = ExitCallInserter.insertCalls(name, original);
    if (result != null) {
      woven.add(name);
      if (loader != null) {
        mainClass = name;
        awaitingMainClass = false;
      }
    }
    return result;
  }

  private static boolean isExitClass(String name) {
    return name.equals(SHUTDOWN) || name.equals(HOOK_TABLE) || name.equals(THREAD_GROUP);
  }

  private boolean mayBeMainClass(String name) {
    return name.equals(mainClass)
        || (awaitingMainClass && !name.startsWith("dev/lifeguard/agent/") && isLoadedByLauncher());
  }

  /** Native code is loading a class if the outermost Java frame is the class loader's. */
  private boolean isLoadedByLauncher() {
    StackTraceElement[] stack = new Throwable().getStackTrace();
    String outermost = stack.length == 0 ? "" : stack[stack.length - 1].getMethodName();
    if (outermost.equals("main")) {
      awaitingMainClass = false;
    }
    return outermost.equals("loadClass");
  }

  private void retransform(Class<?> type) {
    try {
      instrumentation.retransformClasses(type);
    } catch (UnmodifiableClassException | RuntimeException | LinkageError refused) {
      woven.remove(type.getName().replace('.', '/'));
    }
  }
}
