@import dev.lifeguard.reports.model.*
@param java.util.List<Report.Accepted> accepted
@if(!accepted.isEmpty())
  <details id="accepted" class="card">
  <summary>${Formats.count(accepted.size(), "finding")} that the baseline accepts</summary>
  <ul class="notes">
  @for(Report.Accepted entry : accepted)
    !{Finding finding = entry.finding();}
    <li id="${Anchors.of(finding)}" class="${finding.severity().id()}" data-aliases="${Anchors.aliasesOf(finding)}">
    <span class="badge">${finding.kindId()}</span> @template.prose(new Prose(finding.pool()).sentence(finding.summary()))
    @if(finding.site(Place.Role.AT) != null)<p><code>${String.valueOf(finding.site(Place.Role.AT))}</code>, ${finding.howOften()}</p>@endif
    @if(!entry.reason().isEmpty())<p class="soft">Reason: ${entry.reason()}</p>@endif
    </li>
  @endfor
  </ul>
  </details>
@endif
