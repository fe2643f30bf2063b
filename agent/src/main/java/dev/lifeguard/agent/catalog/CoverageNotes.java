package dev.lifeguard.agent.catalog;

import dev.lifeguard.agent.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What was not watched or checked, as sentences for the report. */
public final class CoverageNotes {
  private static final int LIMIT = 200;

  private final Set<String> notes = new LinkedHashSet<>();

  private boolean blocksCheck;

  public synchronized void add(String note) {
    notes.add(
        notes.size() < LIMIT || notes.contains(Text.plain(note))
            ? Text.plain(note)
            : "The limit of " + LIMIT + " notes was reached; later ones are left out.");
  }

  /** Adds a note on a limit at which errors were dropped or missed. No check then passes. */
  public synchronized void addBlockingCheck(String note) {
    blocksCheck = true;
    notes.add(Text.plain(note));
  }

  public synchronized boolean blocksCheck() {
    return blocksCheck;
  }

  public synchronized List<String> all() {
    return new ArrayList<>(notes);
  }
}
