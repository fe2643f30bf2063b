package dev.lifeguard.agent.discover;

import org.jspecify.annotations.Nullable;

/** One thing that a method does to an object or a collection. */
final class Effect {
  enum Action {
    /** Adds the value to the target. */
    PUT,
    /** Adds all elements of a collection to the target; the value stands for each. */
    PUT_ALL,
    /** Removes an element of the target. */
    REMOVE,
    CLEAR,
    /** Assigns the value to the target, a field. */
    SET,
    /** Gives the value to code that we do not follow. */
    PASS,
    /** Gives the value to an acquire or release method, the one that the effect is via. */
    DELEGATE,
    /** Reads a string or a stream. */
    SCAN,
    LOCK
  }

  final Action action;
  final ValueSource target;
  final ValueSource value;

  /** The index of the instruction. */
  final int at;

  /** The method that this instruction calls to have the effect, if it is one of the nest. */
  final @Nullable NestMethod via;

  Effect(Action action, ValueSource target, ValueSource value, int at, @Nullable NestMethod via) {
    this.action = action;
    this.target = target;
    this.value = value;
    this.at = at;
    this.via = via;
  }

  boolean adds() {
    return action == Action.PUT || action == Action.PUT_ALL;
  }

  /** Whether the value is the caller's: the receiver, an argument, or an argument's element. */
  boolean valueIsGiven() {
    return value.is(ValueSource.Root.THIS)
        || (value.root == ValueSource.Root.ARGUMENT
            && value.view == ValueSource.View.ITSELF
            && value.depth <= 1);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Effect that
        && action == that.action
        && at == that.at
        && target.equals(that.target)
        && value.equals(that.value);
  }

  @Override
  public int hashCode() {
    return (target.hashCode() * 31 + value.hashCode()) * 31 + at;
  }
}
