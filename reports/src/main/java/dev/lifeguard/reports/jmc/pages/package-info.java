/** What the plug-in's pages show, as plain data. */
@NullMarked
package dev.lifeguard.reports.jmc.pages;

import org.jspecify.annotations.NullMarked;
