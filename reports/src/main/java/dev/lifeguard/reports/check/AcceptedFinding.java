package dev.lifeguard.reports.check;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.model.Site;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One finding of a baseline.
 *
 * @param fingerprints its fingerprint and its aliases
 * @param legacy whether version 0.1.0 made its fingerprint
 * @param size null if the baseline does not give it
 */
record AcceptedFinding(
    Set<String> fingerprints,
    boolean legacy,
    FindingKind kind,
    Severity severity,
    String type,
    @Nullable Site at,
    @Nullable LeakSize size) {

  boolean hasFingerprintOf(Finding finding) {
    Finding.Aliases aliases = finding.aliases();
    return fingerprints.contains(finding.fingerprint())
        || !Collections.disjoint(fingerprints, aliases.fingerprints())
        || aliases.legacy().lines().anyMatch(fingerprints::contains);
  }

  /** Some of 0.1.0's fingerprints depend on the order in which lines first ran, so need this. */
  boolean isLegacyOnLineOf(Finding finding) {
    boolean sameKind =
        kind == finding.kind()
            || (kind == FindingKind.LEAK && finding.kind() == FindingKind.GROWTH);
    return legacy
        && sameKind
        // These are about a field or a pool, of which one line can have several.
        && kind != FindingKind.STALE_STATE
        && kind != FindingKind.CROSS_THREAD
        && type.equals(finding.type())
        && at != null
        && at.line() > 0
        && at.equals(finding.site(Place.Role.AT));
  }
}
