package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.ledger.objects.CountedState;
import dev.lifeguard.agent.text.Text;
import java.lang.StackWalker.StackFrame;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the findings for objects that are released or used when their reference count is zero. */
final class ReferenceJudge {
  private final Findings findings;
  private final EvidenceCollector evidence;

  ReferenceJudge(Findings findings, EvidenceCollector evidence) {
    this.findings = findings;
    this.evidence = evidence;
  }

  void releasedTooOften(ReportedPool pool, CountedState state, int site) {
    Site caller = site != 0 ? evidence.sites.get(site) : directCaller(pool);
    boolean byLibrary = caller == null || caller.library();
    Site at = byLibrary ? nearestLine(pool, state, caller) : caller;
    Finding finding = begin(FindingKind.DOUBLE_RELEASE, pool, at, state);
    if (finding == null) {
      return;
    }
    finding.summary = Text.one(pool.noun()) + " was released more often than it was retained";
    finding.effect =
        "Had it been reused in between, this release would have freed it under its new owner.";
    finding.remedy =
        "Release each reference once. Code that takes a reference over, such as a write to a"
            + " channel, releases it too: retain it first if you keep it or pass it on again.";
    boolean after = byLibrary && !Objects.equals(at, caller);
    finding.at = new Line(after ? "released again after" : "released again at", at);
    finding.otherAt = after && caller != null ? new Line("released again by", caller) : null;
    // A release of several references at once can be too many while the object is still in use.
    finding.releasedAt = state.inUse() ? null : lastRelease("first released", state);
    findings.addObserved(finding, false);
  }

  /** A library that is given such an object also releases it, and that is the finding. */
  void usedWithoutReference(ReportedPool pool, CountedState state, int site) {
    Site at = site != 0 ? evidence.sites.get(site) : directCaller(pool);
    Finding finding =
        at == null || at.library() ? null : begin(FindingKind.USE_AFTER_RELEASE, pool, at, state);
    if (finding == null) {
      return;
    }
    finding.summary = Text.one(pool.noun()) + " was used after its last reference was released";
    finding.effect = "Had it been reused in between, this would have reached its new owner's data.";
    finding.remedy = "Retain it for as long as you use it, and release it afterwards.";
    finding.at = new Line("used at", at);
    finding.releasedAt = lastRelease("released", state);
    findings.addObserved(finding, false);
  }

  /** Returns null if the finding is known already. */
  private @Nullable Finding begin(
      FindingKind kind, ReportedPool pool, @Nullable Site at, CountedState state) {
    String id = Finding.idOf(kind, pool, Finding.keyOf(at));
    if (findings.repeat(id, kind.severity) != null) {
      return null;
    }
    Finding finding = new Finding(kind, id, pool);
    finding.acquiredAt = new Line("acquired at", evidence.sites.get(state.acquiredAt));
    finding.acquireStack = evidence.acquireStack(state.acquiredAt);
    evidence.addCall(finding);
    return finding;
  }

  private Line lastRelease(String label, CountedState state) {
    Site site = evidence.sites.get(state.releasedAt);
    boolean after = state.releasedByLibrary && site != null && !site.library();
    return new Line(label + (after ? " after" : " at"), site);
  }

  /** The game's line that last passed the object on, or else one that is on the stack. */
  private @Nullable Site nearestLine(ReportedPool pool, CountedState state, @Nullable Site caller) {
    int site =
        state.passedAt != 0
            ? state.passedAt
            : evidence.stack.siteOf(evidence.stack.caller(pool.creationSite.registered.type.id));
    return site != 0 ? evidence.sites.get(site) : caller;
  }

  /** The innermost frame that is not the object's own code, or a library's helper for releasing. */
  private @Nullable Site directCaller(ReportedPool pool) {
    String ownPackage = pool.type.substring(0, pool.type.lastIndexOf('.') + 1);
    String ownClass = pool.creationSite.registered.description.poolClass();
    StackFrame caller =
        StackReader.<@Nullable StackFrame>walk(
            frames -> {
              while (frames.hasNext()) {
                StackFrame frame = frames.next();
                boolean passesOn =
                    evidence.stack.isGame(frame)
                        ? frame.getClassName().equals(ownClass)
                        : StackReader.isJdk(frame.getDeclaringClass())
                            || frame.getClassName().startsWith(ownPackage)
                            || frame.getMethodName().endsWith("elease");
                if (!passesOn) {
                  return frame;
                }
              }
              return null;
            });
    return evidence.sites.get(evidence.stack.siteOf(caller));
  }
}
