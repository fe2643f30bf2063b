/** Writes a report as text, JSON or SARIF, and compares it with a baseline. */
@NullMarked
package dev.lifeguard.reports.output;

import org.jspecify.annotations.NullMarked;
