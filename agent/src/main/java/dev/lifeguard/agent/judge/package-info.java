/**
 * Turns what the ledger detects into the pools, findings and notes of a report. Severities and
 * every sentence that users read are decided here, never in the ledger.
 */
@NullMarked
package dev.lifeguard.agent.judge;

import org.jspecify.annotations.NullMarked;
