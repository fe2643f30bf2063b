package dev.lifeguard.reports.live;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes the agent's {@code key=value,key=value}. */
public final class AgentOptions {
  private final StringJoiner text = new StringJoiner(",");

  /** Adds an option, unless its value is null. */
  public AgentOptions with(String key, @Nullable String value) {
    if (value != null) {
      text.add(key + "=" + value.replace(",", ",,"));
    }
    return this;
  }

  /** The JVM garbles some characters in the options of an attach, so those are sent as Base64. */
  String forAttach() {
    byte[] bytes = toString().getBytes(StandardCharsets.UTF_8);
    return bytes.length == text.length()
        ? toString()
        : "base64:" + Base64.getEncoder().encodeToString(bytes);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
