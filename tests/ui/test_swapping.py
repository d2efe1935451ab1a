"""Patching on a large model's cabinet, with a second text that the visitor types."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import tomli_w

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import swap_actions, text_actions
from attn_machine.exhibit.measuring.patching import path_of, two_texts
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import WITHHELD, MachineState
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.probes import patching
from attn_machine.text.replacing import replacement
from attn_machine.text.tokenizer import text_of
from attn_machine_ui.cabinet.answer_path import AnswerPath
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.user_files.lessons import parse_lesson
from attn_machine_ui.user_files.stop_entries import entries_for
from attn_machine_ui.window.exhibit import ExhibitWindow
from tests.ui.test_public_screen import at_a_kiosk

TEXT = "she said to the king"


@pytest.fixture
def swapping(visit, tiny):
    visitor = visit(ExhibitWindow(MachineState(tiny)))
    visitor.retype(TEXT)
    for name in ("drawer.labels", "show.swap"):
        visitor.touch(name)
    place = visitor.state.pieces.index(" the")
    visitor.touch(visitor.case.box_at_rest(place).center().toTuple())
    return visitor


def green(visitor):
    (part,) = (each for each in visitor.window.picture.parts if isinstance(each, AnswerPath))
    return part.shares.target


def test_the_typed_text_is_run_and_the_tubes_hold_the_share_that_comes_back(swapping, monkeypatch):
    monkeypatch.setattr(patching, "LEAST_LOSS", 0.001)
    state, machine = swapping.state, swapping.state.machine
    swapping.type("and")
    assert state.scene.inputs.text == TEXT
    ids = np.array([token.id for token in machine.tokenize("she said to and king")])
    second, best = forward(state.weights, ids), state.best_guess()
    swapping.touch("path")
    place = two_texts(state).carried
    tubes = second.stages[place.stage].copy()
    tubes[place.letter] = state.trace.stages[place.stage][place.letter]
    edit = Edits(patches={machine.shape.stream[place.stage]: tubes})
    chances, low = forward(state.weights, ids, edit).probs[-1], second.probs[-1, best.token]
    share = (chances[best.token] - low) / (best.chance - low)
    assert green(swapping)[place.stage // 2, place.letter] == pytest.approx(min(share, 1), abs=1e-3)
    assert f"{percent(share)} of the loss" in swapping.caption()
    assert swapping.case.reading.guesses(1)[0].chance == pytest.approx(chances.max(), abs=1e-5)

    entries = tomli_w.dumps({"format": 3, "stop": [entries_for(state.scene, machine)]})
    (stop,) = parse_lesson(entries, Path("a.toml"), machine)
    assert stop.scene.selection == state.scene.selection
    swapping.touch("show.swap")
    assert (state.scene.selection.focus, state.scene.selection.card) == (Focus.THREAD, None)


@pytest.mark.parametrize(
    ("typed", "told"),
    [("the", "A map needs a fall of ten points"), ("qzx", "“the” makes 1, but “qzx” makes")],
)
def test_a_swap_that_costs_nothing_or_does_not_line_up_says_so_and_is_dark(swapping, typed, told):
    swapping.type(typed)
    assert told in swapping.caption()
    assert not green(swapping).any()
    assert swapping.scene.selection.card.instead == typed


def test_an_unfinished_map_is_faintly_filled_in_from_its_neighbours():
    stages = np.full((7, 2), np.nan, np.float32)
    stages[2, 0] = 0.7
    found = patching.PatchMap(stages, np.zeros((3, 1)), 0, first=0.7, second=0.2, likeliest={})
    assert path_of(found) == pytest.approx(np.array([[0.5, 0], [1, 0], [0.5, 0], [0.5, 0]]))


@pytest.mark.parametrize(
    ("text", "place", "typed", "old", "lines_up"),
    [
        ("so John gave", 2, "Mary", " John", True),
        ("so John gave", 2, "Xiaoming", " John", False),
        ("Michael Jordan plays", 1, "Tom Brady", "Michael Jordan", True),
        ("The Eiffel Tower", 2, "Clock", " Eiffel", False),
        ("a Zorblat", 3, "im", "or", True),
        ("你好", 2, "他", "你", True),
        ("so John", 2, "Mary and Tom", " John", False),
    ],
)
def test_as_many_words_go_as_are_typed(real, text, place, typed, old, lines_up):
    tokens = real.tokenize(text)
    found = replacement(real.tokenizer, tokens, place, typed)
    assert (text_of(tokens[found.old.start : found.old.stop]), found.lines_up) == (old, lines_up)


def test_at_a_kiosk_the_second_text_keeps_the_rules_of_the_first(real):
    state = at_a_kiosk(real)
    swap_actions.toggle(state)
    text_actions.type_text(state, "nurses")
    assert (state.scene.selection.card.instead, state.scene.tour.word) == ("", "nurses")
    text_actions.clear(state)
    state.update(replace(state.scene.selection, card=cards.Swap(changed=2)))
    texts, own = two_texts(state), state.guesses(3)
    assert WITHHELD not in [guess.symbol for guess in own]
    assert [texts.guess_label(guess.token) for guess in own] == ["or", WITHHELD, WITHHELD]

    state = MachineState(real, state.scene, replace(state.venue, free_typing=True), state.trace)
    text_actions.type_text(state, "shit")
    texts = two_texts(state)
    assert "shit" not in text_of(texts.test.other) + "".join(texts.pieces)
    assert texts.test.other[2].id == 0
