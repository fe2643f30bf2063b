@import dev.lifeguard.reports.performance.*
@param Page page
!{java.util.List<GarbageRemedy> lines = GarbageRemedy.top(page.report);}
@if(!page.stutter.isEmpty())
  <p class="stutter"><a href="#performance">${page.stutter}</a></p>
  <%-- A fault's cure comes first. --%>
  @if(!lines.isEmpty() && !page.hasFaults())
    !{GarbageRemedy largest = lines.get(0);}
    <div class="remedy">
    <h4>What to change first</h4>
    <p>@template.prose(new Prose().of(largest.text()))</p>
    <p class="where">This line makes ${largest.percent()} of the garbage: <code>${String.valueOf(largest.line().site())}</code></p>
    </div>
  @endif
@endif
