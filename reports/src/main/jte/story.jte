@import dev.lifeguard.reports.model.*
@param Page page
@param FindingCard card
@param Prose prose
!{Story story = card.story();}
!{Finding.Evidence evidence = card.finding().evidence();}
<ol class="story${story.isNumbered() ? "" : " single"}">
@for(Place step : story.steps())
  !{boolean edit = story.edits().contains(step);}
  !{boolean reset = step.role() == Place.Role.RESET_AT;}
  <li class="${edit ? "edit" : null}">
  <p>@template.place(step, prose) @if(edit)<strong class="badge">${story.action()}</strong>@endif</p>
  @if(step.role() == Place.Role.AT && story.caller() != null)
    <p class="soft">@template.place(story.caller(), prose)</p>
  @endif
  @if(reset && evidence.field() != null)
    <p class="soft">It leaves <code>${evidence.field()}</code> as it is.</p>
  @elseif(step.role() == Place.Role.AT && evidence.staleValue() != null)
    <p class="soft">It got <code>${evidence.staleValue()}</code>, where a fresh object has <code>${evidence.freshValue()}</code>.</p>
  @endif
  @template.source(page.sources.excerpt(step.site(), reset ? Excerpt.Extent.METHOD : edit ? Excerpt.Extent.NEIGHBOURS : Excerpt.Extent.LINE))
  </li>
@endfor
@if(story.ending() != null)
  <li>
  <p>@template.prose(prose.of(story.ending()))</p>
  @if(!evidence.heldBy().isEmpty())
    <p class="soft">Held by <code>${evidence.heldByPath()}</code></p>
  @endif
  </li>
@endif
</ol>
@for(Place aside : story.asides())
  <div class="aside">
  <p>@template.place(aside, prose)</p>
  @template.source(page.sources.excerpt(aside.site(), Excerpt.Extent.LINE))
  </div>
@endfor
