@import dev.lifeguard.reports.model.*
@param Page page
@param PoolCard card
!{Pool pool = card.pool();}
!{Counts counts = pool.counts();}
!{PoolFacts facts = pool.facts();}
!{String sum = pool.runs() > 1 ? " (sum)" : "";}
!{int shownSites = Math.min(pool.sites().size(), 8);}
<details id="${card.id()}" class="card pool" open="${page.unfolded(card)}">
<summary><h3><code>${pool.name()}</code></h3> @template.kinds(card)</summary>
<div>
<p class="soft">
  <code>${pool.type()}</code> @if(!facts.resource())in ${facts.instances() > 1 ? Formats.count(facts.instances(), "pool") : "a pool"} @endif(${facts.library()})@if(facts.madeAt() != null), made at <code>${facts.madeAt().toString()}</code>@endif
  @if(page.merged())in ${Formats.shareOfRuns(pool.runs(), page.report.runs().size())}@endif
</p>
<div class="columns">
@template.chart(page, card.chart(), pool.runs() > 1 ? "The run with the highest peak" : "Its only run")
<div class="stacked">
<dl class="figures">
  @if(!facts.resource())
    <div><dt>@template.term(Term.REUSE_RATE, "Reuse rate")</dt><dd>${Formats.percent(counts.reuseRate())}</dd></div>
    <div><dt>@template.term(Term.GARBAGE, "Garbage") saved${sum}</dt><dd>${pool.savedInWords()}</dd></div>
    <div><dt>@template.term(Term.IDLE, "Idle") memory${pool.runs() > 1 ? " (mean)" : ""}</dt><dd>${facts.discardsExact() ? "" : "≤ "}${Formats.bytes(pool.idleBytes())}</dd></div>
    <div><dt>@template.term(Term.CAP, "Cap")${pool.runs() > 1 ? " (charted run)" : ""}</dt><dd>${facts.max() < 0 ? "none known" : Formats.number(facts.max())}</dd></div>
    <div><dt>Suggested cap</dt><dd class="suggested">${pool.distortedBy() == null ? Formats.number(pool.suggestedMax()) : "none yet"}</dd></div>
    <div><dt>@template.term(Term.DISCARD, "Discarded")${sum}</dt><dd>${facts.discardsExact() ? "" : "≥ "}${Formats.number(counts.discarded())}</dd></div>
    <div><dt>@template.term(Term.SWEEP, "Swept")${sum}</dt><dd>${Formats.number(counts.swept())}</dd></div>
  @endif
  <div><dt>@template.term(Term.LOST, "Lost")${sum}</dt><dd>${Formats.number(counts.lost())}</dd></div>
  @if(pool.knowsBytesInUse())
    <div><dt>Bytes in use${sum}</dt><dd>${Formats.bytes(counts.bytesInUse())}</dd></div>
  @endif
</dl>
@if(!facts.resource() && facts.instances() > 1)
  <p class="soft">${Pool.SUMS_OF_SEVERAL}</p>
@endif
@if(pool.distortedBy() != null)
  <p class="soft">The ${pool.distortedBy().id()} finding distorts these figures. Fix it before you size the pool.</p>
@elseif(pool.savesNothing())
  <p><strong>This pool saved nothing:</strong> it created about as many objects as it handed out.</p>
@endif
@if(shownSites > 0)
  <div class="scroller"><table class="sites">
  <thead><tr><th scope="col">Busiest lines${sum}</th><th scope="col">@template.term(Term.ACQUIRE, "Acquires")</th><th scope="col">@template.term(Term.RELEASE, "Releases")</th><th scope="col">@template.term(Term.IN_USE, "In use")</th></tr></thead>
  <tbody>
  @for(SiteUse use : pool.sites().subList(0, shownSites))
    <tr><th scope="row"><code>${use.site() == null ? "an unknown line" : use.site().toString()}</code></th><td>${Formats.number(use.acquires())}</td><td>${Formats.number(use.releases())}</td><td>${Formats.number(use.inUse())}</td></tr>
  @endfor
  </tbody>
  </table></div>
  @if(pool.sites().size() > shownSites)
    <p class="soft">and ${Formats.count(pool.sites().size() - shownSites, "quieter line")}</p>
  @endif
@endif
</div>
</div>
</div>
</details>
