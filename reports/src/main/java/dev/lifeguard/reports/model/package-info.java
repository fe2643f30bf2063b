/** What a report says, as immutable values. Needs only the JDK, so the plug-in shares it. */
@NullMarked
package dev.lifeguard.reports.model;

import org.jspecify.annotations.NullMarked;
