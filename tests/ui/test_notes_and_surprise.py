"""The tags that show layer 1's notes, and the bars that show what training sees."""

import numpy as np
import pytest
import torch

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.measuring.tags import tags
from attn_machine.exhibit.measuring.tags import tested as read_rightly
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.measure.jump import jump_of
from attn_machine.model.shape import Head
from attn_machine.probes import notes
from attn_machine.probes.surprise import surprises
from attn_machine.text.word_filter import VEIL, WordFilter
from attn_machine_ui.cards.catalogue import deeper, finding
from attn_machine_ui.i18n.words import words_in
from attn_machine_ui.narration.captions import Facts
from tests.conftest import LONG_TEXT
from tests.helpers import as_long_as, change
from tests.ui.places import sort_at

NOTE_TAKER = Head(0, 1)
CONDITIONS = {
    "whole": {},
    "step 0": {"step": 0},
    "pulled": {"pulled": frozenset({NOTE_TAKER})},
    "own text": {"text": "my aunt oona, and oo", "letter": None},
    "one letter": {"text": "a"},
}


def at(machine, beat, **changes):
    state = MachineState(machine)
    route.go_to(state, route.BEAT_NAMED[beat])
    change(state, **changes)
    return state


def said(state):
    return finding(state.beat, Facts(state, words_in("en"), briefly=True))


def share(state):
    right, count = read_rightly(state)
    return right / count


def test_the_notes_are_there_after_the_jump_and_go_with_their_head(machine):
    jump = jump_of(machine)
    assert share(at(machine, "note")) > 0.97
    assert share(at(machine, "note", step=0)) < 0.2
    assert share(at(machine, "note", step=jump.start)) < 0.5
    assert share(at(machine, "note", step=jump.end)) > 0.8
    assert share(at(machine, "note", pulled=frozenset({NOTE_TAKER}))) < 0.1
    assert share(at(machine, "note", pulled=frozenset({Head(0, 0)}))) > 0.95


@pytest.mark.parametrize("step", [0, 275, 9000])
def test_the_reader_is_as_sure_as_it_is_right_on_strings_that_it_has_not_seen(machine, step):
    state = at(machine, "note", step=step)
    rows = {use: notes.strings(state.weights, use) for use in notes.STRINGS}
    assert len({row.tobytes() for each in rows.values() for row in each}) == 84
    sure = notes.fit_reader(state.weights).chances(state.trace_of_rows(rows["testing"]))
    assert sure[:, 1:].max(axis=-1).mean() == pytest.approx(share(state), abs=0.08)


@pytest.mark.parametrize("changes", CONDITIONS.values(), ids=CONDITIONS)
@pytest.mark.parametrize("which", ["machine", "twin"])
def test_what_is_said_of_the_tags_is_true(request, which, changes):
    state = at(request.getfixturevalue(which), "note", **changes)
    text, asker, tag = state.scene.inputs.text, state.asker, tags(state).get(state.asker)
    assert ("no tag" in said(state)) == (asker == 0)
    assert ("That is right" in said(state)) == (asker > 0 and tag.symbol == text[asker - 1])
    assert ("is blank" in said(state)) == (asker > 0 and tag.sure < 0.5)
    right, count = read_rightly(state)
    assert f"{right} of {count}" in deeper(state, words_in("en")).worked

    state = at(request.getfixturevalue(which), "circuit", **changes)
    text, heads = state.scene.inputs.text, [head.number for head in state.thread_heads()]
    end = int(state.trace.blocks[1].attn.pattern[heads, -1].mean(axis=0).argmax())
    naming = [place for place, tag in tags(state).items() if tag.symbol == text[-1]]
    guessed = state.label(int(state.trace.probs[-1].argmax()))
    assert ("no tag says" in said(state)) == (not naming)
    assert ("and it guesses" in said(state)) == (end in naming and guessed == text[end])


def on_tags(visitor):
    return "".join(visitor.reads(visitor.case.rest.stretches[1]))


def test_the_letters_wear_their_tags_and_the_thread_follows_them(visitor):
    route.go_to(visitor.state, route.BEAT_NAMED["circuit"])
    visitor.wait()
    assert on_tags(visitor) == "qzxv␣kplw␣qzxv␣k"
    visitor.touch("ghost")
    assert "finds a tag for “l” on “w”" in visitor.caption()
    visitor.touch("back")
    visitor.touch(sort_at(visitor, 3))
    assert "The tag on “v” says “x”" in visitor.caption()
    visitor.open("heads")
    visitor.touch("pull")
    assert sum(tag.right for tag in tags(visitor.state).values()) <= 2
    assert "That is right" not in visitor.caption()


def test_in_the_first_minute_the_tags_are_behind_a_button(visitor):
    route.go_to(visitor.state, route.BEAT_NAMED["fool"])
    actions.aim(visitor.state, 1)
    visitor.wait()
    assert on_tags(visitor) == ""
    visitor.touch("tags")
    assert on_tags(visitor) == "hi␣maya,␣bye␣m"
    assert "finds a tag for “a” on “y”" in visitor.caption()


def test_tags_do_not_spell_a_veiled_word(machine):
    state = MachineState(machine, venue=Venue(VenueKind.KIOSK, word_filter=WordFilter(["darn"])))
    change(state, text="oh darn it")
    assert "".join(tag.symbol for tag in tags(state).values())[3:7] == VEIL * 4


@pytest.mark.parametrize("changes", [*list(CONDITIONS.values())[:-1], {"text": LONG_TEXT}])
def test_the_bars_are_torchs_cross_entropy(machine, changes):
    state = at(machine, "surprise", **{"step": 9000} | changes)
    logits, tokens = (torch.tensor(np.array(a)) for a in (state.trace.logits, state.trace.tokens))
    wanted = torch.nn.functional.cross_entropy(logits[:-1], tokens[1:], reduction="none")
    found = surprises(state.trace)
    assert found.nats == pytest.approx(wanted.numpy(), abs=1e-5)
    assert f"{wanted.mean():.2f}" in deeper(state, words_in("en")).worked


def test_the_second_copys_bars_drop_at_the_jump_and_the_twins_do_not(visitor, machine, twin):
    route.go_to(visitor.state, route.BEAT_NAMED["surprise"])
    visitor.wait()
    before = surprises(visitor.state.trace)
    assert before.copyable == (False,) * 10 + (True,) * 8
    for _ in as_long_as(lambda: visitor.scene.inputs.step < jump_of(machine).end):
        visitor.touch("surprise card.on")
    after = surprises(visitor.state.trace)
    assert after.mean_of(True) < before.mean_of(True) / 2
    assert after.mean_of(False) > before.mean_of(False) - 0.5
    assert f"purple bars average {after.mean_of(True):.2f}" in visitor.caption()
    assert visitor.says(f"error {after.mean:.2f}")
    assert surprises(at(twin, "surprise", step=9000).trace).mean_of(True) > 3


@pytest.mark.parametrize("text", ["", "a"])
def test_too_short_a_text_has_no_bars(visitor, text):
    change(visitor.state, text=text, card=cards.Surprise())
    visitor.wait()
    assert not visitor.says("error")
