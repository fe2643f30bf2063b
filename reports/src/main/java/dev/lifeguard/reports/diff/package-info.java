/**
 * Compares the findings of two reports, and tells a fault that is fixed from one whose line did not
 * run.
 */
@NullMarked
package dev.lifeguard.reports.diff;

import org.jspecify.annotations.NullMarked;
