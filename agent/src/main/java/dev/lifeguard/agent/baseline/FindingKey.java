package dev.lifeguard.agent.baseline;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a baseline needs to know of a finding, whether it comes from the agent or from a recording.
 *
 * @param fingerprints its fingerprint, then its aliases
 * @param legacyFingerprints those that version 0.1.0 gave it; empty if 0.1.0 recorded it
 * @param type the binary name of the pooled class
 */
public record FindingKey(
    List<String> fingerprints,
    List<String> legacyFingerprints,
    String kind,
    String severity,
    String type,
    @Nullable CodeLocation at,
    LeakSize size) {}
