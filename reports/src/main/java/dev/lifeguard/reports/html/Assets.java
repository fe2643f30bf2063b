package dev.lifeguard.reports.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The styles and scripts that go into each page. They are ours or uPlot's, never a game's. */
final class Assets {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

  private Assets() {}

  static String styles() {
    return read(UPLOT + "dist/uPlot.min.css") + read("report.css");
  }

  /** With uPlot's licence, which must go with each copy. */
  static String scripts() {
    return String.join(
        "\n",
        "/* uPlot\n" + read(UPLOT + "LICENSE") + "*/",
        read(UPLOT + "dist/uPlot.iife.min.js"),
        read("page.js"),
        read("charts.js"));
  }

  private static String read(String name) {
    try (InputStream in = Objects.requireNonNull(Assets.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
