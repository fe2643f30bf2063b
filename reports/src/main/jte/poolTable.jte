@import dev.lifeguard.reports.model.*
@param Page page
<div class="heading">
  <h2>Pools</h2>
  <input id="pool-filter" class="control needs-script" type="search" placeholder="Filter by name" aria-label="Filter pools by name">
</div>
<div class="card scroller">
<table id="pool-table">
<thead><tr>
  <th scope="col"><button type="button">Pool</button></th>
  <th scope="col" class="words"><button type="button">Findings</button></th>
  <th scope="col" aria-sort="descending"><button type="button">Acquires</button></th>
  @for(String heading : java.util.List.of("Releases", "Created", "In use", "Peak", "Idle", "Reuse", "Garbage saved"))
    <th scope="col"><button type="button">${heading}</button></th>
  @endfor
</tr></thead>
<tbody>
@for(Page.PoolCard card : page.pools)
  !{Counts counts = card.pool().counts();}
  <tr>
  <th scope="row"><a href="#${card.id()}">${card.pool().name()}</a></th>
  <td class="words" data-value="${card.urgency()}">@template.kinds(card)</td>
  @template.count(value = counts.acquires())
  @template.count(value = counts.releases())
  @template.count(value = counts.created())
  @template.count(value = counts.inUse())
  @template.count(value = counts.peakInUse())
  @template.count(value = counts.idle(), bound = card.pool().facts().discardsExact() ? "" : "≤ ")
  <td data-value="${counts.reuseRate()}">${Formats.percent(counts.reuseRate())}</td>
  <td data-value="${card.pool().garbageSaved()}">${card.pool().savedInWords()}</td>
  </tr>
@endfor
</tbody>
</table>
</div>
<p id="no-match" class="soft" hidden>No pool has that in its name.</p>
