package dev.lifeguard.agent.heap;

import dev.lifeguard.agent.ledger.base.WeakIdentityKey;

/** The reference fields of one class that a search follows. */
public final class ClassLayout extends WeakIdentityKey {
  /** With the inherited ones. */
  public final ReferenceField[] instanceFields;

  public final ReferenceField[] staticFields;

  /**
   * Whether it is a collection or a part of one, whose fields mean nothing to the game's author.
   */
  final boolean collection;

  ClassLayout(
      Class<?> type,
      ReferenceField[] instanceFields,
      ReferenceField[] staticFields,
      boolean collection) {
    super(type);
    this.instanceFields = instanceFields;
    this.staticFields = staticFields;
    this.collection = collection;
  }
}
