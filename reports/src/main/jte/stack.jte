@import dev.lifeguard.reports.model.*
@param String title
@param Stack stack
@if(!stack.frames().isEmpty())
  <details class="stack">
  <summary>${title}</summary>
  <div class="frames">
  @for(Stack.Stretch stretch : stack.stretches())
    @if(stretch.game())
      @for(String frame : stretch.frames())<div>${frame}</div>@endfor
    @else
      <details>
      <summary>${Formats.count(stretch.frames().size(), "library frame")}</summary>
      @for(String frame : stretch.frames())<div>${frame}</div>@endfor
      </details>
    @endif
  @endfor
  </div>
  </details>
@endif
