package dev.lifeguard.agent.jdk;

import java.lang.instrument.Instrumentation;
import java.lang.module.ModuleFinder;
import java.util.Optional;

/** Loads the module {@code jdk.jfr} if the runtime has it and the game did not ask for it. */
public final class JfrModule {
  private static final String NAME = "jdk.jfr";

  private JfrModule() {}

  /** Returns whether the module can now be used. The launcher calls this by reflection. */
  public static boolean load(Instrumentation instrumentation) {
    JdkInternal.openAllTo(JfrModule.class.getModule(), instrumentation);
    if (JdkInternal.hasJvmArgument("--limit-modules")
        || ModuleFinder.ofSystem().find(NAME).isEmpty()) {
      return false;
    }
    JdkInternal.LOAD_MODULE.invoke(null, NAME);
    return find().isPresent();
  }

  static Optional<Module> find() {
    try {
      return Optional.of(Class.forName("jdk.jfr.Name", false, null).getModule());
    } catch (ClassNotFoundException absent) {
      return Optional.empty();
    }
  }
}
