"""On the whole machine, what matters stands out, can be read, and stays under the finger."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, QSize

from attn_machine.exhibit.changes import actions, text_actions
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.venue import Venue
from attn_machine.measure.diet import diet_change
from attn_machine.model.shape import Head
from attn_machine.probes.readings import most_attended, weights_of
from attn_machine.text.word_filter import VEIL, WordFilter
from attn_machine_assets import dimensions as size
from attn_machine_ui.i18n.words import languages, percent
from attn_machine_ui.parts import read_out
from attn_machine_ui.parts.brass_type import loupes
from attn_machine_ui.picture import Picture
from attn_machine_ui.staging.layout import place
from attn_machine_ui.staging.part import FIXED
from attn_machine_ui.window.input.pointer import Pointer
from tests.conftest import LONG_TEXT
from tests.helpers import change, described
from tests.ui.visitor import as_array

SCREEN = QSize(1920, 1080)
DRUM = QRectF(0, 500, 372, 400)


class Bare:
    """The machine's parts alone, in their own units: no console, card or name plate."""

    def __init__(self, state):
        self.state, self.picture = state, Picture(state)
        self.bed = self.picture.bed
        self._layers = [
            layer
            for part, layers in self.picture.layers.items()
            for layer in layers
            if layer.depth > FIXED and type(part).__name__ != "NamePlates"
        ]
        self._pointer = Pointer(self.picture, None)

    def _settled(self):
        self.picture.motion.settle()
        self.picture.refresh(SCREEN)
        return self.picture.staging.lifted.transform

    def written(self):
        back, composition = self._settled().inverted()[0], self.picture.compositor.composition
        shown = composition._layers
        composition._layers = {
            key: pieces for key, pieces in shown.items() if key == "backdrop" or key in self._layers
        }
        lines = composition.written()
        composition._layers = shown
        return [line._replace(box=back.mapRect(line.box)) for line in lines]

    def reads(self, area):
        return [line.text for line in self.written() if area.contains(line.box.center())]

    def pixels(self, area):
        seen = self._settled().mapRect(area).toRect()
        return as_array(self.picture.frame.copy(seen)).reshape(-1, 3)

    def box(self, name):
        back = self._settled().inverted()[0]
        return back.mapRect(next(t.box for t in self.picture.targets() if t.name == name))

    def names(self):
        return [target.name for target in self.picture.targets()]

    def tap(self, point, *dragged_to):
        seen = self._settled()
        self._pointer.press(seen.map(point))
        for to in dragged_to:
            self._pointer.move(seen.map(to))
        self._pointer.release()


@pytest.fixture
def bare(qapp, state):
    return Bare(state)


def around(point, reach):
    return QRectF(point.x() - reach, point.y() - reach, 2 * reach, 2 * reach)


def green(pixels):
    red, greens, blue = pixels.T
    return (greens > red + 40) & (greens > blue) & (greens > 60)


# Tubes, racks and the drum.


def colourfulness(bare):
    """Of each tube, just above the type."""
    spots = (
        QPointF(*place(bare.bed.slot_x(slot), 84, size.TUBE_Z))
        for slot in range(len(bare.state.shown) - 1)
    )
    return np.array([np.ptp(bare.pixels(around(spot, 6)), axis=1).mean() for spot in spots])


def test_the_tube_that_is_read_from_stands_out_until_its_head_is_pulled(bare, state):
    head = state.scene.selection.lifted
    source = most_attended(state.trace, head, state.asker)
    unread = np.flatnonzero(weights_of(state.trace, head, state.asker)[:-2] < 0.1)
    lit = colourfulness(bare)
    assert lit[source] > 2.5 * np.median(lit[unread])
    assert lit[source] > lit[unread].max()
    change(state, pulled=frozenset({head}))
    assert colourfulness(bare)[source] < lit[source] / 2


def test_with_no_head_lifted_the_copied_letter_is_lit_but_not_during_a_bet(bare, state):
    change(state, lifted=None)
    lit = colourfulness(bare)[6]
    change(state, covered=True)
    assert colourfulness(bare)[6] < lit / 2


