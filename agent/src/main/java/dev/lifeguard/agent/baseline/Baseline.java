package dev.lifeguard.agent.baseline;

import dev.lifeguard.agent.yaml.YamlFile;
import dev.lifeguard.agent.yaml.YamlFileException;
import dev.lifeguard.agent.yaml.YamlValue;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The findings that a team has accepted. The formats are in docs/ci.md. */
public record Baseline(List<BaselineEntry> entries) {
  public static final Baseline NONE = new Baseline(List.of());

  private static final int MAX_MEGABYTES = 64;

  /**
   * What a baseline says about one finding.
   *
   * @param entries those that stand for the same fault, whether or not they accept it as it is now
   * @param outgrown the accepted size, if the finding is refused for being much larger
   */
  public record Match(List<BaselineEntry> entries, boolean accepted, @Nullable LeakSize outgrown) {
    /** The first reason that an entry gives, or an empty string. */
    public String reason() {
      return entries.stream()
          .map(BaselineEntry::reason)
          .filter(reason -> !reason.isEmpty())
          .findFirst()
          .orElse("");
    }
  }

  /** Reads either format, whatever the file's name. */
  public static Baseline read(Path file) throws YamlFileException {
    YamlValue root = YamlFile.read(file, "a baseline", MAX_MEGABYTES).parse(ShortBaseline.KEY);
    return new Baseline(
        root.get("schema") == null ? ShortBaseline.read(root) : JsonBaseline.read(root));
  }

  /** Looks up a finding, which is one of {@code all}. */
  public Match match(FindingKey finding, List<FindingKey> all) {
    List<BaselineEntry> same =
        entries.stream().filter(entry -> entry.standsFor(finding, all)).toList();
    LeakSize outgrown = null;
    for (BaselineEntry entry : same) {
      if (entry.isAtLeastAsSevereAs(finding)) {
        LeakSize size = entry.size();
        if (size == null || !finding.size().isMuchWorseThan(size)) {
          return new Match(same, true, null);
        }
        outgrown = size;
      }
    }
    return new Match(same, false, outgrown);
  }
}
