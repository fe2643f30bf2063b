package dev.lifeguard.agent.describe;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The methods and fields of a kind of object that has a reference count. Such an object is in use
 * from its first reference until the last is released.
 *
 * @param type the binary name of the type by which the game knows the objects
 */
public record ReferenceCount(String type, List<Member> members) {
  /**
   * What a member is for. A method counts only in the class that declares it, unless it says so.
   */
  public enum Action {
    /** Gives its first reference to the object that it returns, or else to {@code this}. */
    ACQUIRE,
    /** Creates {@code this} with one reference, which needs no release unless it adopts a part. */
    CREATE,
    /** Sets the count of {@code this} to its int argument. */
    SET,
    /** Wraps its first argument so that it can never be released. */
    CONSTANT,
    /** Adds a reference to {@code this}, or as many as its int argument says. */
    RETAIN,
    /** Takes away a reference from {@code this}, or as many as its int argument says. */
    RELEASE,
    /** {@code this} takes over the caller's reference to the first argument. */
    ADOPT,
    /** Its calls to retain and release are made for a counted object that owns another. */
    OWNER,
    /** Retains the object of which {@code this} is a view. */
    RETAIN_VIEW,
    /** Releases the object of which {@code this} is a view. */
    RELEASE_VIEW,
    /** Throws if {@code this} has no reference left. */
    CHECK,
    /** With its overrides: what happens to counts during it belongs to the line that called it. */
    FACADE,
    /** With its overrides: takes over the caller's reference to its first argument. */
    CONSUMER,
    /** The game's overrides of it are handed their second argument. */
    HANDLER,
    /** An int field: the object's size in bytes. */
    SIZE,
    /** A field of a wrapper: the object whose count is the wrapper's too. */
    CONTENT
  }

  /**
   * A method or a field.
   *
   * @param owner the internal name of its class
   * @param descriptor the start of its JVM descriptor, or null for every overload
   */
  public record Member(Action action, String owner, String name, @Nullable String descriptor) {
    public boolean changesCount() {
      return action == Action.ACQUIRE || action == Action.RETAIN || action == Action.RELEASE;
    }

    public boolean matches(String memberName, String memberDescriptor) {
      return name.equals(memberName)
          && (descriptor == null || memberDescriptor.startsWith(descriptor));
    }
  }

  /** Collects members. */
  public static final class Builder {
    private final String type;
    private final List<Member> members = new ArrayList<>();

    public Builder(String type) {
      this.type = type;
    }

    /** Each member is written {@code name[(descriptor]}. */
    public Builder in(String owner, Action action, String... written) {
      for (String member : written) {
        int bracket = member.indexOf('(');
        members.add(
            new Member(
                action,
                owner.replace('.', '/'),
                bracket < 0 ? member : member.substring(0, bracket),
                bracket < 0 ? null : member.substring(bracket)));
      }
      return this;
    }

    public ReferenceCount build() {
      return new ReferenceCount(type, List.copyOf(members));
    }
  }
}
