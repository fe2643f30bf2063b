package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Site;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One fault, in its final words. Once it has been added, {@link Findings} guards its fields. */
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

  /** A site with the words that go before it. The site is null if it is not known. */
  public record Line(String label, @Nullable Site site) {}

  public final FindingKind kind;
  public final String fingerprint;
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

  /** It was seen happening, so no later survey withdraws it. */
  boolean observed;

  /** It waits for its pool, which was discovered, to prove to be one. */
  boolean waiting;

  boolean changed = true;

  public Finding(FindingKind kind, String fingerprint, ReportedPool pool) {
    this.kind = kind;
    this.fingerprint = fingerprint;
    this.pool = pool;
    severity = kind.severity;
  }

  /** A 64-bit FNV-1a hash. Baselines store it, so what goes into it must never change. */
  public static String fingerprint(FindingKind kind, ReportedPool pool, String where) {
    long hash = 0xcbf29ce484222325L;
    for (byte b : (kind.id + '\n' + pool.type + '\n' + where).getBytes(StandardCharsets.UTF_8)) {
      hash = (hash ^ (b & 0xff)) * 0x100000001b3L;
    }
    String digits = Long.toHexString(hash);
    return "0".repeat(16 - digits.length()) + digits;
  }

  public static String keyOf(@Nullable Site site) {
    return site == null ? "" : site.key();
  }

  /** How it is printed as it happens. */
  String describe() {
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
