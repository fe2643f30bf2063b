package dev.lifeguard.reports.jmc.pages;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Site;
import dev.lifeguard.reports.reading.EventFields;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmc.common.IMCStackTrace;
import org.openjdk.jmc.common.item.Attribute;
import org.openjdk.jmc.common.item.IAttribute;
import org.openjdk.jmc.common.item.IItem;
import org.openjdk.jmc.common.item.IItemFilter;
import org.openjdk.jmc.common.item.IMemberAccessor;
import org.openjdk.jmc.common.item.ItemFilters;
import org.openjdk.jmc.common.unit.UnitLookup;
import org.openjdk.jmc.common.util.PredicateToolkit;

/** Selects the events whose stack traces belong to a row. */
final class EventFilters {
  private static final IItemFilter ACQUIRES = ItemFilters.type("lifeguard.Acquire");
  private static final IItemFilter OPERATIONS =
      ItemFilters.type("lifeguard.Acquire", "lifeguard.Release");

  private static final IAttribute<IMCStackTrace> STACK =
      Attribute.attr("stackTrace", "Stack Trace", UnitLookup.STACKTRACE);

  private static final Set<String> ALLOCATIONS =
      Set.of(EventFields.ALLOCATION_SAMPLE, EventFields.ALLOCATION_OUTSIDE_TLAB);

  private EventFilters() {}

  /** The faulty call or, for a finding on objects, the acquires at its line. */
  static IItemFilter of(Finding finding) {
    Site at = finding.site(Place.Role.AT);
    if (at == null) {
      return ItemFilters.none();
    } else if (finding.kind().countsObjects()) {
      return ItemFilters.and(ACQUIRES, has("site", at.toString()));
    }
    return ItemFilters.and(
        ItemFilters.type("lifeguard.Misuse"),
        has("kind", finding.kindId()),
        has("line", at.toString()));
  }

  static IItemFilter of(Pool pool) {
    return ItemFilters.and(ACQUIRES, has("pool", pool.name()));
  }

  static IItemFilter of(Pool pool, @Nullable Site site) {
    return site == null
        ? ItemFilters.none()
        : ItemFilters.and(OPERATIONS, has("pool", pool.name()), has("site", site.toString()));
  }

  /** The allocation samples that have the line in their stack. */
  static IItemFilter allocationsAt(Site site) {
    return type -> {
      IMemberAccessor<IMCStackTrace, IItem> stacks = STACK.getAccessor(type);
      return stacks == null || !ALLOCATIONS.contains(type.getIdentifier())
          ? PredicateToolkit.falsePredicate()
          : item -> hasFrame(stacks.getMember(item), site);
    };
  }

  private static boolean hasFrame(@Nullable IMCStackTrace stack, Site site) {
    return stack != null
        && stack.getFrames().stream()
            .anyMatch(
                frame ->
                    Objects.equals(frame.getFrameLineNumber(), site.line())
                        && frame.getMethod().getType().getFullName().equals(site.className()));
  }

  private static IItemFilter has(String field, String text) {
    return ItemFilters.equals(Attribute.attr(field, field, UnitLookup.PLAIN_TEXT), text);
  }
}
