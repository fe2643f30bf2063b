/** Says what to do about garbage, and what each pool is worth. It needs only the JDK. */
@NullMarked
package dev.lifeguard.reports.performance;

import org.jspecify.annotations.NullMarked;
