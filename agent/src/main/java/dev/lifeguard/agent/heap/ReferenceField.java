package dev.lifeguard.agent.heap;

import dev.lifeguard.agent.text.Text;

/**
 * A field that can refer to an object.
 *
 * @param owner the binary name of the class that declares it
 * @param registry whether it is a library's table of all its objects, which a search follows last
 */
public record ReferenceField(String owner, String name, long offset, boolean registry) {
  /** Such as {@code World.army}. */
  public String label() {
    return Text.plain(Text.simpleName(owner) + '.' + name);
  }
}
