/** Draws the pages in Mission Control's desktop application. The headless rules load none of it. */
@NullMarked
package dev.lifeguard.reports.jmc.desktop;

import org.jspecify.annotations.NullMarked;
