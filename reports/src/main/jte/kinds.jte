@param Page.PoolCard card
@for(var kind : card.kinds().entrySet())<span class="badge ${kind.getValue().word()}">${kind.getKey()}</span> @endfor
