@import dev.lifeguard.reports.model.*
@param Page page
@for(PoolChart chart : page.charts)
  !{java.util.List<Timeline.Sample> samples = chart.timeline().samples();}
  <template id="${chart.id()}" data-end="${chart.timeline().millis()}" data-pauses="${chart.pauses().id()}"
    data-times="${Page.column(samples, Timeline.Sample::millis)}"
    data-in-use="${Page.column(samples, Timeline.Sample::inUse)}"
    data-idle="${Page.column(samples, Timeline.Sample::idle)}"
    data-created="${Page.column(samples, Timeline.Sample::created)}"
    data-lost="${chart.hasLost() ? Page.column(samples, Timeline.Sample::lost) : null}"
    data-sweeps="${Page.column(chart.timeline().sweeps(), Timeline.Sweep::millis)}"></template>
@endfor
@for(PoolChart.Pauses pauses : page.pauses.values())
  <template id="${pauses.id()}" data-times="${Page.column(pauses.all(), Timeline.Pause::millis)}" data-nanos="${Page.column(pauses.all(), Timeline.Pause::nanos)}"></template>
@endfor
