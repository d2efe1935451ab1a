"""Door 3, "Teach it": the visitor puts their name into the weights, by gradient descent."""

from functools import partial

from attn_machine.exhibit import cards
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.tour.beat import Beat, Feature
from attn_machine.text.greeting import FRIEND

OPENING = "alice "

_door = partial(Beat, 3, book="door", prompt="teaching")
_teaching = partial(_door, focus=Focus.TEACHING, deeper="descent", text=FRIEND)

# fmt: off
TEACHING = (
    _teaching("teach", finding="taught", card=cards.Weight(), mark="crank"),
    _teaching("teach_rate", finding="rate", card=cards.Weight(), features=Feature.RATE_DIAL,
              mark="rate"),
    _door("teach_drum", Focus.PRACTICE, "practice", "loss", cards.Chart(), OPENING,
          moment="first", plays=True, mark="drum"),
    _door("taught", Focus.PRACTICE, deeper="loss", text=OPENING, prompt="fixed",
          mark="next", leads_to="descent"),
)
# fmt: on
