@import dev.lifeguard.reports.model.*
@param Page page
!{Report report = page.report;}
!{Verdict verdict = report.verdict();}
!{java.util.List<String> caveats = report.caveats();}
!{Prose prose = new Prose();}
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<title>Lifeguard: ${verdict.headline()}</title>
<style>$unsafe{Assets.styles()}</style>
</head>
<body>
<header class="top"><div>
  <span class="brand">
    <svg width="24" height="24" viewBox="0 0 24 24" fill="none" stroke-width="5" aria-hidden="true">
      <circle cx="12" cy="12" r="8.5" stroke="#d9e1ec"/>
      <circle cx="12" cy="12" r="8.5" stroke="#ec4b34" pathLength="8" stroke-dasharray="1" stroke-dashoffset="-.5"/>
    </svg>
    <span>Lifeguard</span>
  </span>
  <nav aria-label="Sections">
    @if(!page.findings.isEmpty())<a href="#findings">Findings</a>@endif
    <a href="#performance">Frames</a>
    @if(!caveats.isEmpty())<a href="#unchecked">Not checked</a>@endif
    @if(!page.pools.isEmpty())<a href="#pools">Pools</a>@endif
    <a href="#runs">${page.merged() ? "Runs" : "Run"}</a>
  </nav>
  <button id="theme" class="control needs-script" type="button">Dark</button>
</div></header>
<main>
<section class="verdict ${page.tone()}">
  <h1>${verdict.headline()}</h1>
  <p>@if(page.pools.isEmpty())@template.prose(prose.of(verdict.detail()))@else${verdict.detail()}@endif</p>
  @template.stutter(page)
  <p id="gone" hidden><strong>The finding that this link names is not in this report.</strong></p>
</section>
@if(!page.findings.isEmpty())
  @template.findings(page)
@endif
@template.accepted(report.accepted())
@template.performance(page)
@if(!caveats.isEmpty())
  <section id="unchecked">
  <h2>Not checked</h2>
  <ul class="card notes">
  @for(String caveat : caveats)
    <li>@template.prose(prose.of(caveat))</li>
  @endfor
  </ul>
  </section>
@endif
@if(!page.pools.isEmpty())
  <section id="pools">
  @template.poolTable(page)
  <div id="pool-list">
  @for(PoolCard card : page.pools)
    @template.pool(page, card)
  @endfor
  </div>
  </section>
@endif
@template.runs(page)
</main>
<footer>
  @if(!page.sources.given() && !page.findings.isEmpty())
    <p>To see the source at each line, make this page with <code>--source FOLDER</code>.</p>
  @endif
  @if(!page.pools.isEmpty() || report.performance().measured())
    <p class="needs-script">In a chart, drag to zoom, double-click to zoom out, and click a name to hide its line. From the keyboard, use the arrow keys, Home, End, and 1 to 4.</p>
  @endif
  <p>Click a word with a dotted line to see what it means. This file is complete in itself and loads nothing.</p>
</footer>
@for(Term term : Term.values())
  <p id="${term.id()}" class="meaning" popover><b>${term.title()}</b> <span>${term.meaning}</span></p>
@endfor
@template.history(page)
<script>$unsafe{Assets.scripts()}</script>
</body>
</html>
