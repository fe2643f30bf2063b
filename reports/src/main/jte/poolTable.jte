@import dev.lifeguard.reports.model.*
@param Page page
!{String sum = page.merged() ? "sum" : "";}
!{String atEnd = page.merged() ? "sum, at end" : "at end";}
<div class="heading">
  <h2>Pools</h2>
  <input id="pool-filter" class="control needs-script" type="search" placeholder="Filter by name" aria-label="Filter pools by name">
</div>
<p class="soft legend">
  An @template.term(Term.ACQUIRE, "acquire") takes an object from its pool, and a @template.term(Term.RELEASE, "release") gives it back.
  In between it is @template.term(Term.IN_USE, "in use"), and otherwise @template.term(Term.IDLE, "idle").
  See also @template.term(Term.CREATED, "created"), @template.term(Term.PEAK, "peak") and @template.term(Term.REUSE_RATE, "reuse rate").
  @if(page.merged())
    A sum is over all runs, so it can exceed the peak, which is that of one run.
  @endif
</p>
<div class="card scroller">
<table id="pool-table">
<thead><tr>
  <th scope="col"><button type="button">Pool</button></th>
  <th scope="col" class="words"><button type="button">Findings</button></th>
  <th scope="col" aria-sort="descending"><button type="button">Acquires</button><small>${sum}</small></th>
  <th scope="col"><button type="button">Releases</button><small>${sum}</small></th>
  <th scope="col"><button type="button">Created</button><small>${sum}</small></th>
  <th scope="col"><button type="button">In use</button><small>${atEnd}</small></th>
  <th scope="col"><button type="button">Peak</button><small>${page.merged() ? "highest run" : ""}</small></th>
  <th scope="col"><button type="button">Idle</button><small>${atEnd}</small></th>
  <th scope="col"><button type="button">Reuse rate</button></th>
  <th scope="col"><button type="button">Garbage saved</button><small>${sum}</small></th>
</tr></thead>
<tbody>
@for(PoolCard card : page.pools)
  !{Counts counts = card.pool().counts();}
  <tr>
  <th scope="row"><a href="#${card.id()}"><code>${card.pool().name()}</code></a></th>
  <td class="words" data-value="${card.urgency()}">@template.kinds(card)</td>
  @template.count(value = counts.acquires())
  @template.count(value = counts.releases())
  @template.count(value = counts.created())
  @template.count(value = counts.inUse())
  @template.count(value = counts.peakInUse())
  @template.count(value = counts.idle(), bound = card.pool().facts().discardsExact() ? "" : "≤ ")
  <td data-value="${counts.reuseRate()}">${card.pool().facts().resource() ? "-" : Formats.percent(counts.reuseRate())}</td>
  <td data-value="${card.pool().garbageSaved()}">${card.pool().savedInWords()}</td>
  </tr>
@endfor
</tbody>
</table>
</div>
<p id="no-match" class="soft" hidden>No pool has that in its name.</p>
