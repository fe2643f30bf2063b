package dev.lifeguard.reports.html;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Site;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Makes element ids that are the same in the next run's page, also after lines have moved. They are
 * hashes, never a game's text.
 */
final class Anchors {
  private Anchors() {}

  static String of(Finding finding) {
    return ofFingerprint(finding.fingerprint());
  }

  /** The ids that the finding may have had in pages on other versions of the game. */
  static String aliasesOf(Finding finding) {
    return String.join(
        " ", finding.aliases().fingerprints().stream().map(Anchors::ofFingerprint).toList());
  }

  /** Pools of one type that one method makes are numbered in the order of their lines. */
  static Map<Pool, String> of(List<Pool> pools) {
    List<Pool> inOrder = new ArrayList<>(pools);
    inOrder.sort(Comparator.comparingInt(Anchors::line).thenComparing(Pool::name));
    Map<String, Integer> alike = new HashMap<>();
    IdentityHashMap<Pool, String> ids = new IdentityHashMap<>();
    for (Pool pool : inOrder) {
      Site made = pool.facts().madeAt();
      String key =
          pool.type()
              + ' '
              + (made == null ? pool.facts().poolClass() : made.className() + '.' + made.method());
      ids.put(pool, "pool-" + hash(key + ' ' + alike.merge(key, 1, Integer::sum)));
    }
    return ids;
  }

  private static int line(Pool pool) {
    Site made = pool.facts().madeAt();
    return made == null ? 0 : made.line();
  }

  private static String ofFingerprint(String fingerprint) {
    return "finding-" + (fingerprint.matches("[0-9a-f]+") ? fingerprint : hash(fingerprint));
  }

  private static String hash(String text) {
    return Long.toHexString(
        UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).getMostSignificantBits());
  }
}
