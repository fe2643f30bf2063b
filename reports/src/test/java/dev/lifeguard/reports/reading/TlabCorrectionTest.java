package dev.lifeguard.reports.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.reading.SampleClassifier.Unattributed;
import dev.lifeguard.reports.reading.WeightedSample.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlabCorrectionTest {
  /** Each is a weight: {@code s} for a sample, and {@code o} for an allocation outside a buffer. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          s1000 s1000             | 1000 1000
          o200 s1200 s1000        | 1000 200 1000
          o200 o300 s1500         | 1000 300 200
          o5000 s6000             | 5000 1000
          o5000 o200 s6200        | 5000 1000 200
          s5000+ o5000 s1000      | 0 5000 1000
          o200 s5200+ o5000 s1000 | 1000 0 5000 200
          """)
  void aBuffersBytesGoToTheFirstObjectThatDidNotFit(String events, String fair) {
    List<WeightedSample> samples = new ArrayList<>();
    long nanos = 0;
    for (String event : events.split(" ", -1)) {
      Kind kind = event.startsWith("o") ? Kind.OUTSIDE_TLAB : Kind.SMALL;
      long weight = Long.parseLong(event.replaceAll("\\D", ""));
      samples.add(new WeightedSample(nanos, 1, kind, weight, new Unattributed()));
      // A plus marks a sample of the very object that the next event is about.
      nanos += event.endsWith("+") ? 1000 : 1_000_000;
    }

    assertThat(
            TlabCorrection.apply(samples).stream()
                .map(sample -> Long.toString(sample.weight()))
                .collect(Collectors.joining(" ")))
        .isEqualTo(fair);
  }
}
