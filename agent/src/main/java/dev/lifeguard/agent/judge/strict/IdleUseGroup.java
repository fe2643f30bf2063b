package dev.lifeguard.agent.judge.strict;

import dev.lifeguard.agent.catalog.Site;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The uses of idle objects that share one cause, and so one finding. Guarded by its judge. */
final class IdleUseGroup {
  final String findingId;
  final IdleUse first;

  /** The field to name: the first that was touched, made more exact by later accesses. */
  @Nullable String field;

  /** The first field that the first line wrote. */
  @Nullable String writtenField;

  /** The lines other than the first, each with whether it wrote. */
  final Map<Site, Boolean> otherLines = new LinkedHashMap<>();

  /** The simple names of the pooled types, the first one's first. */
  final Set<String> nouns = new LinkedHashSet<>();

  /** No use so far could have seen or changed anything that matters. */
  volatile boolean harmless = true;

  /** The use that ended {@link #harmless}. */
  @Nullable IdleUse firstHarmful;

  /** Uses join it by one holder only, or a method that uses two would merge all uses of both. */
  boolean hasHolder;

  IdleUseGroup(String findingId, IdleUse first) {
    this.findingId = findingId;
    this.first = first;
  }

  void add(IdleUse use, String noun) {
    nouns.add(noun);
    if (harmless && use.circumstance() != IdleUse.Circumstance.HARMLESS) {
      harmless = false;
      firstHarmful = use;
    }
    Site at = use.at();
    String path = use.path();
    if (at != null && !at.equals(first.at())) {
      otherLines.merge(at, use.writes(), Boolean::logicalOr);
    } else if (path != null) {
      field = field == null || path.startsWith(field + '.') ? path : field;
      writtenField = writtenField == null && use.writes() ? path : writtenField;
    }
  }

  boolean onlyReads() {
    return writtenField == null && !otherLines.containsValue(true);
  }
}
