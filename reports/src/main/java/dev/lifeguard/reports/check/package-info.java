/** Decides whether a report passes, given the findings that a baseline accepts. */
@NullMarked
package dev.lifeguard.reports.check;

import org.jspecify.annotations.NullMarked;
