"""The eight experiments."""

from functools import partial

from attn_machine.exhibit import cards
from attn_machine.exhibit.scene import Drawer, Focus
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.text.alphabet import GIBBERISH_EXAMPLE

OWN_WORD = 5

_experiment = partial(Beat, book="experiment", focus=Focus.THREAD, text=GIBBERISH_EXAMPLE)
_on_own_word = partial(
    _experiment,
    OWN_WORD,
    own_word=True,
    aside=False,
    covered=True,
    drawer=Drawer.KEYBOARD,
    mark="keyboard",
)

# fmt: off
EXPERIMENTS = (
    _experiment(1, "move_thread", finding="aimed", card=cards.Aim(), lift="induction",
                mark="aim card"),
    _experiment(1, "move_note", finding="aimed_note", card=cards.Aim(), lift="previous",
                mark="aim card"),
    _experiment(2, "receipt", deeper="receipt", card=cards.Receipt(sizes_beads=True), focus=Focus.RECEIPT, lift="induction",
                mark="line.L1H1"),
    _experiment(3, "lens", deeper="lens", card=cards.Lens(), focus=Focus.LENS, text=GIBBERISH_EXAMPLE[:12],
                mark="read-out"),
    _experiment(4, "neuron", deeper="neuron", card=cards.Neuron(), focus=Focus.MLP,
                text="the queen. the qu", open_mlp=True, mark="neuron card.on"),
    _on_own_word("own_word", finding="own_word", card=cards.Word()),
    _on_own_word("rivals", finding="rivals", card=cards.Rivals(), lift="induction", plays=True),
    _experiment(6, "grow", finding="grown", card=cards.Grow(), lift="induction",
                mark="grow.drills", aside=False, in_kiosk=False),
    _experiment(7, "notebook", card=cards.Notebook(), mark="notebook.copy",
                aside=False, in_kiosk=False),
    _experiment(8, "pair", deeper="patch", focus=Focus.TWINS, card=cards.Pair(), mark="becomes"),
    _experiment(8, "carry", deeper="patch", focus=Focus.TWINS, card=cards.Carry(), mark="carry card"),
    _experiment(8, "crossing", deeper="patch", focus=Focus.TWINS, card=cards.Crossing(), mark="crossing card"),
)
# fmt: on
