@param dev.lifeguard.reports.model.Place place
@param Excerpt excerpt
@param boolean background
<div class="site${background ? " background" : ""}">
<p><span class="label">${place.label()}</span> <code>${place.where()}</code></p>
@if(excerpt.problem() != null)
  <p class="soft">${excerpt.problem()}</p>
@elseif(!excerpt.lines().isEmpty())
  <div class="source"><p>${excerpt.path()}</p><code>
  @for(int i = 0; i < excerpt.lines().size(); i++)
    !{int line = excerpt.firstLine() + i;}
    @if(line == place.site().line())
      <mark data-line="${line}">${excerpt.lines().get(i)}</mark>
    @else
      <span data-line="${line}">${excerpt.lines().get(i)}</span>
    @endif
  @endfor
  </code></div>
@endif
</div>
