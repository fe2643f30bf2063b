/**
 * Runs small programs in fresh JVMs under the shipped jars, and reads what they report.
 *
 * <pre>{@code
 * Report report = Game.of(DoubleReleases.class).with("gdx-1.9.10").run().report();
 * assertThat(report.onlyFault().at()).isEqualTo(Line.marked(DoubleReleases.class, "again"));
 * }</pre>
 *
 * <p>The programs live under {@code com.example}, as a user's would.
 */
package dev.lifeguard.e2e;
