@param Excerpt excerpt
@if(excerpt.problem() != null)
  <p class="soft">${excerpt.problem()}</p>
@elseif(!excerpt.lines().isEmpty())
  <div class="source" title="${excerpt.path()}">@if(excerpt.lines().size() > 1)<p>${excerpt.path()}</p>@endif<code>
  @for(int i = 0; i < excerpt.lines().size(); i++)
    !{int line = excerpt.firstLine() + i;}
    @if(line == excerpt.marked())
      <mark data-line="${line}">${excerpt.lines().get(i)}</mark>
    @else
      <span data-line="${line}">${excerpt.lines().get(i)}</span>
    @endif
  @endfor
  </code></div>
@endif
