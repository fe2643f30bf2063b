package dev.lifeguard.agent.ledger.frame;

import org.jspecify.annotations.Nullable;

/** What woven code calls at the start and end of a frame method. It never throws. */
public final class FrameHooks {
  private static volatile @Nullable Listener listener;

  /** Is called on the game's thread. */
  public interface Listener {
    /** {@code method} is a string constant, such as {@code com.example.Game#render}. */
    void enter(String method);

    /** The method is returning or throwing. */
    void exit();
  }

  private FrameHooks() {}

  public static void setListener(@Nullable Listener next) {
    listener = next;
  }

  public static void enter(String method) {
    Listener current = listener;
    try {
      if (current != null) {
        current.enter(method);
      }
    } catch (VirtualMachineError outOfStackOrHeap) {
      // This frame goes untimed.
    }
  }

  public static void exit() {
    Listener current = listener;
    try {
      if (current != null) {
        current.exit();
      }
    } catch (VirtualMachineError outOfStackOrHeap) {
      // This frame goes untimed.
    }
  }
}
