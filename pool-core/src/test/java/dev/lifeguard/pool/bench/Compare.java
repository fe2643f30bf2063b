package dev.lifeguard.pool.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs every pool side by side, each in JVMs of its own, and prints a Markdown table. */
public final class Compare {
  private static final int FORKS = 2;

  /** The nanoseconds that each JVM gave, and the most garbage. */
  private static final class Figures {
    final DoubleSummaryStatistics jmh = new DoubleSummaryStatistics();
    final DoubleSummaryStatistics loop = new DoubleSummaryStatistics();
    double bytes;
  }

  private Compare() {}

  public static void main(String[] args) throws IOException, RunnerException {
    System.out.printf(
        "JDK %s, %s, %d cores. One release and one acquire; the range of %d JVMs.%n%n",
        Runtime.version(),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors(),
        FORKS);
    System.out.println(
        "| in use | types | pool | JMH, ns | plain loop, ns | garbage, B | worse ratio to libGDX |");
    System.out.println("|--:|--:|---|--:|--:|--:|--:|");
    compare(1024, 1, Peers.OTHERS);
    compare(131_072, 1, List.of());
    compare(1024, 8, List.of());
  }

  private static void compare(int inUse, int types, List<String> others)
      throws IOException, RunnerException {
    List<String> pools = new ArrayList<>(List.of(Peers.BASELINE));
    pools.addAll(Peers.OURS);
    pools.addAll(others);
    Map<String, Figures> results = new LinkedHashMap<>();
    // The pools take turns, so that a slow moment of the machine's falls on all alike.
    for (int fork = 0; fork < FORKS; fork++) {
      for (String pool : pools) {
        Figures figures = results.computeIfAbsent(pool, unused -> new Figures());
        RunResult result = jmh(pool, inUse, types);
        figures.jmh.accept(result.getPrimaryResult().getStatistics().getPercentile(50));
        figures.bytes =
            Math.max(
                figures.bytes, result.getSecondaryResults().get("gc.alloc.rate.norm").getScore());
        figures.loop.accept(plainLoop(pool, inUse, types));
      }
    }
    Figures baseline = results.get(Peers.BASELINE);
    results.forEach(
        (pool, figures) ->
            System.out.printf(
                Locale.ROOT,
                "| %,d | %d | %s | %s | %s | %.0f | %.2f |%n",
                inUse,
                types,
                pool,
                range(figures.jmh),
                range(figures.loop),
                figures.bytes,
                Math.max(
                    figures.jmh.getAverage() / baseline.jmh.getAverage(),
                    figures.loop.getAverage() / baseline.loop.getAverage())));
  }

  private static RunResult jmh(String pool, int inUse, int types) throws RunnerException {
    return new Runner(
            new OptionsBuilder()
                .include(PoolBenchmark.class.getName())
                .param("pool", pool)
                .param("inUse", Integer.toString(inUse))
                .param("types", Integer.toString(types))
                .forks(1)
                .jvmArgs("-Xms1g", "-Xmx1g")
                .warmupIterations(4)
                .warmupTime(TimeValue.milliseconds(100))
                .measurementIterations(5)
                .measurementTime(TimeValue.milliseconds(100))
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .runSingle();
  }

  private static double plainLoop(String pool, int inUse, int types) throws IOException {
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                PlainLoop.class.getName(),
                pool,
                Integer.toString(inUse),
                Integer.toString(types))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    return Double.parseDouble(new String(jvm.getInputStream().readAllBytes(), UTF_8));
  }

  private static String range(DoubleSummaryStatistics nanos) {
    return String.format(Locale.ROOT, "%,.1f to %,.1f", nanos.getMin(), nanos.getMax());
  }
}
