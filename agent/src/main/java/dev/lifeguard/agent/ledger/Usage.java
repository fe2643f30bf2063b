package dev.lifeguard.agent.ledger;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.annotation.DontInline;

/**
 * How many of an account's objects are in use, and the peak, with no counter that threads share.
 *
 * <p>The current peak is dealt out to the threads as allowances. While each stays within its own,
 * the total cannot be a new peak, so only a thread that goes over has to look at the others.
 */
final class Usage {
  /** Going over costs a look at each listed share, so the list must stay short. */
  private static final int MAX_LISTED = 16;

  /** Each window is a quarter longer than all before it, so four span over half of the acquires. */
  private static final int WINDOWS = 5;

  private final List<Share> shares = new ArrayList<>(1);
  private final long[] windowPeaks = new long[WINDOWS];
  private long settled;
  private long peak;

  synchronized Share shareOf(Lane lane) {
    for (int i = 0; i < shares.size(); i++) {
      if (shares.get(i).lane == lane) {
        return shares.get(i);
      }
    }
    Share share = new Share(lane, this, shares.size() < MAX_LISTED);
    if (share.listed) {
      shares.add(share);
    }
    return share;
  }

  /** Acquires are read before releases, so a total read during changes is never too high. */
  synchronized long inUse() {
    long total = settled;
    for (int i = 0; i < shares.size(); i++) {
      total += shares.get(i).taken;
    }
    VarHandle.loadLoadFence();
    for (int i = 0; i < shares.size(); i++) {
      total -= shares.get(i).returned;
    }
    return total;
  }

  synchronized long peak() {
    return peak;
  }

  synchronized long recentPeak() {
    long most = 0;
    for (long windowPeak : windowPeaks) {
      most = Math.max(most, windowPeak);
    }
    return most;
  }

  @DontInline
  synchronized void exceeded(Share share) {
    if (!share.listed) {
      settle(share);
    }
    windowPeaks[0] = Math.max(windowPeaks[0], inUse());
    peak = Math.max(peak, windowPeaks[0]);
    if (share.listed) {
      share.allowance = share.out();
    }
    long spare = windowPeaks[0] - settled;
    for (int i = 0; i < shares.size(); i++) {
      spare -= shares.get(i).allowance;
    }
    // Takes half of what another has unused, so that two threads do not keep taking it back.
    for (int i = 0; i < shares.size() && spare < 0; i++) {
      Share other = shares.get(i);
      long unused = Math.max(0, other.allowance - other.out());
      long taken = Math.min(unused, Math.max(-spare, unused / 2));
      other.allowance -= taken;
      spare += taken;
    }
    if (share.listed) {
      share.allowance += Math.max(0, spare);
    }
  }

  /** Moves a share's count into the total. Only its own thread may, or anyone once it has ended. */
  synchronized void settle(Share share) {
    settled += share.out();
    share.taken = 0;
    share.returned = 0;
  }

  /** An object came back some other way than through a tally of this account. */
  synchronized void returnedElsewhere() {
    settled--;
  }

  synchronized void startWindow() {
    System.arraycopy(windowPeaks, 0, windowPeaks, 1, WINDOWS - 1);
    windowPeaks[0] = inUse();
    for (int i = 0; i < shares.size(); i++) {
      shares.get(i).allowance = shares.get(i).out();
    }
  }

  synchronized void retireEndedThreads() {
    for (int i = shares.size() - 1; i >= 0; i--) {
      if (shares.get(i).lane.threadEnded()) {
        settle(shares.remove(i));
      }
    }
  }
}
