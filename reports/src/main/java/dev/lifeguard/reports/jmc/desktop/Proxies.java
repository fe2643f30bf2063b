package dev.lifeguard.reports.jmc.desktop;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/**
 * Implements and calls the types of Mission Control's user interface by name. Their bundle is in no
 * Maven repository, so nothing can be compiled against it.
 */
final class Proxies {
  private static final String PACKAGE = "org.openjdk.jmc.flightrecorder.ui.";

  private Proxies() {}

  static Class<?> type(String name) {
    try {
      return Class.forName(PACKAGE + name);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("This Mission Control lacks " + name, e);
    }
  }

  /** Passes each call to the target's public method with that name and as many parameters. */
  static Object implement(String interfaceName, Object target) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("equals")) {
            return arguments[0] == proxy;
          }
          Method own = find(target.getClass(), method.getName(), method.getParameterCount());
          return own == null
              ? InvocationHandler.invokeDefault(proxy, method, arguments)
              : invoke(own, target, arguments);
        };
    return Proxy.newProxyInstance(
        Proxies.class.getClassLoader(), new Class<?>[] {type(interfaceName)}, handler);
  }

  /** Calls a method that Mission Control's type declares. The target is null for a static one. */
  static @Nullable Object call(
      String typeName, @Nullable Object target, String name, Object... arguments) {
    for (Method method : type(typeName).getDeclaredMethods()) {
      if (method.getName().equals(name) && accepts(method, arguments)) {
        return invoke(method, target, arguments);
      }
    }
    throw new IllegalStateException("This Mission Control lacks " + typeName + "." + name);
  }

  private static boolean accepts(Method method, Object[] arguments) {
    Class<?>[] parameters = method.getParameterTypes();
    boolean accepts = parameters.length == arguments.length;
    for (int i = 0; accepts && i < parameters.length; i++) {
      accepts = parameters[i].isInstance(arguments[i]);
    }
    return accepts;
  }

  private static @Nullable Method find(Class<?> type, String name, int parameters) {
    for (Method method : type.getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == parameters) {
        return method;
      }
    }
    return null;
  }

  private static @Nullable Object invoke(
      Method method, @Nullable Object target, Object @Nullable [] arguments) {
    try {
      method.setAccessible(true);
      return method.invoke(target, arguments);
    } catch (IllegalAccessException | InvocationTargetException e) {
      throw new IllegalStateException(method + " failed", e);
    }
  }
}
