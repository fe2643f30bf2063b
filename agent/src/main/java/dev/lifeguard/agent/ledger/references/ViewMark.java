package dev.lifeguard.agent.ledger.references;

import org.jspecify.annotations.Nullable;

/**
 * Says which line holds references through a view of a buffer, such as a slice, and how many. It is
 * the value of the view's added field. Marks are shared between views, so that marking one makes no
 * garbage.
 */
final class ViewMark {
  /** A view that is retained more often than this loses its mark early. */
  private static final int MAX_REFERENCES = 64;

  private static final @Nullable ViewMark[] BY_SITE = new ViewMark[Character.MAX_VALUE + 1];

  final char site;

  /** Whether that line retained the view, rather than being handed it. */
  final boolean retained;

  /** The mark for one reference less, or null if this is the last. */
  final @Nullable ViewMark fewer;

  private final int references;
  private @Nullable ViewMark more;

  private ViewMark(char site, boolean retained, @Nullable ViewMark fewer) {
    this.site = site;
    this.retained = retained;
    this.fewer = fewer;
    references = fewer == null ? 1 : fewer.references + 1;
  }

  /** The mark for one reference. A site either retains or is a handler's, never both. */
  static ViewMark of(char site, boolean retained) {
    ViewMark mark = BY_SITE[site];
    if (mark == null) {
      mark = new ViewMark(site, retained, null);
      BY_SITE[site] = mark;
    }
    return mark;
  }

  ViewMark more() {
    ViewMark next = more;
    if (next == null) {
      next = references < MAX_REFERENCES ? new ViewMark(site, retained, this) : this;
      more = next;
    }
    return next;
  }

  /** The same references, now with another handler. */
  ViewMark handedTo(char handler) {
    return fewer == null ? of(handler, false) : fewer.handedTo(handler).more();
  }
}
