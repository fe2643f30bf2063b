package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.Arrays;
import java.util.List;

/**
 * The output of {@code report --format json}. A program that plays several scenarios gives each a
 * pooled type of its own, by which a test picks its pool and findings.
 *
 * @param json all of it, for keys that have no field here
 */
public record Report(List<Pool> pools, List<Finding> findings, JsonObject json) {

  public record Pool(
      String name,
      String type,
      long acquires,
      long releases,
      long created,
      long discarded,
      long swept,
      long inUse,
      long peakInUse,
      long idle,
      long lost,
      long suggestedMax) {}

  /** A site that is unknown or does not apply is null. */
  public record Finding(
      String kind,
      String severity,
      String type,
      long count,
      String summary,
      String effect,
      List<String> heldBy,
      Long bytes,
      String field,
      String staleValue,
      String freshValue,
      Line lastUsedAt,
      Line at,
      Line releasedAt,
      Line acquiredAt,
      Line otherAt,
      Line resetAt) {

    /** The faulty call, the earlier release and the acquire. */
    public List<Line> lines() {
      return Arrays.asList(at, releasedAt, acquiredAt);
    }
  }

  public static Report parse(String text) {
    JsonObject json = JsonParser.parseString(text).getAsJsonObject();
    Gson gson = new Gson();
    return new Report(
        List.of(gson.fromJson(json.get("pools"), Pool[].class)),
        List.of(gson.fromJson(json.get("findings"), Finding[].class)),
        json);
  }

  /** The part that concerns one pooled type. */
  public Report about(Class<?> type) {
    return about(type.getName());
  }

  public Report about(String type) {
    Report part =
        new Report(
            pools.stream().filter(pool -> type.equals(pool.type)).toList(),
            findings.stream().filter(finding -> type.equals(finding.type)).toList(),
            json);
    // Otherwise "no faults" would also hold for a pool that was never watched.
    assertThat(part.pools).as("pools of %s among %s", type, pools).isNotEmpty();
    return part;
  }

  /** The errors and warnings. */
  public List<Finding> faults() {
    return findings.stream().filter(finding -> !finding.severity.equals("info")).toList();
  }

  /** The findings of one kind, whatever their severity. */
  public List<Finding> findings(String kind) {
    return findings.stream().filter(finding -> finding.kind.equals(kind)).toList();
  }

  /** The one error or warning. */
  public Finding onlyFault() {
    assertThat(faults()).as("faults among %s in %s", findings, pools).hasSize(1);
    return faults().get(0);
  }

  /** The one error or warning, which must be of this kind. */
  public Finding onlyFault(String kind) {
    Finding fault = onlyFault();
    assertThat(fault.kind).as("kind of %s", fault).isEqualTo(kind);
    return fault;
  }

  /** The one pool whose name says that this line made it. */
  public Pool madeAt(Line line) {
    List<Pool> made = pools.stream().filter(pool -> pool.name.endsWith("(" + line + ")")).toList();
    assertThat(made).as("pools made at %s among %s", line, pools).hasSize(1);
    return made.get(0);
  }

  public Pool onlyPool() {
    assertThat(pools).hasSize(1);
    return pools.get(0);
  }
}
