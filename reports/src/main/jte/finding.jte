@import dev.lifeguard.reports.model.*
@param Page page
@param FindingCard card
!{Finding finding = card.finding();}
!{Finding.Evidence evidence = finding.evidence();}
!{FindingRuns runs = finding.seenIn();}
!{java.util.List<Place> edits = card.story().edits();}
!{Prose prose = card.prose();}
<article id="${card.id()}" class="card finding ${finding.severity().id()}" data-aliases="${Anchors.aliasesOf(finding)}">
<header>
  <p>
    <span class="badge">${finding.severity().id()}: ${finding.kindId()}</span>
    <span>${finding.howOften()}@if(runs.all().size() > 1) in all,@endif@if(page.merged()) in ${runs.share(page.report.runs().size())}@endif</span>
    <a class="link" href="#${card.id()}" title="This link also works in the report of a later run">Link</a>
  </p>
  <h3>@template.prose(prose.sentence(finding.summary()))</h3>
</header>
<div class="remedy">
  <h4>What to change</h4>
  <p>@template.prose(prose.of(finding.remedy()))</p>
  @if(!edits.isEmpty())
    <p class="where">${card.story().action()}: @for(Place edit : edits)${edit.equals(edits.get(0)) ? "" : " or "}@template.site(edit.where())@endfor</p>
  @endif
</div>
<div class="columns">
<div>
  <h4>${card.story().isNumbered() ? "What happened" : "Where"}</h4>
  @template.story(page, card, prose)
</div>
<div class="stacked">
  <div><h4>Why it matters</h4><p>@template.prose(prose.of(finding.effect()))</p></div>
  @if(card.chart() != null)
    @template.chart(page, card.chart(), "This finding's run")
  @endif
  <dl class="facts">
    <div><dt>Pool</dt><dd>@if(card.pool() != null)<a href="#${card.pool().id()}"><code>${finding.pool()}</code></a>@else<code>${finding.pool()}</code>@endif</dd></div>
    @if(evidence.threadName() != null)
      <div><dt>Thread</dt><dd><q>${evidence.threadName()}</q>@if(evidence.otherThreadName() != null), and before it <q>${evidence.otherThreadName()}</q>@endif</dd></div>
    @endif
    @if(page.merged())
      <div><dt>Runs</dt><dd class="runs">
      @for(FindingRuns.InRun run : runs.all())
        <p>${run.source()}: ${finding.howOften(run.count())}</p>
      @endfor
      </dd></div>
      @if(runs.all().size() > 1)<div><dt>Example</dt><dd>The words and lines are from ${runs.example()}.</dd></div>@endif
    @endif
  </dl>
</div>
</div>
@template.stack("Stack of the first occurrence", evidence.stack())
@template.stack("Example stack of the acquire", evidence.acquireStack())
</article>
