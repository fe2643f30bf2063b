/** The command line: one class for each command. */
@NullMarked
package dev.lifeguard.reports.cli;

import org.jspecify.annotations.NullMarked;
