"""Door 1, "Look inside": the visitor cranks a letter of their own name through the works."""

from functools import partial

from attn_machine.exhibit import cards
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.text.greeting import broken_off

_inside = partial(Beat, 1, book="door", named=broken_off, lift="induction")

# fmt: off
INSIDE = (
    _inside("inside", Focus.ROUTE, "route", "route", cards.Tube(), mark="crank"),
    _inside("inside_seen", Focus.THREAD, deeper="route", prompt="fixed", mark="next",
            leads_to="lookup"),
)
# fmt: on
