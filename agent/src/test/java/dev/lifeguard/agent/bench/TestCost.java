package dev.lifeguard.agent.bench;

import java.io.File;
import java.io.IOException;
import java.util.List;

/** Measures what the JUnit extension adds to a test, and to a suite's start. */
final class TestCost {
  private static final String DETECT = "-Djunit.jupiter.extensions.autodetection.enabled=";

  private TestCost() {}

  static void compare(int forks) throws IOException, InterruptedException {

    Table.start(
        "pairs in each of " + TestCostProbe.TESTS + " tests",
        "bare test, ms",
        "we add",
        "of that, its thread's CPU",
        "we add to the first test");
    for (int pairs : new int[] {0, 10, 100, 1000}) {
      double[][] bare = new double[3][forks];
      double[][] ours = new double[3][forks];
      for (int fork = 0; fork < forks; fork++) {
        measure(false, pairs, bare, fork);
        measure(true, pairs, ours, fork);
      }
      Table.row(
          "%,d | %.2f | %.2f | %.2f | %.0f",
          pairs,
          Table.median(bare[1]),
          Table.median(ours[1]) - Table.median(bare[1]),
          Table.median(ours[2]) - Table.median(bare[2]),
          Table.median(ours[0]) - Table.median(bare[0]));
    }
  }

  private static void measure(boolean checked, int pairs, double[][] figures, int fork)
      throws IOException, InterruptedException {
    double[] millis =
        WholeGame.numbersFrom(
            List.of(
                DETECT + checked,
                "-Dpairs=" + pairs,
                "-cp",
                Watcher.AGENT_JAR + File.pathSeparator + System.getProperty("java.class.path"),
                TestCostProbe.class.getName()));
    for (int i = 0; i < figures.length; i++) {
      figures[i][fork] = millis[i];
    }
  }
}
