package dev.lifeguard.agent.baseline;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One accepted finding.
 *
 * @param fingerprints if there are none, it stands for every finding of its kind in its method
 * @param legacy whether version 0.1.0 made its fingerprint
 * @param type empty for any pooled class
 * @param size null if any size is accepted
 * @param reason why it was accepted, or empty
 */
public record BaselineEntry(
    List<String> fingerprints,
    boolean legacy,
    String kind,
    String severity,
    String type,
    @Nullable CodeLocation at,
    @Nullable LeakSize size,
    String reason) {

  /** From the mildest. An unknown severity counts as an error. */
  static final List<String> SEVERITIES = List.of("info", "warning", "error");

  /** The entry that accepts this finding as it is now. */
  public static BaselineEntry of(FindingKey finding, String reason) {
    return new BaselineEntry(
        finding.fingerprints(),
        finding.legacyFingerprints().isEmpty(),
        finding.kind(),
        finding.severity(),
        finding.type(),
        finding.at(),
        hasSize(finding.kind()) ? finding.size() : null,
        reason);
  }

  static boolean hasSize(String kind) {
    return kind.equals("leak") || kind.equals("growth");
  }

  /** Whether it stands for the same fault as a finding, which is one of {@code all}. */
  public boolean standsFor(FindingKey finding, List<FindingKey> all) {
    if (fingerprints.isEmpty()) {
      return describes(finding);
    }
    return hasFingerprintOf(finding)
        || (isLegacyOnLineOf(finding) && all.stream().noneMatch(this::hasFingerprintOf));
  }

  boolean isAtLeastAsSevereAs(FindingKey finding) {
    return rank(severity) >= rank(finding.severity());
  }

  private boolean describes(FindingKey finding) {
    CodeLocation found = finding.at();
    return hasKindOf(finding)
        && (type.isEmpty() || CodeLocation.isNamed(finding.type(), type))
        && at != null
        && found != null
        && found.isIn(at);
  }

  private boolean hasFingerprintOf(FindingKey finding) {
    return !Collections.disjoint(fingerprints, finding.fingerprints())
        || !Collections.disjoint(fingerprints, finding.legacyFingerprints());
  }

  /** Some of 0.1.0's fingerprints depend on the order in which lines first ran, so need this. */
  private boolean isLegacyOnLineOf(FindingKey finding) {
    return legacy
        && hasKindOf(finding)
        // These are about a field or a pool, of which one line can have several.
        && !kind.equals("stale-state")
        && !kind.equals("cross-thread")
        && type.equals(finding.type())
        && at != null
        && at.line() > 0
        && at.equals(finding.at());
  }

  /** Growth is the lesser verdict on the same objects, so whoever accepts the leak accepts it. */
  private boolean hasKindOf(FindingKey finding) {
    return kind.equals(finding.kind()) || (kind.equals("leak") && finding.kind().equals("growth"));
  }

  private static int rank(String severity) {
    return SEVERITIES.indexOf(SEVERITIES.contains(severity) ? severity : "error");
  }
}
