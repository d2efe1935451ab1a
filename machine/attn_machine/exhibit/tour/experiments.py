"""The eight experiments. The menu, and not their walk, leads to the two that leave the exhibit."""

from functools import partial

from attn_machine.exhibit import cards
from attn_machine.exhibit.measuring.measurements import Measures
from attn_machine.exhibit.scene import Drawer, Focus
from attn_machine.exhibit.tour.beat import Beat, Feature
from attn_machine.text.alphabet import GIBBERISH_EXAMPLE, QUEEN_EXAMPLE
from attn_machine.text.greeting import broken_off

OWN_WORD = 5

_experiment = partial(Beat, book="experiment", focus=Focus.THREAD, text=GIBBERISH_EXAMPLE)
_on_name = partial(_experiment, named=broken_off)
_on_own_word = partial(
    _experiment,
    OWN_WORD,
    own_word=True,
    aside=False,
    covered=True,
    drawer=Drawer.KEYBOARD,
    mark="keyboard",
)
_in_menu = partial(_experiment, passed_by=True, aside=False, in_kiosk=False)
_patching = partial(_on_name, 8, focus=Focus.TWINS, deeper="patch", card=cards.Crossing())
_steering = partial(_on_name, 1, features=Feature.HANDLE | Feature.STEERING, mark="handle")

# fmt: off
EXPERIMENTS = (
    _steering("move_thread", finding="aimed", lift="induction"),
    _steering("move_note", finding="aimed_note", lift="previous"),
    _on_name(2, "receipt", focus=Focus.RECEIPT, finding="brought", deeper="receipt",
             card=cards.Receipt(sizes_beads=True), lift="induction", mark="handles"),
    _on_name(3, "lens", focus=Focus.LENS, finding="lens", deeper="lens",
             text=GIBBERISH_EXAMPLE[:12], mark="lens"),
    _on_name(4, "neuron", focus=Focus.MLP, deeper="neuron", card=cards.Neuron(),
             text=QUEEN_EXAMPLE, open_mlp=True, mark="needles"),
    _on_own_word("own_word", finding="own_word", card=cards.Word()),
    _on_own_word("rivals", finding="rivals", card=cards.Rivals(), lift="induction", plays=True),
    _in_menu(6, "grow", finding="grown", card=cards.Grow(), lift="induction", mark="grow.drills"),
    _in_menu(7, "notebook", card=cards.Notebook(), mark="notebook.copy"),
    _patching("pair", finding="changed", mark="row"),
    _patching("carry", finding="carried", mark="twins"),
    _patching("crossing", finding="crossing", measures=Measures.PATCH_MAP, mark="twins"),
)
# fmt: on
