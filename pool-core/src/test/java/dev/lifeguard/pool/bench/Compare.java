package dev.lifeguard.pool.bench;

import java.util.Collection;
import java.util.Locale;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs every pool side by side, and prints a Markdown table. Arguments go to each pool's JVM. */
public final class Compare {
  private Compare() {}

  public static void main(String[] jvmArgs) throws RunnerException {
    System.out.printf(
        "JDK %s, %s, %d cores. One release and one acquire, median of 5 iterations.%n%n",
        Runtime.version(),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors());
    System.out.println("| in use | types | pool | ns | garbage, B | time beside libGDX |");
    System.out.println("|--:|--:|---|--:|--:|--:|");
    for (String types : new String[] {"1", "8"}) {
      for (String inUse : new String[] {"1024", "131072"}) {
        print(run(inUse, types, jvmArgs));
      }
    }
  }

  private static Collection<RunResult> run(String inUse, String types, String[] jvmArgs)
      throws RunnerException {
    return new Runner(
            new OptionsBuilder()
                .include(PoolBenchmark.class.getName())
                .param("pool", Peers.NAMES.toArray(String[]::new))
                .param("inUse", inUse)
                .param("types", types)
                .forks(1)
                .jvmArgs("-Xms1g", "-Xmx1g")
                .jvmArgsAppend(jvmArgs)
                .warmupIterations(4)
                .warmupTime(TimeValue.milliseconds(250))
                .measurementIterations(5)
                .measurementTime(TimeValue.milliseconds(200))
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .run();
  }

  private static void print(Collection<RunResult> results) {
    double baseline = nanos(find(results, Peers.BASELINE));
    for (String pool : Peers.NAMES) {
      RunResult result = find(results, pool);
      BenchmarkParams params = result.getParams();
      System.out.printf(
          Locale.ROOT,
          "| %,d | %s | %s | %.1f | %.0f | %.2fx |%n",
          Integer.parseInt(params.getParam("inUse")),
          params.getParam("types"),
          pool,
          nanos(result),
          result.getSecondaryResults().get("gc.alloc.rate.norm").getScore(),
          nanos(result) / baseline);
    }
  }

  private static RunResult find(Collection<RunResult> results, String pool) {
    return results.stream()
        .filter(result -> result.getParams().getParam("pool").equals(pool))
        .findFirst()
        .orElseThrow();
  }

  private static double nanos(RunResult result) {
    return result.getPrimaryResult().getStatistics().getPercentile(50);
  }
}
