@import dev.lifeguard.reports.model.*
@param Page page
@param Page.FindingCard card
!{Finding finding = card.finding();}
!{Finding.Evidence evidence = finding.evidence();}
<article id="${card.id()}" class="card finding ${finding.severity().id()}">
<header>
  <p>
    <span class="badge">${finding.severity().id()}: ${finding.kindId()}</span>
    @if(card.pool() != null)<a href="#${card.pool().id()}">${finding.pool()}</a>@else<span>${finding.pool()}</span>@endif
    <span>${finding.howOften()}</span>
    @if(page.merged())<span>in ${finding.seenIn().share(page.report.runs().size())}</span>@endif
    @if(evidence.threadName() != null)<span>thread <q>${evidence.threadName()}</q></span>@endif
    @if(evidence.otherThreadName() != null)<span>other thread <q>${evidence.otherThreadName()}</q></span>@endif
  </p>
  <h3>${finding.summary()}</h3>
</header>
<div class="columns">
<div class="stacked">
  @for(Place place : finding.places())
    @template.place(place, page.sources.excerpt(place.site()), card.isBackground(place))
  @endfor
  @if(evidence.field() != null)
    <p>
      <span class="label">field</span> <code>${evidence.field()}</code>
      @if(evidence.staleValue() != null)<span class="label">held</span> <code>${evidence.staleValue()}</code>@endif
      @if(evidence.freshValue() != null)<span class="label">where a fresh object has</span> <code>${evidence.freshValue()}</code>@endif
    </p>
  @endif
  @if(evidence.bytes() > 0 && finding.kind() != FindingKind.LEAK)
    <p><span class="label">keeps alive</span> ${Formats.bytes(evidence.bytes())}</p>
  @endif
  @if(!evidence.heldBy().isEmpty())
    <p><span class="label">held by</span> <code>${evidence.heldByPath()}</code></p>
  @endif
  @if(card.charted())
    @template.effect(finding)
  @endif
</div>
<div class="stacked">
  @if(card.charted())
    @template.chart(page, card.pool())
  @else
    @template.effect(finding)
  @endif
  <div class="remedy"><h4>What to change</h4><p>${finding.remedy()}</p></div>
</div>
</div>
@template.stack("Stack of the first occurrence", evidence.stack())
@template.stack("Example stack of the acquire", evidence.acquireStack())
</article>
