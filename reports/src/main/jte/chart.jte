@import dev.lifeguard.reports.model.*
@param Page page
@param Page.PoolCard card
!{Timeline timeline = card.pool().timeline();}
<figure class="chart needs-script">
<div class="plot" tabindex="0" role="group" data-history="${card.id()}-history" aria-label="Chart of objects over time. The arrow keys step through its figures."></div>
<figcaption>
  @for(Timeline.FirstSeen seen : timeline.findings())
    <span class="key of-finding ${seen.severity().id()}" data-time="${seen.millis()}" data-severity="${seen.severity().id()}">${seen.kindId()} at ${Formats.duration(seen.millis())}</span>
  @endfor
  @if(!timeline.sweeps().isEmpty())<span class="key of-sweep">sweep</span>@endif
  @if(!timeline.pauses().isEmpty())
    <span class="key of-pause">GC pause, up to ${Formats.duration(timeline.pauses().stream().mapToLong(pause -> (pause.nanos() + 999_999) / 1_000_000).max().orElse(0))}</span>
  @endif
  @if(timeline.samples().size() < 3)<span>Too few figures to show a trend.</span>@endif
  @if(card.pool().runs() > 1)<span>The run with the highest peak: ${card.run().source()}</span>@elseif(page.merged())<span>From ${card.run().source()}</span>@endif
</figcaption>
</figure>
