package dev.lifeguard.reports.live;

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

  @Override
  public String toString() {
    return text.toString();
  }
}
