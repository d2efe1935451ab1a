"""Door 4, "Beat it": five rounds of guessing the next letter against the machine."""

from functools import partial

from attn_machine.exhibit.game.rounds import ROUNDS, Kind
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.tour.beat import Beat, Feature, Typing

_game = partial(Beat, 4, book="door", lift="induction", typing=Typing.PICK, deeper="chances")

# fmt: off
GAME = (
    *(_game(f"game_{kind}", Focus.THREAD, round=number, prompt="playing", mark="tiles")
      for number, kind in enumerate(Kind, start=1)),
    _game("game_over", Focus.FACE, round=ROUNDS, prompt="game_over", mark="next",
          features=Feature.TALLY, leads_to="gibberish"),
)
# fmt: on
