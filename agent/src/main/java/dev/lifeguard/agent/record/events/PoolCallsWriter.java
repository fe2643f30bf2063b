package dev.lifeguard.agent.record.events;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.text.Text;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Records the game's calls to pools, by which {@code diff} finds a line again after an edit. */
final class PoolCallsWriter {
  /** Each takes about 60 bytes, once. */
  private static final int MAX_WITHOUT_CALLS = 2000;

  private final SiteRegistry sites;
  private final Map<String, StringBuilder> callsByClass = new HashMap<>();
  private int lastId;

  PoolCallsWriter(SiteRegistry sites) {
    this.sites = sites;
  }

  /** Writes the classes that have gained calls, or with {@code all} every class. */
  void write(boolean all) {
    Set<String> changed = new HashSet<>();
    for (int count = sites.count(); lastId < count; ) {
      Site site = sites.get(++lastId);
      if (site != null && !site.library() && !site.walked()) {
        callsByClass
            .computeIfAbsent(site.className(), unused -> new StringBuilder())
            .append(site.line() + "\t" + site.method() + '\t' + Text.plain(site.callee()) + '\n');
        changed.add(site.className());
      }
    }
    for (String className : all ? callsByClass.keySet() : changed) {
      write(className, String.valueOf(callsByClass.get(className)));
    }
  }

  /** Tells a class whose last call has been deleted from one that was never loaded. */
  void writeClassesWithoutCalls(Class<?>[] loaded) {
    int room = MAX_WITHOUT_CALLS;
    for (Class<?> type : loaded) {
      if (!StackReader.isJdk(type)
          && !type.isArray()
          && !type.isHidden()
          && !StackReader.isOurs(type)) {
        String className = Text.plain(type.getName());
        if (!callsByClass.containsKey(className) && !sites.isLibrary(className) && room-- > 0) {
          write(className, "");
        }
      }
    }
  }

  private static void write(String className, String calls) {
    PoolCallsEvent event = new PoolCallsEvent();
    event.className = className;
    event.calls = calls;
    event.commit();
  }
}
