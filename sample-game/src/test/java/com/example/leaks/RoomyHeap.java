package com.example.leaks;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** Loses objects, and then prints the size of its heap in MB and when the JVM would shrink it. */
public final class RoomyHeap {
  public static final class Spark {}

  private RoomyHeap() {}

  public static void main(String[] args) {
    Pool<Spark> sparks = new MakerPool<>(Spark::new);
    for (int i = 0; i < 10_000; i++) {
      Spark spark = sparks.obtain();
      if (i % 100 != 0) {
        sparks.free(spark);
      }
    }
    HotSpotDiagnosticMXBean jvm =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    System.out.println(
        (Runtime.getRuntime().totalMemory() >> 20)
            + " "
            + jvm.getVMOption("MaxHeapFreeRatio").getValue());
  }
}
