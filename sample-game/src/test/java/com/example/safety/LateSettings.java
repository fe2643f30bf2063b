package com.example.safety;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.security.Security;
import java.util.Arrays;
import java.util.Random;
import java.util.TimeZone;

/**
 * Uses a pool first, then changes settings that the JDK reads only once, and prints the effects.
 */
public final class LateSettings {
  /** Its initialisation marks, in the JVM's log, the moment before the settings are changed. */
  public static final class Marker {
    static final long TIME = System.nanoTime();

    private Marker() {}
  }

  private LateSettings() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    // The agent's thread gets the time to do all that it does beside a game without pools.
    Thread.sleep(1_200);
    Skirmish.fire(Skirmish.SHOTS);
    System.out.println(Marker.TIME != 0);
    System.setProperty("java.net.preferIPv4Stack", "true");
    System.setProperty("java.security.properties", "game.security");
    System.setProperty("user.timezone", "Asia/Tokyo");
    System.out.println("security: " + Security.getProperty("game.setting"));
    System.out.println("zone: " + TimeZone.getDefault().getID());
    printWhetherIpv6IsAvailable();

    // The fault makes JFR start, and JFR sorts.
    Skirmish.POOL.free(Skirmish.fire(1));
    System.setProperty("java.util.Arrays.useLegacyMergeSort", "true");
    sortInconsistently();
  }

  private static void printWhetherIpv6IsAvailable() throws IOException {
    try {
      DatagramChannel.open(StandardProtocolFamily.INET6).close();
      System.out.println("IPv6");
    } catch (UnsupportedOperationException e) {
      System.out.println("IPv4 only");
    }
  }

  private static void sortInconsistently() {
    Random random = new Random(1);
    for (int frame = 0; frame < 100; frame++) {
      Float[] depths = new Float[500];
      for (int i = 0; i < depths.length; i++) {
        depths[i] = random.nextFloat() * 20;
      }
      Arrays.sort(depths, (a, b) -> (int) (a - b));
    }
    System.out.println("sorted");
  }
}
