package dev.lifeguard.agent.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** A way to time a scenario in a new JVM. The two get different code from the JIT. */
enum Harness {
  JMH("JMH"),
  PLAIN_LOOP("plain loop");

  /** For one release and one acquire. */
  record Figure(double nanos, double bytes) {}

  final String title;

  Harness(String title) {
    this.title = title;
  }

  Figure run(Scenario scenario, Watcher watcher, List<String> options)
      throws IOException, InterruptedException, RunnerException {
    // The agent starts JFR after a second, which must not fall into the measurement.
    int warmUps = watcher.isAgent() ? 22 : 6;
    if (this == PLAIN_LOOP) {
      List<String> arguments = new ArrayList<>(options);
      arguments.addAll(
          List.of("-cp", System.getProperty("java.class.path"), PlainLoop.class.getName()));
      arguments.addAll(List.of(scenario.name(), watcher.name(), Integer.toString(warmUps)));
      double[] figures = WholeGame.numbersFrom(arguments);
      return new Figure(figures[0], figures[1]);
    }
    TimeValue iteration = TimeValue.milliseconds(PlainLoop.ITERATION_MILLIS);
    RunResult result =
        new Runner(
                new OptionsBuilder()
                    .include(PairBenchmark.class.getName())
                    .param("scenario", scenario.name())
                    .param("watcher", watcher.name())
                    .threads(scenario.threads())
                    .forks(1)
                    .jvmArgs(options.toArray(String[]::new))
                    .warmupIterations(warmUps)
                    .warmupTime(iteration)
                    .measurementIterations(PlainLoop.ITERATIONS)
                    .measurementTime(iteration)
                    .addProfiler(GCProfiler.class)
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT)
                    .build())
            .runSingle();
    return new Figure(
        result.getPrimaryResult().getStatistics().getPercentile(50),
        result.getSecondaryResults().get("gc.alloc.rate.norm").getScore());
  }
}
