package dev.lifeguard.agent.heap;

import jdk.internal.misc.Unsafe;

/** A resizable int array outside the Java heap, so that a search causes no garbage collection. */
final class NativeInts {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private long address;
  private int length;

  int length() {
    return length;
  }

  int get(int index) {
    return UNSAFE.getInt(address + (long) index * Integer.BYTES);
  }

  void set(int index, int value) {
    UNSAFE.putInt(address + (long) index * Integer.BYTES, value);
  }

  /** Keeps the values that fit. Added elements are undefined, and length 0 frees the memory. */
  void resize(int newLength) {
    address = UNSAFE.reallocateMemory(address, (long) newLength * Integer.BYTES);
    length = newLength;
  }

  void fillWithZeros() {
    UNSAFE.setMemory(address, (long) length * Integer.BYTES, (byte) 0);
  }
}
