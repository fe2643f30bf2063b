package com.example.safety;

import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** Plays, and in the next instant dies the death that its argument names. */
public final class Deaths {
  private static final List<long[]> HOARD = new ArrayList<>(100_000);

  private Deaths() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    if (args[0].equals("halt-at-once")) {
      Skirmish.fire(1);
      Runtime.getRuntime().halt(9);
    }
    Skirmish.main(args);
    switch (args[0]) {
      case "halt" -> Runtime.getRuntime().halt(9);
      case "crash" -> writeToNowhere();
      case "starve" -> starve();
      default -> System.out.println(System.in.read() < 0 ? "left" : "told to go on");
    }
  }

  private static void writeToNowhere() throws ReflectiveOperationException {
    Field unsafe = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
    unsafe.setAccessible(true);
    unsafe.getType().getMethod("putAddress", long.class, long.class).invoke(unsafe.get(null), 0, 0);
  }

  /** Leaves the heap full, as a leak does. */
  private static void starve() {
    for (int size = 1 << 16; ; ) {
      try {
        HOARD.add(new long[size]);
      } catch (OutOfMemoryError full) {
        if (size == 0) {
          throw full;
        }
        size /= 16;
      }
    }
  }
}
