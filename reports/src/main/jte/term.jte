@param Term term
@param String text
<button type="button" class="term" popovertarget="${term.id()}">${text}</button>