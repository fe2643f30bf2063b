/** The Mission Control plug-in's rules. The rest of the bundle is in {@code src/main/jmc}. */
@NullMarked
package dev.lifeguard.reports.jmc;

import org.jspecify.annotations.NullMarked;
