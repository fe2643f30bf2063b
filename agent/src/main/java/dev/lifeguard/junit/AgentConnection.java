package dev.lifeguard.junit;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Finds the agent in this JVM, and attaches it first if it is not there. */
final class AgentConnection {
  private static final String OPTIONS_PARAMETER = "lifeguard.options";

  private static volatile @Nullable AgentApi agent;

  /** Kept, so that a suite does not try again for each test. */
  private static @Nullable String failure;

  private AgentConnection() {}

  static AgentApi get(ExtensionContext context) {
    AgentApi known = agent;
    return known != null
        ? known
        : connect(context.getConfigurationParameter(OPTIONS_PARAMETER).orElse(""));
  }

  static boolean isOpen() {
    return agent != null;
  }

  private static synchronized AgentApi connect(String options) {
    if (agent == null && failure == null) {
      try {
        Object checks = checksOfAgent(options);
        if (checks == null) {
          Attacher.attachToThisJvm();
          checks = checksOfAgent(options);
        }
        agent = proxy(Objects.requireNonNull(checks, "the agent was attached, but did not answer"));
      } catch (InvocationTargetException refused) {
        Throwable cause = Objects.requireNonNullElse(refused.getCause(), refused);
        failure = cause instanceof IllegalArgumentException ? cause.getMessage() : cause.toString();
      } catch (IOException e) {
        failure = e.getMessage();
      } catch (ReflectiveOperationException e) {
        failure = "The agent in this JVM is of another version than the extension: " + e;
      }
    }
    AgentApi connected = agent;
    if (connected == null) {
      throw new ExtensionConfigurationException("[lifeguard] " + failure);
    }
    return connected;
  }

  /** The JVM loads an agent with the system class loader, which need not be the tests' loader. */
  private static @Nullable Object checksOfAgent(String options)
      throws ReflectiveOperationException {
    try {
      return Class.forName(
              "dev.lifeguard.launcher.Launcher", true, ClassLoader.getSystemClassLoader())
          .getMethod("checkTests", String.class)
          .invoke(null, options);
    } catch (ClassNotFoundException notAttached) {
      return null;
    }
  }

  private static AgentApi proxy(Object checks) throws NoSuchMethodException {
    Map<Method, Method> targets = new HashMap<>();
    for (Method method : AgentApi.class.getMethods()) {
      targets.put(
          method, checks.getClass().getMethod(method.getName(), method.getParameterTypes()));
    }
    return (AgentApi)
        Proxy.newProxyInstance(
            AgentApi.class.getClassLoader(),
            new Class<?>[] {AgentApi.class},
            (proxy, method, arguments) ->
                targets.getOrDefault(method, method).invoke(checks, arguments));
  }
}