@pytest.mark.parametrize("head", [Head(0, 1), Head(1, 2), Head(1, 3)])
def test_a_pulled_head_leaves_a_red_gap_across_its_rack(bare, state, head):
    x, y = place(0, bare.bed.rack(head.layer) + size.RACK_SPACING * head.number, size.RAIL_Z)

    def red_share(left):
        red, greens, _ = bare.pixels(QRectF(x + left, y - 10, 100, 20)).T
        return ((red > 180) & (greens < 100)).mean()

    assert max(red_share(0), red_share(900)) < 0.03
    change(state, pulled=frozenset({head}))
    assert min(red_share(0), red_share(900)) > 0.1
    assert any(line.text.lower().startswith("pulled out") for line in bare.written())


@pytest.mark.parametrize(
    "tamper", [lambda s: actions.toggle_pulled(s, Head(0, 1)), lambda s: actions.aim(s, 2)]
)
def test_the_drum_gives_no_figures_for_a_machine_that_is_tampered_with(bare, state, tamper):
    def says():
        return " ".join([*bare.reads(DRUM), described(bare.picture)[heading]])

    (heading,) = (name for name in described(bare.picture) if "drum" in name.lower())
    change(state, step=diet_change(state.machine).step)
    tamper(state)
    assert "%" not in says()
    assert "error" not in says()
    actions.restore(state)
    assert f"copying {percent(state.moment.copy)}" in says()


def test_the_drum_tells_of_a_change_of_diet_only_where_there_was_one(bare, state, v1):
    diet = diet_change(state.machine)
    note = {f"New diet after step {diet.step:,}", f"Cost: +{diet.cost:.2f} in final error"}
    assert not note & set(bare.reads(DRUM))
    change(state, step=diet.step)
    assert note <= set(bare.reads(DRUM))
    actions.use_machine(state, v1)
    assert not any("diet" in line for line in bare.reads(DRUM))


# Long texts.


@pytest.mark.parametrize("length", [27, 45, 64])
@pytest.mark.parametrize("letter", [None, 0, 18])
def test_letters_round_the_asker_and_the_threads_end_are_large(bare, state, length, letter):
    change(state, text=LONG_TEXT[:length], letter=letter)
    source = most_attended(state.trace, state.scene.selection.lifted, state.asker)
    near = {slot + by for slot in (source, state.asker) for by in (-1, 0, 1)}
    tiles = {f"type.{slot}": LONG_TEXT[slot] for slot in near.intersection(range(length))}
    if letter is None:
        tiles["ghost's tag"] = state.best_guess().symbol
    lines = bare.written()
    for name, symbol in tiles.items():
        box = bare.box(name)
        assert min(box.width(), box.height()) >= 48
        large = {line.text for line in lines if box.contains(line.box.center()) and line.size >= 28}
        assert large == {symbol.replace(" ", "␣")}
    in_row = bare.reads(QRectF(loupes.ROW_LEFT, loupes.ROW_TOP + 18, size.BED_WIDTH, 38))
    assert "".join(in_row[::2]).startswith(LONG_TEXT[:length].replace(" ", "␣"))


def test_a_sort_in_a_loupe_asks_when_touched_and_stays_under_the_finger(bare, state):
    change(state, text=LONG_TEXT)
    source = most_attended(state.trace, state.scene.selection.lifted, state.asker)
    for slot in (source + 1, source + 3):
        box = bare.box(f"type.{slot}")
        bare.tap(box.center())
        assert state.asker == slot
        assert bare.box(f"type.{slot}") == box


def test_two_loupes_never_overlap_wherever_one_is_held():
    for source, asker in combinations(range(0, 64, 3), 2):
        pins = [(slot, x) for slot in (source, asker) for x in range(400, 1460, 70)]
        for pin in (None, *pins):
            boxes = [each.box for each in loupes.lay_out([asker, source], 65, 1026 / 65, pin)]
            assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
            assert all(box.left() > 320 and box.right() < 1490 for box in boxes)


# Under the finger.


def test_the_baffle_moves_as_far_as_the_finger_does(bare, state):
    actions.ask(state, 6)
    grip = bare.box("baffle").center()
    for letters, asker in ((-0.3, 6), (-2, 4), (3, 7)):
        bare.tap(grip, grip + QPointF(letters * bare.bed.pitch, 0))
        assert state.asker == asker


