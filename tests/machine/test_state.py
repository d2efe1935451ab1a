import numpy as np
import pytest

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions, card_actions, drum_actions, text_actions
from attn_machine.model.shape import Head
from tests.helpers import change


def test_a_listener_is_called_at_once_and_then_once_an_update(state):
    heard = []
    state.subscribe(lambda: heard.append((state.scene.inputs.text, len(state.trace.tokens))))
    change(state, text="ab", step=0, pulled=frozenset({Head(0, 0)}))
    assert heard == [("the queen. the qu", 17), ("ab", 2)]


def test_looking_elsewhere_recomputes_nothing(state):
    trace = state.trace
    change(state, letter=3, lifted=Head(0, 0), language="zh")
    assert state.trace is trace


def test_a_listener_may_not_update(state):
    state.subscribe(lambda: state.scene.inputs.text or change(state, text="x"))
    with pytest.raises(RuntimeError, match="listener"):
        text_actions.clear(state)


def test_the_step_snaps_to_the_nearest_recorded_one(state):
    change(state, step=412)
    assert state.scene.inputs.step == 400
    change(state, step=10**9)
    assert state.scene.inputs.step == 9000


def test_rewinding_gives_the_same_numbers(state):
    before = state.trace.probs
    drum_actions.turn_drum(state, 0)
    assert not np.allclose(state.trace.probs, before)
    drum_actions.turn_drum(state, 1000)
    assert np.array_equal(state.trace.probs, before)


def test_a_card_lets_go_of_a_letter_that_is_no_longer_there(state):
    card_actions.show_score(state, 16)
    text_actions.erase(state)
    assert state.scene.selection.card == cards.Score(15)
    text_actions.clear(state)
    assert state.scene.selection.card is None


def test_input_that_is_turned_away_leaves_the_asker_alone(state):
    actions.ask(state, 3)
    text_actions.type_text(state, "7")
    assert state.asker == 3
