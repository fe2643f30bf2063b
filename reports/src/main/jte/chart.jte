@import dev.lifeguard.reports.model.*
@param Page page
@param PoolChart chart
@param String whichRun
!{Timeline timeline = chart.timeline();}
<figure class="chart needs-script">
<div class="plot" tabindex="0" role="group" data-history="${chart.id()}" aria-label="Chart of objects over time. The arrow keys step through its figures."></div>
<figcaption>
  @for(Timeline.FirstSeen seen : timeline.findings())
    <span class="key of-finding ${seen.severity().id()}" data-time="${seen.millis()}" data-severity="${seen.severity().id()}" data-label="${PoolChart.isDetectedLate(seen) ? "detected" : "first seen"}">${PoolChart.caption(seen)}</span>
  @endfor
  @if(!timeline.sweeps().isEmpty())<span class="key of-sweep">@template.term(Term.SWEEP, "sweep")</span>@endif
  @if(!timeline.pauses().isEmpty())
    <span class="key of-pause">@template.term(Term.COLLECTION, "GC pause"), up to ${chart.longestPause()}</span>
  @endif
  @if(chart.hasLost())<span>@template.term(Term.LOST, "Lost") rises when a loss is proved, not when it happens.</span>@endif
  @if(timeline.samples().size() < 3)<span>Too few figures to show a trend.</span>@endif
  @if(page.merged())<span class="run">${whichRun}: ${chart.pauses().source()}</span>@endif
</figcaption>
</figure>
