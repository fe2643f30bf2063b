@param dev.lifeguard.reports.model.Place place
@param Prose prose
@template.prose(prose.sentence(place.label())) @if(place.site() == null)${place.where()}@else@template.site(place.where())@endif