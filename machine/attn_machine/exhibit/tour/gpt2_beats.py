"""GPT-2's own tour, of the circuits that have been published for it.

The chatbot's door teaches the rest. Stored lessons and flags name beats by number, so those of the
longer tour keep their places, and "Next" passes them by.
"""

from functools import partial

from attn_machine.exhibit import cards
from attn_machine.exhibit.measuring.measurements import Measures
from attn_machine.exhibit.scene import Drawer, Focus, Lamps
from attn_machine.exhibit.sentences import COPYING, DRINK, PIECES, STORY, TOWER, Sentence
from attn_machine.exhibit.tour.beat import Beat, Feature, Typing

_gpt2 = partial(Beat, book="gpt2", focus=Focus.FACE, fresh=True, aside=False, prompt="onward")
_copying = partial(
    _gpt2, sentence=COPYING, lift="induction", focus=Focus.THREAD, sources=("induction",)
)

# fmt: off
GPT2_BEATS = (
    _gpt2(1, "pieces", finding="pieces", prompt="slot", sentence=PIECES, typing=Typing.SLOT,
          drawer=Drawer.KEYBOARD, mark="keyboard", sources=("gpt2",)),
    _gpt2(2, "same_job", finding="guess", prompt="guessing", sentence=STORY, mark="ghost",
          passed_by=True),
    _gpt2(2, "space", finding="guess", sentence=STORY, features=Feature.SPACE_BUTTON,
          mark="space.toggle", passed_by=True),
    _copying(3, "same_trick", finding="same_trick", prompt="example", card=cards.Beside(),
             mark="next", passed_by=True),
    _copying(3, "lamps", finding="looks", prompt="copiers", lamps=Lamps.INDUCTION, mark="lamps"),
    _copying(4, "control", finding="control", prompt="trial", lamps=Lamps.INDUCTION,
             features=Feature.TRIAL, measures=Measures.COPYING),
    _gpt2(5, "drink", finding="writer", prompt="example", sentence=Sentence(DRINK.about("")),
          lamps=Lamps.WRITES, focus=Focus.THREAD, mark="lamps", sources=("wild",)),
    _gpt2(5, "patch", finding="swapped", prompt="swapping", sentence=Sentence(DRINK.about("")),
          focus=Focus.TWINS, card=cards.Swap(instead=DRINK.example), swaps="John", aside=True,
          lamps=Lamps.WRITES, mark="path", sources=("wild",)),
    _gpt2(6, "tower", finding="tower", sentence=TOWER, mark="next", passed_by=True),
    _gpt2(7, "chatbots", sentence=STORY, card=cards.Chatbots(), mark="differences",
          sources=("gpt2", "gpt3", "llama", "instruct", "rotary"), passed_by=True),
)
# fmt: on
