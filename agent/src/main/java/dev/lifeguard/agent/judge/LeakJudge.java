package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.judge.Finding.Severity;
import dev.lifeguard.agent.judge.ReportedPool.SiteTotals;
import dev.lifeguard.agent.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Words what a survey found of objects that do not come back. */
final class LeakJudge {

  private static final String GROWTH =
      "Their number was still growing. Nothing proves a leak: the game may mean to keep them.";

  private final EvidenceCollector evidence;

  /** What one site lost of one type, over all pools. */
  private static final class Loss {
    final ReportedPool pool;
    final int site;
    long acquires;
    long collected;
    long piledUp;
    long growing;

    Loss(ReportedPool pool, int site) {
      this.pool = pool;
      this.site = site;
    }
  }

  LeakJudge(EvidenceCollector evidence) {
    this.evidence = evidence;
  }

  /** The verdicts, by fingerprint. */
  Map<String, Finding> judge(List<ReportedPool> pools) {
    Map<String, Loss> losses = new LinkedHashMap<>();
    for (ReportedPool pool : pools) {
      pool.sites.forEach(
          (site, totals) -> {
            if (isSuspect(totals) && !(site == SiteRegistry.UNKNOWN && hasKnownSuspect(pool))) {
              String key = Finding.keyOf(evidence.sites.get(site));
              Loss loss =
                  losses.computeIfAbsent(
                      Finding.fingerprint(FindingKind.LEAK, pool, key),
                      unused -> new Loss(pool, site));
              loss.acquires += totals.acquires;
              loss.collected += totals.lost;
              loss.piledUp += totals.piledUp;
              loss.growing += totals.growing;
            }
          });
    }
    Map<String, Finding> verdicts = new LinkedHashMap<>();
    losses.forEach((fingerprint, loss) -> verdicts.put(fingerprint, verdict(fingerprint, loss)));
    return verdicts;
  }

  private static boolean isSuspect(SiteTotals site) {
    return site.lost + site.piledUp + site.growing > 0;
  }

  /** Stack walks find the lines of a sample of such calls, and the rest is then the same leak. */
  private boolean hasKnownSuspect(ReportedPool pool) {
    return pool.sites.entrySet().stream()
        .anyMatch(
            site -> {
              Site line = evidence.sites.get(site.getKey());
              return line != null
                  && line.walked()
                  && site.getValue().lost + site.getValue().piledUp > 0;
            });
  }

  private Finding verdict(String fingerprint, Loss loss) {
    ReportedPool pool = loss.pool;
    Site site = evidence.sites.get(loss.site);
    boolean proven = loss.collected + loss.piledUp > 0;
    Finding finding = new Finding(FindingKind.LEAK, fingerprint, pool);
    finding.count = proven ? loss.collected + loss.piledUp : loss.growing;
    finding.at = new Line("acquired at", site);
    finding.acquireStack = evidence.acquireStack(loss.site);
    finding.summary =
        Text.count(finding.count, pool.noun() + " object")
            + " from "
            + pool.name
            + (proven ? " never came back, " : " have not come back so far, ")
            + share(finding.count, loss.acquires)
            + " of the "
            + Text.number(loss.acquires)
            + " acquired on this line";
    finding.effect = proven ? proof(loss) + ' ' + cost(finding.count, pool) : GROWTH;
    finding.remedy =
        proven
            ? "Follow each way in which such an object ends (an early return, an exception, removal"
                + " from a list, the end of a level) and release it there."
            : "If these objects should come back, release them. If they are kept on purpose, there is nothing to do.";
    if (!proven) {
      finding.severity = Severity.INFO;
    } else if (pool.neverReturned) {
      finding.severity = Severity.INFO;
      finding.remedy =
          "The library drops these by design, along with whatever holds them. Act only if the number is large.";
    } else if (site != null && site.library()) {
      finding.severity = Severity.INFO;
      finding.remedy =
          "A library acquired these, and may drop them on purpose. If it handed them to the game, release them there.";
    }
    return finding;
  }

  private static String proof(Loss loss) {
    String piled =
        " from all through the run, and have been out far longer than any that came back.";
    if (loss.piledUp == 0) {
      return "They were garbage-collected while in use.";
    }
    return loss.collected == 0
        ? "They come" + piled
        : Text.number(loss.collected)
            + " were garbage-collected while in use. The rest come"
            + piled;
  }

  private static String cost(long objects, ReportedPool pool) {
    return "Each makes the pool create another"
        + (pool.objectSize == 0
            ? "."
            : ": at least " + Text.count(objects * pool.objectSize, "byte") + " so far.");
  }

  private static String share(long part, long whole) {
    long percent = Math.round(100.0 * part / Math.max(part, whole));
    return percent > 0 ? percent + "%" : "under 1%";
  }
}
