package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Site;
import java.nio.charset.StandardCharsets;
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

  public final String kind;
  public final String fingerprint;
  public final ReportedPool pool;
  public long firstSeen = System.currentTimeMillis();
  public Severity severity = Severity.ERROR;
  public long count = 1;
  public boolean withdrawn;
  public String summary = "";
  public String effect = "";
  public String remedy = "";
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

  /** It was seen happening, so no later survey withdraws it. */
  boolean observed;

  /** It waits for its pool, which was discovered, to prove to be one. */
  boolean waiting;

  boolean changed = true;

  public Finding(String kind, String fingerprint, ReportedPool pool) {
    this.kind = kind;
    this.fingerprint = fingerprint;
    this.pool = pool;
  }

  /** A 64-bit FNV-1a hash. Baselines store it, so what goes into it must never change. */
  public static String fingerprint(String kind, ReportedPool pool, String where) {
    long hash = 0xcbf29ce484222325L;
    for (byte b : (kind + '\n' + pool.type + '\n' + where).getBytes(StandardCharsets.UTF_8)) {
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
    StringBuilder text = new StringBuilder(kind).append(": ").append(summary);
    for (Line line : new @Nullable Line[] {at, releasedAt, acquiredAt, otherAt}) {
      if (line != null) {
        text.append("\n    ").append(line.label());
        text.append(" ".repeat(Math.max(1, 19 - line.label().length())));
        text.append(line.site() == null ? "an unknown line" : line.site().brief());
      }
    }
    return text.append("\n  ").append(effect).toString();
  }
}
