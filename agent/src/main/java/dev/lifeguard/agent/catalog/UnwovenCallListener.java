package dev.lifeguard.agent.catalog;

import java.lang.StackWalker.StackFrame;

/** Is told of each call to a pool whose line had to be found by a stack walk. */
public interface UnwovenCallListener {
  /** Runs on the game's thread. A discovered pool may have been found after its caller loaded. */
  void called(StackFrame caller, boolean poolWasDiscovered);
}
