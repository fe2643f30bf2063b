package dev.lifeguard.agent;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.judge.AcceptedFindings;
import dev.lifeguard.agent.judge.Findings;
import dev.lifeguard.agent.record.events.Publisher;
import dev.lifeguard.agent.record.events.RunStatus.Ending;
import dev.lifeguard.agent.text.Text;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prints the lines that say where the recording is, when it is first made, and how the run ended.
 */
final class StatusLines {
  /** A run without a recording has only its last line for its notes. */
  private static final int MAX_NOTES = 3;

  private final SessionState state;
  private final Publisher publisher;
  private final Catalog catalog;
  private final ChildRecordings children;
  private final Findings findings;
  private final FindingPrinter printer;
  private final AcceptedFindings accepted;
  private final @Nullable Path baseline;
  private @Nullable Path printedFile;
  private String printedLast = "";

  StatusLines(
      SessionState state,
      Publisher publisher,
      Catalog catalog,
      ChildRecordings children,
      Findings findings,
      FindingPrinter printer,
      AcceptedFindings accepted,
      @Nullable Path baseline) {
    this.state = state;
    this.publisher = publisher;
    this.catalog = catalog;
    this.children = children;
    this.findings = findings;
    this.printer = printer;
    this.accepted = accepted;
    this.baseline = baseline;
  }

  /** A game that is killed prints no last line, so the file is named as soon as it exists. */
  void printFileIfNew() {
    if (!state.target.path().equals(printedFile)) {
      Console.print("Recording to " + announceFile());
    }
  }

  /** Call it once the file is up to date, so that what is printed is in it. */
  void printLeaks() {
    printer.printVerdicts(findings.current());
  }

  void printLast(@Nullable Ending ending, boolean hasFile) {
    printLeaks();
    String failure = state.failure.message();
    String line;
    if (failure != null && ending != Ending.OUT_OF_MEMORY) {
      line = hasFile ? failure + " Recording so far: " + announceFile() : failure;
    } else if (hasFile) {
      line = publisher.summary() + ". Recording: " + announceFile();
    } else {
      line = failure != null ? "Nothing could be recorded." : nothingRecorded();
    }
    if (ending == Ending.OUT_OF_MEMORY) {
      line = "The game died of an OutOfMemoryError. " + line;
    }
    if (hasFile) {
      boolean complete = failure == null && !catalog.notes().blocksCheck();
      if (publisher.sawPool()) {
        line += ClosingSummary.findings(findings.current(), accepted::accepts, complete);
      }
      line += ClosingSummary.reportCommand(state.target.path(), baseline);
    }
    if (!line.equals(printedLast)) {
      printedLast = line;
      Console.print(line);
    }
  }

  List<String> notes() {
    List<String> notes = catalog.notes().all();
    notes.addAll(catalog.closingNotes());
    return notes;
  }

  @Nullable Path childRecording() {
    return children.newest();
  }

  private String announceFile() {
    Path file = state.target.path();
    printedFile = file;
    Agent.publishFile(file);
    return Text.plain(file.toString());
  }

  private String nothingRecorded() {
    Path childs = childRecording();
    if (childs != null) {
      return "No pool was seen in this JVM, which launched another. Recording: "
          + Text.plain(childs.toString());
    }
    List<String> notes = notes();
    StringBuilder line = new StringBuilder("No pool was seen, so nothing was recorded.");
    if (state.target.exists()) {
      line.append(' ')
          .append(Text.plain(state.target.path().toString()))
          .append(" is from another run.");
    }
    for (String note : notes.subList(0, Math.min(MAX_NOTES, notes.size()))) {
      line.append(' ').append(Text.plain(note));
    }
    if (notes.size() > MAX_NOTES) {
      line.append(" (").append(Text.count(notes.size() - MAX_NOTES, "more note")).append(')');
    }
    return line.toString();
  }
}
