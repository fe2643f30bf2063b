package dev.lifeguard.agent.jdk;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps the system properties without which classes of the JDK fail to initialise. A game may have
 * replaced all properties by the time that we first use such a class.
 */
public final class RequiredProperties {
  private final Map<String, String> values = new HashMap<>();

  public RequiredProperties() {
    for (String key : List.of("java.home", "java.io.tmpdir", "user.dir", "user.home")) {
      values.put(key, System.getProperty(key, ""));
    }
  }

  public void restoreMissing() {
    values.forEach(System.getProperties()::putIfAbsent);
  }
}
