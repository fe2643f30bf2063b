/** The one reading of a recording's events. Needs only the JDK, so the plug-in shares it. */
@NullMarked
package dev.lifeguard.reports.reading;

import org.jspecify.annotations.NullMarked;
