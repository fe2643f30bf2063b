package dev.lifeguard.reports.jmc.desktop;

import java.util.List;
import java.util.stream.Stream;

/**
 * Removes the pages that version 0.1.0 left in the workspace. Mission Control keeps its own copy of
 * a page for good, so they would stand beside their successors.
 */
final class OutdatedPages {
  private static final String DESCRIPTOR = "DataPageDescriptor";

  private OutdatedPages() {}

  static void remove() {
    Object plugin = Proxies.call("FlightRecorderUI", null, "getDefault");
    Object manager = Proxies.call("FlightRecorderUI", plugin, "getPageManager");
    if (Proxies.call("PageManager", manager, "getAllPages") instanceof Stream<?> stream) {
      List<?> parentsFirst = stream.toList();
      for (int i = parentsFirst.size() - 1; i >= 0; i--) {
        if (isOutdated(parentsFirst.get(i))) {
          Proxies.call("PageManager", manager, "deletePage", parentsFirst.get(i));
        }
      }
    }
  }

  /** One under which the user has put pages of their own stays. */
  private static boolean isOutdated(Object page) {
    return String.valueOf(Proxies.call(DESCRIPTOR, page, "getId")).startsWith("dev.lifeguard.")
        && !PageFactory.ID.equals(Proxies.call(DESCRIPTOR, page, "getFactoryId"))
        && Boolean.FALSE.equals(Proxies.call(DESCRIPTOR, page, "hasChildren"));
  }
}
