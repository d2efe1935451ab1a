"""The opened plate and the table of matches, worked by touch and held against the model."""

import re

import numpy as np
import pytest

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import card_actions
from attn_machine.exhibit.scene import Drawer
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.venue import VenueKind
from attn_machine.model.shape import Head
from attn_machine_ui.cards.catalogue import deeper
from attn_machine_ui.cards.workings import matches, plate
from attn_machine_ui.i18n.words import languages, signed, words_in
from tests.helpers import change, keep_stop
from tests.machine.test_weights import table_by_hand
from tests.ui.places import card_lines, card_point, go, on_card
from tests.ui.test_stage_rules import breaches, picture_in

PLATE, MATCHES = route.BEAT_NAMED["plate"], route.BEAT_NAMED["matches"]


def figures_in(text):
    found = re.findall(r"(−?) ?(\d+\.\d\d)\b", text)
    return [-float(digits) if minus else float(digits) for minus, digits in found]


def touch_square(visitor, area, shape, row, column):
    x, y = area.width() * (column + 0.5) / shape[1], area.height() * (row + 0.5) / shape[0]
    visitor.touch(card_point(visitor, area.left() + x, area.top() + y))


def test_each_matrix_of_the_plate_gives_the_traces_number(visitor):
    go(visitor, "plate")
    touch_square(visitor, plate.GRID, (8, 32), 5, 19)
    visitor.touch("plate card.on")
    seen, learned = visitor.expected().blocks[1].attn, visitor.state.weights.blocks[1].attn
    x = seen.normalized[-1, 20]
    for name, number, weight, made in (
        ("query", x, learned.W_Q[2, 20, 5], seen.q[2, -1, 5]),
        ("key", x, learned.W_K[2, 20, 5], seen.k[2, -1, 5]),
        ("value", x, learned.W_V[2, 20, 5], seen.v[2, -1, 5]),
        ("output", seen.z[2, -1, 5], learned.W_O[2, 5, 20], seen.result[2, -1, 20]),
    ):
        visitor.touch(f"plate.{name}")
        lines = [each for each in card_lines(visitor) if each.box.top() > plate.SUM.top()]
        shown = figures_in(" ".join(e.text for e in sorted(lines, key=lambda e: e.box.left())))
        true = number, weight, number * weight, made
        assert [*shown[:3], shown[4]] == [round(float(each), 2) for each in true]
        assert shown[2] + shown[3] == pytest.approx(shown[4])
    visitor.touch("plate card.on")  # the output's products run down a column
    assert visitor.scene.staged_card == cards.Plate(3, column=20, row=6)
    touch_square(visitor, plate.GRID, (8, 32), 0, 0)
    visitor.touch("plate card.back")
    assert visitor.scene.staged_card == cards.Plate(2, column=31, row=7)
    visitor.touch("plate card.close")
    assert visitor.scene.staged_card is None


def test_the_arrows_and_the_training_bring_out_the_diagonal_and_a_touch_reads_it(visitor):
    def true_table():
        state = visitor.state
        table = table_by_hand(state.machine, state.scene.inputs.step, Head(0, 1), Head(1, 2))
        count = (table.argmax(axis=1) == np.arange(26)).sum()
        assert f"highest in {count} of the 26 rows" in visitor.caption()
        assert f"{count} of 26" in on_card(visitor)
        return table

    route.go_to(visitor.state, MATCHES)
    visitor.wait()
    visitor.touch("matches card.on")
    assert visitor.scene.inputs.step == 300
    true_table()
    visitor.touch("play")
    visitor.let_run()
    table = true_table()
    touch_square(visitor, matches.TABLE, (26, 26), 3, 7)
    assert {"Query “d”, tag “h”", signed(table[3, 7]), "26 of 26"} <= set(on_card(visitor))
    touch_square(visitor, matches.TABLE, (26, 26), 4, -1)
    assert {"Query “e”, tag “e”", signed(table[4, 4])} <= set(on_card(visitor))


@pytest.mark.parametrize("step", [0, 9000])
def test_the_sums_behind_more_add_up(qapp, machine, twin, step):
    plates = [(PLATE, cards.Plate(n, 3 * n, n), 8 if n == 3 else 32) for n in range(4)]
    for state in map(MachineState, (machine, twin)):
        for beat, card, count in (*plates, (MATCHES, cards.Matches(2, 9), 2)):
            route.go_to(state, beat)
            pulled = frozenset({state.scene.selection.lifted})
            change(state, card=card, step=step, text="hi li, bye l", pulled=pulled)
            told = deeper(state, words_in("en"))
            *terms, total = figures_in(told.worked)
            assert (len(terms), sum(terms)) == (count, pytest.approx(total))
            assert ("pulled out" in told.finding) == (count == 8)


def test_a_lesson_keeps_both_cards(state, tmp_path):
    for beat, card in ((PLATE, cards.Plate(3, 31, 7)), (MATCHES, cards.Matches(0, 25))):
        for begin in (route.start_over, lambda state, beat=beat: route.go_to(state, beat)):
            for chosen in (card, type(card)()):
                begin(state)
                change(state, card=chosen)
                kept = keep_stop(tmp_path / "lesson.toml", state)[-1].scene
                assert (kept.selection.card, kept.inputs) == (chosen, state.scene.inputs)


@pytest.mark.parametrize("language", languages())
def test_their_screens_keep_the_rules(qapp, machine, language):
    picture = picture_in(machine, language, VenueKind.KIOSK)
    state = picture.state
    for beat, card in ((PLATE, cards.Plate(3, 31, 7)), (MATCHES, cards.Matches(22, 12))):
        route.go_to(state, beat)
        assert breaches(picture) == []
        for changes in (
            {"overlay": cards.Deeper(), "step": 9000},
            {"overlay": None, "card": card, "drawer": Drawer.KEYBOARD},
            {"pulled": frozenset(machine.shape.heads), "text": "a "},
            {"lifted": None, "text": ""},
        ):
            change(state, **changes)
            assert breaches(picture) == [], changes
    route.free_play(state)
    change(state, text="the qu", drawer=Drawer.LABELS)
    card_actions.show_plate(state)
    assert state.scene.selection.lifted
    assert breaches(picture) == []
