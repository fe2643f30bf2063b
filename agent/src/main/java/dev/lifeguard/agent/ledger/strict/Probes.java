package dev.lifeguard.agent.ledger.strict;

import static dev.lifeguard.agent.ledger.strict.Cells.CALLER;
import static dev.lifeguard.agent.ledger.strict.Cells.STATE;

import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * What woven code calls before it touches an object. The id is a constant, so the compiler folds a
 * probe to nothing while the class is not pooled, and to a few loads once it is.
 */
public final class Probes {
  private Probes() {}

  @ForceInline
  public static void read(@Nullable Object object, int id) {
    Member member = Access.of(id).member;
    int[] cells = member.cellsOf(object);
    if (cells != null && cells[member.cell] < 0) {
      Alarms.ring(object, id);
    }
  }

  @ForceInline
  public static void write(@Nullable Object object, int id) {
    Member member = Access.of(id).member;
    int[] cells = member.cellsOf(object);
    if (cells != null && cells[STATE] < 0) {
      Alarms.ring(object, id);
    } else if (cells != null) {
      cells[member.cell] = id;
    }
  }

  /** What a library writes during the game's call on the object belongs to the game's line. */
  @ForceInline
  public static void writeInLibrary(@Nullable Object object, int id) {
    Member member = Access.of(id).member;
    int[] cells = member.cellsOf(object);
    if (cells != null && cells[STATE] < 0) {
      Alarms.ring(object, id);
    } else if (cells != null) {
      cells[member.cell] = cells[CALLER] != 0 ? cells[CALLER] : id;
    }
  }

  /** Adding to a collection leaves what the last user put in it. */
  @ForceInline
  public static void append(@Nullable Object object, int id) {
    Member member = Access.of(id).member;
    int[] cells = member.cellsOf(object);
    if (cells != null && cells[STATE] < 0) {
      Alarms.ring(object, id);
    } else if (cells != null && cells[member.cell] >= 0) {
      cells[member.cell] = id;
    }
  }

  /** The object is the receiver of a call into the game, or an argument. */
  @ForceInline
  public static void use(@Nullable Object object, int id) {
    int[] cells = Access.of(id).member.cellsOf(object);
    if (cells != null && cells[STATE] < 0) {
      Alarms.ring(object, id);
    }
  }

  /** The game calls a library's method on the object. {@link #leave} follows the call. */
  @ForceInline
  public static void enter(@Nullable Object object, int id) {
    int[] cells = Access.of(id).member.cellsOf(object);
    if (cells != null) {
      cells[CALLER] = id;
      if (cells[STATE] < 0) {
        Alarms.ring(object, id);
      }
    }
  }

  @ForceInline
  public static void leave(@Nullable Object object, int id) {
    int[] cells = Access.of(id).member.cellsOf(object);
    if (cells != null) {
      cells[CALLER] = 0;
    }
  }

  /** A clone must not go on sharing the cells of its original. */
  @ForceInline
  public static void cloned(@Nullable Object copy, int id) {
    if (Access.of(id).member.cellsOf(copy) != null) {
      Alarms.ring(copy, id);
    }
  }
}
