@param PoolCard card
@for(var kind : card.kinds().entrySet())<span class="badge ${kind.getValue().id()}">${kind.getKey()}</span> @endfor
