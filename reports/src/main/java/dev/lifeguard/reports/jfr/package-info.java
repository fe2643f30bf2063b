/**
 * Reads JFR files, damaged ones included, which is why it exists. A game that crashes or fills the
 * disk leaves a truncated or unfinished chunk. The JDK's reader throws on the first and waits on
 * the second; this one reads what is there, and says what was lost.
 */
@NullMarked
package dev.lifeguard.reports.jfr;

import org.jspecify.annotations.NullMarked;
