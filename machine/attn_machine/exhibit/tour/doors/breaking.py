"""Door 2, "Break it": the visitor pulls heads out until the machine forgets their name."""

from functools import partial

from attn_machine.exhibit.measuring.measurements import Measures
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.tour.beat import Beat, Feature
from attn_machine.text.greeting import broken_off

_breaking = partial(
    Beat, 2, book="door", focus=Focus.PULLING, deeper="gauge", named=broken_off,
    lift="induction", measures=Measures.GAUGES,
)  # fmt: skip

# fmt: off
BREAKING = (
    _breaking("break", finding="pulling", mark="handle.{fetcher}",
              prompt="breaking", features=Feature.GOALS),
    _breaking("broken", prompt="fixed", mark="next", carries_on=True, leads_to="gauge"),
)
# fmt: on