@pytest.mark.parametrize(
    ("length", "name", "taps"),
    [(1, "ghost", 68), (1, "ghost's tag", 68), (24, "ghost's tag", 6), (38, "ghost's tag", 30)],
)
def test_taps_at_one_point_go_on_taking_the_guess(bare, state, length, name, taps):
    change(state, text=LONG_TEXT[:length])
    finger = bare.box(name).center()
    for _ in range(taps):
        expected = (state.scene.inputs.text + state.best_guess().symbol)[-64:]
        bare.tap(finger)
        assert state.scene.inputs.text == expected
        assert green(bare.pixels(around(finger, 36))).mean() > 0.15


def test_a_real_finger_keeps_the_ghost_as_the_row_rescales(visitor):
    finger = visitor.where("ghost").toTuple()
    for _ in range(4):
        visitor.touch(finger)
    assert len(visitor.scene.inputs.text) == 21


def test_a_notice_going_leaves_the_held_ghost_and_any_other_action_ends_it(bare, state):
    change(state, text=LONG_TEXT)
    for other in (text_actions.erase, lambda s: actions.lift(s, None), lambda s: actions.ask(s, 3)):
        bare.tap(bare.box("ghost").center())
        state.update(state.scene.last_action.quietly)
        assert "ghost.held" in bare.names()
        other(state)
        assert "ghost.held" not in bare.names()


# Lettering.


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("length", [0, 17, 26, 39, 64])
def test_nothing_on_the_machine_is_under_20_px(bare, state, language, length):
    change(state, language=language, text=LONG_TEXT[:length])
    start, heads = state.scene, state.machine.shape.heads
    for fields in (
        {},
        {"letter": 1, "lifted": Head(0, 1), "open_mlps": frozenset({0, 1})},
        {"letter": 0, "step": 0},
        {"step": diet_change(state.machine).step, "covered": True},
        {"pulled": frozenset(heads)},
    ):
        state.show(start)
        change(state, **fields)
        assert [line for line in bare.written() if line.size < 20] == []


@pytest.mark.parametrize("length", [4, 24, 36, 60])
def test_tails_and_wide_letters_stay_on_their_sorts(bare, state, length):
    change(state, text="pqmw".ljust(length + 3, "x"), lifted=None)
    left, top, pitch = loupes.ROW_LEFT, loupes.ROW_TOP, bare.bed.settled_pitch
    foot = bare.pixels(QRectF(left, top + 54, 4 * pitch, 2))
    for line in bare.written():
        if line.text in "pqmw" and line.box.top() > top:
            slot = "pqmw".index(line.text)
            assert left + slot * pitch < line.box.left() < line.box.right()
            assert line.box.right() < left + (slot + 1) * pitch
    change(state, text="    ".ljust(length + 3, "x"))
    assert np.array_equal(foot, bare.pixels(QRectF(left, top + 54, 4 * pitch, 2)))


# Veiled words.


@pytest.fixture
def guarded(qapp, machine):
    state = MachineState(machine, venue=replace(Venue(), word_filter=WordFilter(["queen"])))
    return Bare(state)


def test_no_guess_or_glass_offers_a_veiled_words_next_letter(guarded):
    state = guarded.state
    best = state.best_guess()
    assert (state.label(best.token), best.symbol) == ("e", VEIL)
    x, y = read_out.vial_foot(best.token)
    for _ in ("as it is", "with that glass touched"):
        assert not green(guarded.pixels(QRectF(x - 14, 0, 28, y + 8))).any()
        assert "e" not in guarded.reads(QRectF(600, 0, 1320, 44))
        assert {VEIL, percent(best.chance)} <= set(guarded.reads(QRectF(1700, 0, 220, 44)))
        actions.choose_glass(state, best.token)
    assert guarded.reads(guarded.box("ghost")) == [VEIL]
    guarded.tap(guarded.box("ghost").center())
    assert state.scene.inputs.text == "the queen. the que"


def test_an_asker_within_a_veiled_word_does_not_spell_it_out(guarded):
    actions.ask(guarded.state, 4)
    best = guarded.state.best_guess()
    assert (guarded.state.label(best.token), best.symbol) == ("u", VEIL)
