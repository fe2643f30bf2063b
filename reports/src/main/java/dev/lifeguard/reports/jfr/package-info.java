/**
 * Reads JFR files. The JDK's reader decodes every event, refuses a truncated chunk and waits on an
 * unfinished one; this one skips what a report does not need, and reads what is there.
 */
@NullMarked
package dev.lifeguard.reports.jfr;

import org.jspecify.annotations.NullMarked;
