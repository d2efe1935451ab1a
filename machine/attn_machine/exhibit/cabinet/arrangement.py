"""How the cabinet is set up for each thing that it can show."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from attn_machine.exhibit import cards
from attn_machine.exhibit.game.table import round_number
from attn_machine.exhibit.scene import Focus, Scene
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has, has_crank
from attn_machine.model.shape import Shape
from attn_machine.model.sites import INPUT, Site, after_heads, after_mlp

MOST_UNFOLDED = 2  # A machine with more layers shows only the one in hand.


class Opens(Enum):
    NOTHING = auto()
    RODS = auto()
    HEADS = auto()  # those of the lifted head's layer
    ALL_HEADS = auto()
    MLP = auto()
    IN_TURN = auto()  # each storey, as the crank reaches it
    TUBES = auto()  # Every storey is shut, and the tubes between them are drawn out long.
    FOLD = auto()  # All the layers are one tall fold, with a leaf for each.


class Bay(Enum):
    """What stands to the left of the case."""

    NOTHING = auto()
    CRANK = auto()
    DIAL = auto()  # a large copy of the one in hand
    CLOCKS = auto()
    DRUM = auto()
    GAUGES = auto()
    LAMPS = auto()
    SCORE = auto()


@dataclass(frozen=True)
class Arrangement:
    opens: Opens
    bay: Bay = Bay.NOTHING
    dials: bool = False
    handles: bool = False
    rate_dial: bool = False
    knob: bool = False  # The thread can be dragged by it.


_ARRANGEMENTS = {
    Focus.FACE: Arrangement(Opens.NOTHING),
    Focus.RODS: Arrangement(Opens.RODS),
    Focus.QUERY: Arrangement(Opens.HEADS, Bay.DIAL, dials=True),
    Focus.DIALS: Arrangement(Opens.HEADS, Bay.DIAL, dials=True, handles=True),
    Focus.THREAD: Arrangement(Opens.HEADS),
    Focus.BEADS: Arrangement(Opens.HEADS, Bay.CRANK),
    Focus.MLP: Arrangement(Opens.MLP),
    Focus.ROUTE: Arrangement(Opens.IN_TURN, Bay.CRANK),
    Focus.JOBS: Arrangement(Opens.HEADS, handles=True),
    Focus.COPYING: Arrangement(Opens.ALL_HEADS),
    Focus.DRUM: Arrangement(Opens.ALL_HEADS, Bay.DRUM),
    Focus.PULLING: Arrangement(Opens.ALL_HEADS, Bay.GAUGES, handles=True),
    Focus.TEACHING: Arrangement(Opens.TUBES, Bay.CRANK, rate_dial=True),
    Focus.PRACTICE: Arrangement(Opens.TUBES, Bay.DRUM),
    Focus.THICKET: Arrangement(Opens.HEADS, Bay.CRANK),
    Focus.TOWERS: Arrangement(Opens.HEADS),
    Focus.LENS: Arrangement(Opens.TUBES),
    Focus.RECEIPT: Arrangement(Opens.HEADS, handles=True),
    Focus.TWINS: Arrangement(Opens.TUBES),
    Focus.LOOKERS: Arrangement(Opens.HEADS, handles=True),
    Focus.CLOCKS: Arrangement(Opens.HEADS, Bay.CLOCKS),
    Focus.NEIGHBOURS: Arrangement(Opens.RODS),
    Focus.SENSES: Arrangement(Opens.FOLD),
    Focus.LAYERS: Arrangement(Opens.FOLD),
}
# A lamp board stands beside these. The second lot have handles for the parts that matter there.
_WITH_A_KNOB = Focus.FACE, Focus.THREAD, Focus.DIALS
_WITH_HANDLES = Focus.MLP, Focus.LOOKERS, Focus.RECEIPT
# These show one thread for all the heads that share the lifted head's job.
POOLED = Focus.THREAD, Focus.COPYING, Focus.DRUM, Focus.PULLING, Focus.TOWERS


def arrangement(scene: Scene) -> Arrangement:
    selection, tour = scene.selection, scene.tour
    usual = _ARRANGEMENTS.get(selection.focus, Arrangement(Opens.HEADS))
    if scene.in_chat:
        return Arrangement(Opens.TUBES, Bay.LAMPS)
    if scene.staged_card:  # It needs the whole width, and the whole height to stand in.
        opens = Opens.TUBES if usual.opens == Opens.NOTHING or tour.covered else usual.opens
        return Arrangement(opens, dials=usual.dials and not tour.covered)
    if round_number(scene):
        return Arrangement(Opens.NOTHING if tour.covered else usual.opens, Bay.SCORE)
    if tour.covered or tour.naming:  # The threads would give the answer away.
        return Arrangement(Opens.NOTHING)
    if selection.tags and usual.opens == Opens.HEADS:
        usual = replace(usual, opens=Opens.ALL_HEADS, dials=False, bay=Bay.NOTHING)
    if usual.rate_dial and tour.beat is not None:
        usual = replace(usual, rate_dial=beat_has(scene, Feature.RATE_DIAL))
    if beat_has(scene, Feature.STEERING) and selection.lifted and selection.lifted.layer == 0:
        usual = replace(usual, opens=Opens.ALL_HEADS)  # The upper thread is seen to answer it.
    if has_crank(scene):
        return replace(usual, bay=Bay.CRANK, handles=usual.handles and not selection.lamps)
    if selection.focus == Focus.TWINS and scene.card_of(cards.Swap):
        return replace(usual, bay=Bay.LAMPS)
    if selection.lamps and selection.focus in _WITH_HANDLES:
        return replace(usual, bay=Bay.LAMPS, handles=True)
    if selection.lamps and selection.focus in _WITH_A_KNOB:
        return replace(usual, bay=Bay.LAMPS, handles=False, knob=tour.beat is None)
    # Under a beat's own words, a stray touch must not change the head that they speak of.
    idle = tour.beat is not None and selection.focus == Focus.DIALS
    return replace(usual, knob=beat_has(scene, Feature.HANDLE), handles=usual.handles and not idle)


class Kind(Enum):
    HEADS = auto()
    MLP = auto()
    FOLDED = auto()


class Storey(NamedTuple):
    kind: Kind
    layers: range  # Only a folded storey has more than one, or none.
    above: Site  # The tubes that leave it hold the stream at this site.

    @property
    def layer(self) -> int:
        return self.layers.start


def storeys_of(shape: Shape, in_hand: int | None) -> list[Storey]:
    """List them from the bottom up. The layers that are out of hand are folded together."""

    def unfolded(layer: int) -> list[Storey]:
        own = range(layer, layer + 1)
        return [
            Storey(Kind.HEADS, own, after_heads(layer)),
            Storey(Kind.MLP, own, after_mlp(layer)),
        ]

    def folded(layers: range) -> Storey:
        return Storey(Kind.FOLDED, layers, after_mlp(layers.stop - 1) if layers.stop else INPUT)

    if in_hand is None:  # The case keeps its number of storeys, and the spare ones are empty.
        count, spare = shape.n_layers, 2 * min(shape.n_layers, MOST_UNFOLDED) - 1
        return [folded(range(count)), *[folded(range(count, count))] * spare]
    if shape.n_layers <= MOST_UNFOLDED:
        return [storey for layer in range(shape.n_layers) for storey in unfolded(layer)]
    below, above = range(in_hand), range(in_hand + 1, shape.n_layers)
    return [folded(below), *unfolded(in_hand), folded(above)]
