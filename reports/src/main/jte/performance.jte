@import dev.lifeguard.reports.model.*
@import dev.lifeguard.reports.model.PerformanceTimeline.LongFrame
@import dev.lifeguard.reports.model.PerformanceTimeline.Point
@import dev.lifeguard.reports.performance.*
@import java.util.List
@param Page page
!{PerformanceSummary summary = new PerformanceSummary(page.report);}
!{PerformanceTimeline timeline = page.report.performance().timeline();}
!{List<GarbageRemedy> lines = GarbageRemedy.top(page.report);}
!{List<PoolWorth> pools = PoolWorth.ranked(page.report);}
!{Prose prose = new Prose();}
<section id="performance">
<h2>Frames and garbage</h2>
<div class="card padded">
<dl class="summary">
  <div><dt>Frames</dt><dd>@template.prose(prose.of(summary.frames()))</dd></div>
  <div><dt>@template.term(Term.COLLECTION, "Collections")</dt><dd>@template.prose(prose.of(summary.collections()))</dd></div>
  <div><dt>@template.term(Term.GARBAGE, "Garbage")</dt><dd>@template.prose(prose.of(summary.garbage()))</dd></div>
</dl>
@if(timeline.points().size() > 2)
  <figure class="chart needs-script">
  <div id="timeline" class="plot" tabindex="0" role="group" aria-label="Chart of frame times, collections and the heap over time. The arrow keys step through its figures."
    data-times="${Page.column(timeline.points(), Point::millis)}"
    data-mean="${Page.column(timeline.points(), Point::meanFrame)}"
    data-longest="${Page.column(timeline.points(), Point::longestFrame)}"
    data-heap="${Page.column(timeline.points(), Point::heapUsed)}"
    data-pause-times="${Page.column(timeline.pauses(), Timeline.Pause::millis)}"
    data-pause-nanos="${Page.column(timeline.pauses(), Timeline.Pause::nanos)}"
    data-own-times="${Page.column(timeline.ownPauses(), Timeline.Pause::millis)}"
    data-own-nanos="${Page.column(timeline.ownPauses(), Timeline.Pause::nanos)}"></div>
  <figcaption>
    @if(!timeline.pauses().isEmpty())<span class="key of-collection">collection, as tall as its pause</span>@endif
    @if(!timeline.ownPauses().isEmpty())<span class="key of-pause">Lifeguard's own collection</span>@endif
    @if(page.merged())<span>The run with the most long frames: ${timeline.source()}</span>@endif
  </figcaption>
  </figure>
@endif
@if(!timeline.longFrames().isEmpty())
  <details class="stack"><summary>The longest frames</summary>
  <div class="scroller"><table class="sites">
  <thead><tr><th scope="col">At</th><th scope="col">Frame</th><th scope="col">Collector's pause</th><th scope="col">Cause</th></tr></thead>
  <tbody>
  @for(LongFrame frame : timeline.longFrames().subList(0, Math.min(20, timeline.longFrames().size())))
    <tr><th scope="row">${Formats.duration(frame.millis())}</th><td>${Formats.millis(frame.nanos())}</td><td>${Formats.millis(frame.pause())}</td><td>${frame.cause()}</td></tr>
  @endfor
  </tbody>
  </table></div>
  </details>
@endif
</div>
@if(!lines.isEmpty())
  <h2>Lines that make the most garbage</h2>
@endif
@for(GarbageRemedy remedy : lines)
  !{Site site = remedy.line().site();}
  !{Prose words = new Prose(Formats.sourceName(remedy.line().allocation().type()));}
  <article class="card padded garbage info">
  <h3><span class="badge">${remedy.percent()}</span> @template.prose(words.of(remedy.what())), ${remedy.amount()}</h3>
  <div class="columns">
  <div><div class="remedy"><h4>What to change</h4><p>@template.prose(words.of(remedy.text()))</p></div></div>
  <div class="edit">
  <p>@template.place(new Place(Place.Role.AT, "allocated at", site), words)</p>
  @template.source(page.sources.excerpt(site, Excerpt.Extent.NEIGHBOURS))
  </div>
  </div>
  </article>
@endfor
@if(!pools.isEmpty())
  <h2>What each pool is worth</h2>
  <div class="card padded stacked">
  <p>@template.prose(new Prose().of(summary.savings()))</p>
  <div class="scroller"><table id="worth" class="sites">
  <thead><tr><th scope="col">Pool</th><th scope="col">One object</th><th scope="col">Saved ${PoolWorth.Scale.of(page.report).unit()}</th><th scope="col">Saved in all${page.merged() ? " runs" : ""}</th></tr></thead>
  <tbody>
  @for(PoolWorth worth : pools)
    <tr><th scope="row"><code>${worth.pool().name()}</code></th><td>${Formats.bytes(worth.pool().bytesEach())}</td><td>${worth.rateInWords()}</td><td>${worth.pool().savedInWords()}</td></tr>
  @endfor
  </tbody>
  </table></div>
  @if(!summary.savingNothing().isEmpty())<p>@template.prose(prose.of(summary.savingNothing()))</p>@endif
  @if(!summary.notWorthHaving().isEmpty())<p>@template.prose(prose.of(summary.notWorthHaving()))</p>@endif
  </div>
@endif
</section>
