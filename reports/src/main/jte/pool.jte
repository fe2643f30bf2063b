@import dev.lifeguard.reports.model.*
@param Page page
@param Page.PoolCard card
!{Pool pool = card.pool();}
!{Counts counts = pool.counts();}
!{PoolFacts facts = pool.facts();}
!{Timeline timeline = pool.timeline();}
!{int shownSites = Math.min(pool.sites().size(), 8);}
<details id="${card.id()}" class="card pool" open="${page.unfolded(card)}">
<summary><h3>${pool.name()}</h3> @template.kinds(card)</summary>
<div>
<p class="soft">
  <code>${pool.type()}</code> in ${facts.instances() > 1 ? Formats.count(facts.instances(), "pool") : "a pool"} (${facts.library()})@if(facts.madeAt() != null), made at <code>${facts.madeAt().toString()}</code>@endif
  @if(page.merged())in ${Formats.shareOfRuns(pool.runs(), page.report.runs().size())}@endif
</p>
<div class="columns">
@template.chart(page, card)
<div class="stacked">
<dl class="figures">
  <div><dt>Reuse rate</dt><dd>${Formats.percent(counts.reuseRate())}</dd></div>
  <div><dt>Garbage saved</dt><dd>${pool.savedInWords()}</dd></div>
  <div><dt>Idle memory</dt><dd>${facts.discardsExact() ? "" : "≤ "}${Formats.bytes(pool.idleBytes())}</dd></div>
  <div><dt>Cap</dt><dd>${facts.max() < 0 ? "none known" : Formats.number(facts.max())}</dd></div>
  <div><dt>Suggested cap</dt><dd>${Formats.number(pool.suggestedMax())}</dd></div>
  <div><dt>Discarded</dt><dd>${facts.discardsExact() ? "" : "≥ "}${Formats.number(counts.discarded())}</dd></div>
  <div><dt>Swept</dt><dd>${Formats.number(counts.swept())}</dd></div>
  <div><dt>Collected while in use</dt><dd>${Formats.number(counts.lost())}</dd></div>
</dl>
@if(card.kinds().getOrDefault(FindingKind.LEAK.id(), Severity.INFO).isFault())
  <p class="soft">The leak distorts these figures. Fix it before you size the pool.</p>
@elseif(pool.savesNothing())
  <p><strong>This pool saves nothing:</strong> it creates about as many objects as it hands out.</p>
@endif
@if(shownSites > 0)
  <div class="scroller"><table class="sites">
  <thead><tr><th scope="col">Busiest sites</th><th scope="col">Acquires</th><th scope="col">Releases</th><th scope="col">In use</th></tr></thead>
  <tbody>
  @for(SiteUse use : pool.sites().subList(0, shownSites))
    <tr><th scope="row"><code>${use.site() == null ? "an unknown line" : use.site().toString()}</code></th><td>${Formats.number(use.acquires())}</td><td>${Formats.number(use.releases())}</td><td>${Formats.number(use.inUse())}</td></tr>
  @endfor
  </tbody>
  </table></div>
  @if(pool.sites().size() > shownSites)
    <p class="soft">and ${Formats.count(pool.sites().size() - shownSites, "quieter site")}</p>
  @endif
@endif
</div>
</div>
</div>
<template id="${card.id()}-history" data-end="${timeline.millis()}" data-pauses="${card.run().id()}-pauses"
  data-times="${Page.column(timeline.samples(), Timeline.Sample::millis)}"
  data-in-use="${Page.column(timeline.samples(), Timeline.Sample::inUse)}"
  data-idle="${Page.column(timeline.samples(), Timeline.Sample::idle)}"
  data-created="${Page.column(timeline.samples(), Timeline.Sample::created)}"
  data-sweeps="${Page.column(timeline.sweeps(), Timeline.Sweep::millis)}"></template>
</details>
