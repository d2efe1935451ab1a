"""The two gauges, and pulling MLPs and the waves by touch, by flag and in a lesson."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions, card_actions
from attn_machine.exhibit.scene import Drawer
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.venue import VenueKind
from attn_machine.model.ablation import POSITIONS, Ablation, Mlp
from attn_machine.model.shape import Head
from attn_machine_ui.cards.catalogue import finding
from attn_machine_ui.exports.numbers import as_csv
from attn_machine_ui.i18n.words import languages, words_in
from attn_machine_ui.narration.captions import Facts, news
from attn_machine_ui.narration.snippet import python_for
from attn_machine_ui.user_files.lessons import read_lesson
from attn_machine_ui.user_files.stop_entries import entries_for
from tests.helpers import change, finish_measuring
from tests.ui.test_stage_rules import breaches, picture_in

COPIERS = [Head(1, number) for number in range(3)]


def verdict(state, pulled, **changes):
    beat = route.BEAT_NAMED["gauge"]
    route.go_to(state, beat)
    change(state, pulled=frozenset(pulled), **changes)
    finish_measuring(state)
    return finding(beat, Facts(state, words_in("en"), briefly=True))


def test_breaking_copying_and_breaking_everything_read_differently(state, twin):
    assert verdict(state, [Head(0, 1)]) == "Copying is wrecked. English is wrecked."
    assert verdict(state, COPIERS) == "Copying is wrecked. English holds up."
    assert verdict(state, COPIERS, step=0).count("anyway") == 2
    assert verdict(MachineState(twin), [Mlp(0)]).startswith("It could hardly copy anyway. English")


@pytest.mark.parametrize("name", ["maya", "priyanka", "christopher", "li"])
def test_a_thread_that_is_right_beside_a_wrong_guess_is_explained(state, name):
    change(state, word=name)
    said = verdict(state, [Head(0, 1)])
    text = state.scene.inputs.text
    due, guess = f"hi {name}, bye {name}"[len(text)], state.best_guess().symbol
    found = text[state.trace.blocks[1].attn.pattern[:3, -1].mean(axis=0).argmax()]
    assert (f"still finds “{due}”" in said) == (found == due != guess)
    assert ("misspelt" in said) == (due not in (found, guess))
    assert name != "priyanka" or "still finds" in said


def test_no_sentence_takes_an_mlp_or_the_waves_for_a_head(state):
    route.go_to(state, route.BEAT_NAMED["twins"])
    change(state, pulled=frozenset({POSITIONS, Mlp(0)}))
    facts = Facts(state, words_in("en"))
    assert "equal inputs" in finding(route.BEAT_NAMED["twins"], facts)
    actions.toggle_pulled(state, Head(0, 0))
    said = news(Facts(state, words_in("en")), state.scene.last_action.event)
    assert "3 of 11 parts" in said


def test_parts_are_pulled_by_touch_from_the_heads_drawer(visitor):
    visitor.open("heads")
    for name in ("show.parts", "parts.MLP2", "parts.positions", "parts.mean"):
        visitor.touch(name)
    inputs = visitor.scene.inputs
    assert (inputs.pulled, inputs.ablation) == ({Mlp(1), POSITIONS}, Ablation.MEAN)
    visitor.touch("parts card.close")
    assert "The waves: pulled out, with the average left in" in visitor.reads()
    visitor.touch("seal")
    assert not visitor.scene.inputs.pulled


def test_flags_lessons_and_the_snippet_mean_the_same(run, machine):
    flags = "abc ab", "--pull", "mlp1", "--pull", "POSITIONS", "--ablation", "mean"
    told = json.loads(run("inspect", "--json", *flags)[1])
    assert (told["pulled"], told["ablation"]) == (["positions", "MLP1"], "mean")
    path = Path("lesson.toml")
    path.write_text('[[stop]]\ntext = "abc ab"\npull = ["positions", "mlp1"]\nablation = "mean"')
    state = MachineState(machine, read_lesson(path, machine)[0].scene)
    kept = {"text": "abc ab", "pull": told["pulled"], "ablation": "mean"}
    assert entries_for(state.scene, machine) == kept
    names = {}
    exec(python_for(state), names)
    for trace in (state.trace, names["trace"]):
        np.testing.assert_allclose(trace.logits[-1], told["logits"])
    assert b"pulled,MLP1,,,,mean,1" in as_csv(state)


@pytest.mark.parametrize("language", languages())
def test_free_play_keeps_the_rules_with_parts_out_and_with_their_card(qapp, machine, language):
    picture = picture_in(machine, language, VenueKind.KIOSK)
    state = picture.state
    route.free_play(state)
    actions.pull_only(state, [POSITIONS, Mlp(0), Mlp(1)])
    actions.set_ablation(state, Ablation.MEAN)
    card_actions.toggle_drawer(state, Drawer.HEADS)
    assert breaches(picture) == []
    actions.restore(state)
    state.update(replace(state.scene.selection, card=cards.Parts()))
    assert breaches(picture) == []
