/** Judges the size of each pool. Needs only the JDK, so the plug-in shares it. */
@NullMarked
package dev.lifeguard.reports.sizing;

import org.jspecify.annotations.NullMarked;
