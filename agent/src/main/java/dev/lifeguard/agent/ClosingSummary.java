package dev.lifeguard.agent;

import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Finding.Severity;
import dev.lifeguard.agent.text.Text;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Words the lines under the agent's last one: what was found, and how to see the report. */
final class ClosingSummary {
  private static final int MAX_LISTED = 5;
  private static final String COMMAND_LINE_JAR = "lifeguard.jar";

  private ClosingSummary() {}

  /**
   * With {@code complete} false, the agent may have missed a fault. Each line starts with a break.
   */
  static String findings(List<Finding> all, Predicate<Finding> isAccepted, boolean complete) {
    List<Finding> listed = new ArrayList<>();
    long accepted = 0;
    for (Finding finding : all) {
      // Growth and idle retention are only info, but can exhaust the heap.
      if (finding.severity != Severity.INFO || finding.kind.severity == Severity.INFO) {
        if (isAccepted.test(finding)) {
          accepted++;
        } else {
          listed.add(finding);
        }
      }
    }
    listed.sort((one, other) -> other.severity.compareTo(one.severity));
    StringBuilder text = new StringBuilder("\n  ").append(headline(listed, accepted > 0));
    text.append(complete ? "" : " in what was watched").append(listed.isEmpty() ? '.' : ':');
    for (Finding finding : listed.subList(0, Math.min(MAX_LISTED, listed.size()))) {
      text.append("\n    ").append(finding.brief()).append(": ").append(howOften(finding));
    }
    if (listed.size() > MAX_LISTED) {
      text.append("\n    and ").append(Text.number(listed.size() - MAX_LISTED)).append(" more");
    }
    if (accepted > 0) {
      text.append("\n  The baseline accepts ")
          .append(Text.count(accepted, "known finding"))
          .append('.');
    }
    return text.toString();
  }

  /**
   * Its paths are absolute, since an IDE or a build tool runs the game in a folder of its choice.
   */
  static String reportCommand(Path recording, @Nullable Path baseline) {
    return "\n  To see the report: java -jar "
        + argument(commandLineJar())
        + " report "
        + (baseline == null ? "" : "--baseline " + argument(baseline.toAbsolutePath()) + ' ')
        + argument(recording.toAbsolutePath());
  }

  private static String headline(List<Finding> listed, boolean besideKnown) {
    String fresh = besideKnown ? "new " : "";
    List<String> counts = new ArrayList<>();
    for (Severity severity : List.of(Severity.ERROR, Severity.WARNING)) {
      long count = listed.stream().filter(finding -> finding.severity == severity).count();
      if (count > 0) {
        counts.add(Text.count(count, fresh + severity.word()));
      }
    }
    long hints = listed.stream().filter(finding -> finding.severity == Severity.INFO).count();
    String look = Text.count(hints, "finding") + (hints == 1 ? " needs" : " need") + " a look";
    return counts.isEmpty()
        ? "No " + fresh + "faults found" + (hints == 0 ? "" : ", but " + look)
        : "Found " + String.join(" and ", counts) + (hints == 0 ? "" : ", and " + look);
  }

  private static String howOften(Finding finding) {
    if (finding.kind.countsObjects()) {
      return Text.count(finding.count, "object");
    }
    return finding.count == 1 ? "once" : Text.count(finding.count, "time");
  }

  /** The one beside the agent's jar, if it is there. */
  private static Path commandLineJar() {
    try {
      URI agent = ClosingSummary.class.getProtectionDomain().getCodeSource().getLocation().toURI();
      Path beside = Path.of(agent).resolveSibling(COMMAND_LINE_JAR);
      return beside.toFile().isFile() ? beside : Path.of(COMMAND_LINE_JAR);
    } catch (URISyntaxException | IllegalArgumentException oddLocation) {
      return Path.of(COMMAND_LINE_JAR);
    }
  }

  /** Quoted as this system's shell needs it. */
  private static String argument(Path path) {
    String text = Text.plain(path.toString());
    if (File.separatorChar == '\\') {
      return text.matches("[\\w.:\\\\-]+") ? text : '"' + text + '"';
    }
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
