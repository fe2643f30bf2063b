@param Page page
<section id="findings" class="${page.findings.size() > 1 ? "indexed" : null}" aria-label="Findings">
@if(page.findings.size() > 1)
  <details id="index" class="card" open>
  <summary>${dev.lifeguard.reports.model.Formats.count(page.findings.size(), "finding")}, worst first</summary>
  <input id="finding-filter" class="control needs-script" type="search" placeholder="Filter by kind, class or file" aria-label="Filter findings">
  <ol>
  @for(FindingCard card : page.findings)
    <li class="${card.finding().severity().id()}"><a href="#${card.id()}"><span class="badge">${card.finding().kindId()}</span> <code>${card.shortPlace()}</code></a></li>
  @endfor
  </ol>
  <p id="no-finding" class="soft" hidden>No finding has those words.</p>
  </details>
@endif
<div>
@for(FindingCard card : page.findings)
  @template.finding(page, card)
@endfor
</div>
</section>
