package dev.lifeguard.reports.html;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Place.Role;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finding's lines in the order in which the object met them.
 *
 * @param caller who called the method of the acquire, or null
 * @param ending what became of the objects, as a last step without a line; or null
 * @param asides lines that help to find the cause, but that these objects did not pass
 * @param edits the steps to go to; empty if their lines are unknown
 * @param action what to do there, in a few words
 */
record Story(
    List<Place> steps,
    @Nullable Place caller,
    @Nullable String ending,
    List<Place> asides,
    List<Place> edits,
    String action) {

  static Story of(Finding finding) {
    List<Place> steps = new ArrayList<>();
    List<Place> asides = new ArrayList<>(finding.places());
    Place caller =
        asides.stream()
            .filter(place -> place.label().equals("called from"))
            .findFirst()
            .orElse(null);
    asides.remove(caller);
    for (Role role : order(finding.kind())) {
      asides.stream().filter(place -> place.role() == role).forEach(steps::add);
    }
    asides.removeAll(steps);
    Role role = finding.roleToEdit();
    // Either release may be the wrong one.
    Role second = finding.kind() == FindingKind.DOUBLE_RELEASE ? Role.RELEASED_AT : role;
    List<Place> edits =
        steps.stream()
            .filter(step -> step.site() != null && (step.role() == role || step.role() == second))
            .toList();
    return new Story(steps, caller, ending(finding), asides, edits, action(finding.kind(), role));
  }

  boolean isNumbered() {
    return steps.size() > 1 || ending != null;
  }

  private static List<Role> order(FindingKind kind) {
    return switch (kind) {
      case LEAK, GROWTH -> List.of(Role.AT, Role.OTHER_AT, Role.LAST_USED_AT);
      case CROSS_THREAD -> List.of(Role.OTHER_AT, Role.AT);
      case STALE_STATE ->
          List.of(Role.OTHER_AT, Role.RELEASED_AT, Role.RESET_AT, Role.ACQUIRED_AT, Role.AT);
      default -> List.of(Role.ACQUIRED_AT, Role.RELEASED_AT, Role.AT, Role.OTHER_AT, Role.RESET_AT);
    };
  }

  private static String action(FindingKind kind, Role role) {
    return switch (kind) {
      case LEAK, GROWTH, IDLE_RETENTION -> role == Role.AT ? "Start here" : "Edit here";
      case DOUBLE_RELEASE -> "Keep only one";
      case DOUBLE_ACQUIRE -> "Fix the pool that is called here";
      default -> "Edit here";
    };
  }

  /** Such an object comes from its constructor, not from a pool. */
  private static boolean isDisposable(Finding finding) {
    return finding.places().stream().anyMatch(place -> place.label().equals("created at"));
  }

  private static @Nullable String ending(Finding finding) {
    Finding.Evidence evidence = finding.evidence();
    return switch (finding.kind()) {
      case LEAK -> isDisposable(finding) ? "Never disposed." : "Never given back.";
      case GROWTH -> "Still in use, and ever more of them.";
      case IDLE_RETENTION ->
          "While idle, they keep "
              + Formats.bytes(evidence.bytes())
              + " alive through `"
              + evidence.field()
              + "`.";
      default -> null;
    };
  }
}
