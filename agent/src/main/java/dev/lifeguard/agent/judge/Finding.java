package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.text.Fnv;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/**
 * One fault, with the text that reports show. Once it has been added, {@link Findings} guards its
 * fields.
 */
public final class Finding {
  /** From the least to the most severe. */
  public enum Severity {
    INFO,
    WARNING,
    ERROR;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A site with its label, such as {@code acquired at}. The site is null if it is not known. */
  public record Line(String label, @Nullable Site site) {}

  /**
   * Another pool, line or field at which the same cause showed. In another run it may show there
   * first, so a baseline must recognise the finding by each.
   */
  public record Variant(ReportedPool pool, @Nullable Site site, @Nullable String field) {}

  private static final int MAX_VARIANTS = 64;

  public final FindingKind kind;

  /** Identifies it within this run. {@link Fingerprints} makes what a recording holds. */
  public final String id;

  public final ReportedPool pool;
  public long firstSeen = System.currentTimeMillis();
  public Severity severity;
  public long count = 1;
  public boolean withdrawn;
  public String summary = "";
  public String effect = "";
  public String remedy = "";

  /** Where most of the objects were last used. It is shown first, as the line to edit. */
  public @Nullable Line lastUsedAt;

  public @Nullable Line at;
  public @Nullable Line releasedAt;
  public @Nullable Line acquiredAt;
  public @Nullable Line otherAt;
  public @Nullable String stack;
  public @Nullable String acquireStack;
  public @Nullable String threadName;
  public @Nullable String otherThreadName;
  public @Nullable String field;
  public @Nullable String staleValue;
  public @Nullable String freshValue;

  /** The fields from a root to the objects, such as {@code World.army}; empty if none hold them. */
  public List<String> heldBy = List.of();

  /** For idle retention, how much memory the idle objects keep alive. */
  public long bytes;

  /** The faulty code only reads, which harms less than a write, so it is shown later. */
  public boolean readOnly;

  /** It is being reported from within the faulty call, whose stack is the current one. */
  boolean duringFaultyCall;

  /** It was observed as it happened, so no later scan withdraws it. */
  boolean observed;

  /** It is held back until its pool, which was found by discovery, is confirmed to be a pool. */
  boolean waiting;

  boolean changed = true;

  /** These two are read without the lock. */
  final Set<Variant> variants = new CopyOnWriteArraySet<>();

  final Set<String> legacyFingerprints = new CopyOnWriteArraySet<>();

  public Finding(FindingKind kind, String id, ReportedPool pool) {
    this.kind = kind;
    this.id = id;
    this.pool = pool;
    severity = kind.severity;
  }

  public void addVariant(Variant variant) {
    if (variants.size() < MAX_VARIANTS) {
      variants.add(variant);
    }
  }

  /** Adds the key under which version 0.1.0 reported a part of this finding. */
  public void addLegacyKey(ReportedPool of, String key) {
    if (legacyFingerprints.size() < MAX_VARIANTS) {
      legacyFingerprints.add(idOf(kind, of, key));
    }
  }

  /** Hashes a kind, a pooled type and a key for the place, such as {@link #keyOf} gives. */
  public static String idOf(FindingKind kind, ReportedPool pool, String where) {
    return Fnv.hex(kind.id + '\n' + pool.type + '\n' + where);
  }

  public static String keyOf(@Nullable Site site) {
    return site == null ? "" : site.key();
  }

  /** Whether it was seen as it happened, and is not the verdict of a search of the heap. */
  public boolean isObserved() {
    return observed;
  }

  /** Such as {@code leak of Bullet at Gun.fire(Gun.java:9)}. */
  public String brief() {
    Site site = at == null ? null : at.site();
    return kind.id + " of " + pool.noun() + (site == null ? "" : " at " + site.brief());
  }

  /** How it is printed as it happens. */
  public String describe() {
    StringBuilder text = new StringBuilder(kind.id).append(": ").append(summary);
    for (Line line : new @Nullable Line[] {lastUsedAt, at, releasedAt, acquiredAt, otherAt}) {
      if (line != null) {
        text.append("\n    ").append(line.label());
        text.append(" ".repeat(Math.max(1, 19 - line.label().length())));
        text.append(line.site() == null ? "an unknown line" : line.site().brief());
      }
    }
    return text.append("\n  ").append(effect).toString();
  }
}
