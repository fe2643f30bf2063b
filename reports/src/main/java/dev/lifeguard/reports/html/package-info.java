/** The report as one HTML file that needs no network. Its templates are in {@code src/main/jte}. */
@NullMarked
package dev.lifeguard.reports.html;

import org.jspecify.annotations.NullMarked;
