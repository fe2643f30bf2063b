package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.LineKeys;
import dev.lifeguard.agent.catalog.LoadedClassFiles;
import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.text.Fnv;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes the hashes by which a finding is recognised in another run, also of an edited game.
 * Baselines store them, so what goes into them must never change. It reads class files, so it is
 * not for use under a lock that the game's threads take.
 */
public final class Fingerprints {
  /**
   * The hashes of one finding.
   *
   * @param aliases fingerprints that the same fault may have in other versions of the game
   * @param legacy the fingerprints that version 0.1.0 gave it, one to a line
   */
  public record Hashes(String fingerprint, List<String> aliases, String legacy) {}

  private final LoadedClassFiles classFiles;
  private final Map<String, Hashes> byFinding = new HashMap<>();
  private final Map<@Nullable Site, List<String>> keysBySite = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  /** Findings tend to come method by method, so the last one read is kept. */
  private String cachedMethod = "";

  private @Nullable LineKeys cachedLines;

  public Fingerprints(Supplier<Class<?>[]> loadedClasses) {
    classFiles = new LoadedClassFiles(loadedClasses);
  }

  /** Its fingerprint stays the same for the rest of the run, and differs from every other's. */
  public Hashes of(Finding finding) {
    Hashes own = byFinding.computeIfAbsent(finding.id, unused -> create(finding));
    Set<String> aliases = new LinkedHashSet<>(own.aliases());
    Set<String> legacy = new LinkedHashSet<>(List.of(own.legacy()));
    legacy.addAll(finding.legacyFingerprints);
    for (Finding.Variant variant : finding.variants) {
      String field = variant.field();
      for (String key :
          field != null
              ? List.of(field)
              : keysBySite.computeIfAbsent(variant.site(), this::keysOf)) {
        aliases.add(Finding.idOf(finding.kind, variant.pool(), key));
      }
      legacy.add(
          Finding.idOf(
              finding.kind, variant.pool(), field != null ? field : Finding.keyOf(variant.site())));
    }
    aliases.remove(own.fingerprint());
    return new Hashes(own.fingerprint(), List.copyOf(aliases), String.join("\n", legacy));
  }

  private Hashes create(Finding finding) {
    PoolCreationSite made = finding.pool.creationSite;
    Site at = finding.at == null ? null : finding.at.site();
    return switch (finding.kind) {
      case DOUBLE_RELEASE, DOUBLE_ACQUIRE, WRONG_POOL, USE_AFTER_RELEASE, LEAK, GROWTH ->
          create(finding, keysOf(at), Finding.keyOf(at));
      case CROSS_THREAD, IDLE_RETENTION -> {
        List<String> keys = keysOf(made.shared ? null : made.site);
        String prefix = made.label + Objects.toString(finding.field, "");
        yield create(finding, keys.stream().map(key -> prefix + key).toList(), made.key());
      }
      case STALE_STATE -> create(finding, List.of("" + finding.field), "" + finding.field);
    };
  }

  private Hashes create(Finding finding, List<String> keys, String legacyKey) {
    // Growth is the lesser verdict on the same objects, so whoever accepts the leak accepts it.
    FindingKind worst = finding.kind == FindingKind.GROWTH ? FindingKind.LEAK : finding.kind;
    List<String> hashes = new ArrayList<>();
    for (FindingKind kind : worst == finding.kind ? List.of(worst) : List.of(finding.kind, worst)) {
      for (String key : keys) {
        hashes.add(Finding.idOf(kind, finding.pool, key));
      }
    }
    String fingerprint = hashes.remove(0);
    // Events are keyed by it, so a second finding with the same one would replace the first.
    while (!taken.add(fingerprint)) {
      fingerprint = Fnv.hex(fingerprint);
    }
    return new Hashes(fingerprint, hashes, Finding.idOf(worst, finding.pool, legacyKey));
  }

  private List<String> keysOf(@Nullable Site site) {
    if (site == null || site.line() == 0) {
      return List.of(Finding.keyOf(site));
    }
    String method = site.className() + '.' + Site.withoutLambdaNumber(site.method());
    if (!method.equals(cachedMethod)) {
      cachedMethod = method;
      cachedLines = read(site);
    }
    List<String> keys =
        cachedLines == null ? List.of() : cachedLines.of(site.method(), site.line());
    return keys.isEmpty()
        ? List.of(method + ':' + site.line())
        : keys.stream().map(key -> method + ' ' + key).toList();
  }

  /** Null if the class has no file, as one that is generated while the game runs. */
  private @Nullable LineKeys read(Site site) {
    try {
      byte[] bytes = classFiles.read(site.className());
      return bytes == null ? null : new LineKeys(bytes, site.method());
    } catch (RuntimeException unreadable) {
      return null;
    }
  }
}
