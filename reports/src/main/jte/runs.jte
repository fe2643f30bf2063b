@import dev.lifeguard.reports.model.*
@param Page page
<section id="runs">
<h2>${page.merged() ? "Runs" : "Run"}</h2>
<div class="card scroller">
<table>
<thead><tr>
  @for(String heading : java.util.List.of("Recording", "Started (UTC)", "Length", "Level", "Java", "Agent", "Figures"))
    <th scope="col">${heading}</th>
  @endfor
</tr></thead>
<tbody>
@for(Run run : page.report.runs())
  <tr>
  <th scope="row">${run.source()}</th>
  <td>${run.started().truncatedTo(java.time.temporal.ChronoUnit.SECONDS).toString().replace('T', ' ').replace("Z", "")}</td>
  <td>${Formats.duration(run.duration().toMillis())}</td>
  <td>${run.level()}${run.quarantine() ? ", quarantine" : ""}</td>
  <td>${run.javaVersion()}</td>
  <td>${run.agentVersion()}</td>
  <td>${run.partial() ? "partial" : run.cutShort() ? "cut short" : "final"}</td>
  </tr>
@endfor
</tbody>
</table>
</div>
</section>
