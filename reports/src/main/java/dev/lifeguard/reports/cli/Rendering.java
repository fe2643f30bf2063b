package dev.lifeguard.reports.cli;

import dev.lifeguard.reports.check.KnownFindings;
import dev.lifeguard.reports.html.HtmlReport;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.output.AnsiColors;
import dev.lifeguard.reports.output.JsonReport;
import dev.lifeguard.reports.output.SarifReport;
import dev.lifeguard.reports.output.SourceFolders;
import dev.lifeguard.reports.output.TextReport;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** In what form a report is written, and where. */
final class Rendering {
  private enum Format {
    TEXT,
    JSON,
    HTML,
    SARIF,
    BASELINE
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "text, json, html, sarif or baseline. By default what OUT's name ends in (.yaml is a"
              + " baseline), or else text.")
  private @Nullable Format format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "Write the report to this file.")
  private @Nullable Path output;

  @Option(
      names = "--source",
      paramLabel = "FOLDER",
      description =
          "Where the game's source is, at any depth; may be repeated. html shows the lines, and"
              + " sarif names the files (by default below the working folder).")
  private List<Path> sources = new ArrayList<>();

  @Nullable Path output() {
    return output;
  }

  /** Refuses now what would otherwise fail after the long part of the work. */
  void validate(List<Path> inputs) throws UsageException {
    for (Path folder : sources) {
      if (!Files.isDirectory(folder)) {
        throw new UsageException("--source " + folder + " is not a folder.");
      }
    }
    if (output != null) {
      new OutputFile(output).validate(inputs);
    }
  }

  /** Writes to the output file or, if none was asked for, to the console with those colours. */
  void write(KnownFindings findings, PrintStream console, AnsiColors colors)
      throws UsageException, IOException {
    if (output != null) {
      new OutputFile(output).write(render(findings, AnsiColors.PLAIN));
      return;
    }
    String rendered = render(findings, colors);
    if (format() == Format.TEXT) {
      console.print(rendered);
    } else {
      console.writeBytes(rendered.getBytes(StandardCharsets.UTF_8));
    }
    if (console.checkError()) {
      throw new UsageException("The report could not be written in full.");
    }
  }

  private String render(KnownFindings findings, AnsiColors colors) throws IOException {
    Report report = findings.report();
    return switch (format()) {
      case TEXT -> TextReport.full(report, colors);
      case JSON -> JsonReport.of(report);
      case HTML -> HtmlReport.render(report, sources);
      case BASELINE -> findings.newBaseline();
      case SARIF ->
          SarifReport.of(
              report,
              new SourceFolders(sources.isEmpty() ? List.of(Path.of("")) : sources),
              Lifeguard.version());
    };
  }

  private Format format() {
    if (format != null) {
      return format;
    }
    String name = String.valueOf(output).toUpperCase(Locale.ROOT);
    for (Format candidate : Format.values()) {
      if (name.endsWith("." + candidate)) {
        return candidate;
      }
    }
    return name.endsWith(".YAML") || name.endsWith(".YML") ? Format.BASELINE : Format.TEXT;
  }
}
