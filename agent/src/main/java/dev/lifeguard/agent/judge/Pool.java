package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.ledger.Totals;
import dev.lifeguard.agent.sites.Text;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A pool as it is reported: all the accounts of one origin and one type. */
public final class Pool {
  public final int id;
  public final Origin origin;
  public final String type;
  public final String name;
  public final long objectSize;

  /** The figures of the latest survey. */
  public Totals totals = new Totals();

  public long instances;
  public final Map<Integer, SiteTotals> sites = new TreeMap<>();

  /** Its library does not always release these objects, by design. */
  final boolean neverReturned;

  /** The figures of pool objects that have been collected. */
  final Totals retired = new Totals();

  long retiredInstances;

  /** Kept, because threads that take turns would otherwise make garbage at each one. */
  volatile @Nullable String threadFingerprint;

  /** What one site did with this pool. */
  public static final class SiteTotals {
    public long acquires;
    public long releases;
    public long inUse;
    long retiredAcquires;
    long retiredReleases;
    long retiredInUse;

    /** Objects that were collected in use while their pool lived on. */
    long lost;

    long retiredLost;

    /** Objects that are piling up, and objects that may be. */
    long piledUp;

    long growing;
  }

  Pool(int id, Origin origin, String type, long objectSize, boolean neverReturned) {
    this.id = id;
    this.origin = origin;
    this.type = Text.plain(type);
    this.objectSize = objectSize;
    this.neverReturned = neverReturned;
    name =
        origin.label
            + '<'
            + noun()
            + '>'
            + (origin.site == null ? "" : " (" + origin.site.place() + ')');
  }

  /** What to call one of its objects. */
  String noun() {
    return Text.simpleName(type);
  }

  SiteTotals site(int site) {
    return sites.computeIfAbsent(site, unused -> new SiteTotals());
  }
}
