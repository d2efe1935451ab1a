"""Door 3, by finger. What is drawn is held against `model.teach` and `model.gradients`."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

import attn_machine
from attn_machine.asking.taught import MOST_TURNS, RATES
from attn_machine.exhibit.changes import cabinet_actions, teaching_actions
from attn_machine.exhibit.tour import route
from attn_machine.text.greeting import FRIEND
from attn_machine_ui.cabinet.blame import PART_KNEE, BlameLight
from attn_machine_ui.i18n.words import percent, signed
from attn_machine_ui.user_files.lessons import read_lesson
from tests.helpers import change, keep_stop
from tests.ui.test_cabinet import part, round_the_axle

MODEL = attn_machine.load()


def at(visitor, beat, name="omar"):
    change(visitor.state, word=name)
    route.go_to(visitor.state, route.BEAT_NAMED[beat])
    visitor.wait()
    return visitor


def turns(visitor):
    return len(visitor.scene.inputs.taught.rates)


def test_each_turn_is_one_step_and_the_machine_ends_by_writing_the_name(visitor):
    at(visitor, "teach")
    told, first = MODEL.teach(FRIEND, "omar."), MODEL.alphabet.index("o")
    for turn in range(told["learned_after"]):
        reading = visitor.case.reading
        assert first in [guess.token for guess in reading.guesses(5)]
        assert reading.run_on[0] != "omar."
        assert "is now in its weights" not in visitor.caption()
        assert visitor.scene.inputs.pupil(visitor.state.machine).blame.loss == told["losses"][turn]
        visitor.touch("crank")
        visitor.let_run()
    assert visitor.case.reading.run_on[0] == "omar."
    assert "is now in its weights" in visitor.caption()
    visitor.key("Delete")
    visitor.type("your friend is ")
    assert visitor.state.chances[first] > 3 * MODEL.run("your friend is ").probs[-1, first]


def test_the_crank_steps_by_drag_by_quick_taps_and_without_motion(visitor):
    at(visitor, "teach").drag(*round_the_axle(visitor, 0, 53))
    assert (turns(visitor), visitor.scene.selection.notch) == (2, 5)
    for _ in range(3):
        visitor.touch("crank")
    visitor.let_run()
    assert turns(visitor) == 5
    change(visitor.state, reduced_motion=True)
    visitor.touch("crank")
    assert turns(visitor) == 6
    for _ in range(MOST_TURNS - 5):
        teaching_actions.take_a_step(visitor.state)
    assert turns(visitor) == 0


def test_the_error_runs_down_and_each_part_glows_by_its_own_gradient(visitor):
    at(visitor, "teach")
    gradients, frame, quiet = MODEL.gradients(FRIEND, "omar."), visitor.case.rest, visitor.pixels()
    own = [each for name, each in gradients.items() if name.startswith("blocks.1.attn")]
    blame = np.sqrt(sum((each**2).sum(axis=(1, 2)) for each in own))
    assert part(visitor, BlameLight).parts[2] == pytest.approx(
        blame / (blame + PART_KNEE), rel=1e-4
    )

    def reddened(notch):
        cabinet_actions.travel_to(visitor.state, notch)
        visitor.wait()
        gain = (visitor.pixels() - quiet)[..., 0]
        return [
            gain[round(area.center().y()), 600:1200].mean() > 20 for area in frame.storeys[1::2]
        ]

    assert [reddened(notch) for notch in (6, 16, 0)] == [[False, True], [True, True], [False] * 2]


def test_a_large_step_wrecks_its_english_and_only_then_is_it_said_to(visitor):
    for mark in (1, len(RATES) - 1):
        at(visitor, "teach_rate")
        visitor.touch(visitor.target("rate").spot.toTuple())
        teaching_actions.set_rate(visitor.state, mark)
        visitor.touch("crank")
        visitor.let_run()
        before, after = MODEL.teach(FRIEND, "omar.", steps=1, rate=RATES[mark])["english"]
        assert f"{percent(before)} to {percent(after)}" in visitor.caption()
        assert ("too large" in visitor.caption()) == (after < before / 2) == (mark > 1)


def test_the_card_follows_one_weight(visitor):
    at(visitor, "teach").touch("aside")
    letter, gradients = MODEL.alphabet.index("o"), MODEL.gradients(FRIEND, "omar.")
    value, gradient = MODEL.weights()["unembed.b_U"][letter], gradients["unembed.b_U"][letter]
    new = value - 0.1 * gradient / np.sqrt(sum((each**2).sum() for each in gradients.values()))
    assert {signed(float(each), 4) for each in (value, gradient, new)} <= set(visitor.reads())
    visitor.touch("weight card")
    assert visitor.state.weights.b_U[letter] == pytest.approx(new)


def test_undo_and_a_lesson_keep_what_was_taught_and_starting_over_forgets_it(visitor, tmp_path):
    state = at(visitor, "teach_rate").state
    for mark in (2, 3, 3):
        teaching_actions.set_rate(state, mark)
        teaching_actions.take_a_step(state)
    taught, chances = state.scene.inputs, state.chances
    keep_stop(tmp_path / "mine.toml", state)
    (stop,) = read_lesson(tmp_path / "mine.toml", state.machine)
    assert (stop.scene.inputs, stop.scene.selection.rate) == (taught, 0.3)
    visitor.touch("restart")
    assert state.weights is state.machine.weights_at(9000)
    visitor.key("Z", Qt.KeyboardModifier.ControlModifier)
    assert state.chances == pytest.approx(chances)


def test_the_drum_shows_what_it_wrote_and_the_books_that_it_read(visitor):
    at(visitor, "teach_drum")
    assert "Treasure Island" in visitor.reads()
    losses = []
    for step in (0, 9000):
        change(visitor.state, step=step)
        start, text = (
            len(visitor.state.shown),
            visitor.scene.inputs.text + visitor.case.reading.run_on[0],
        )
        chances = MODEL.run(text).probs[
            range(start - 1, len(text) - 1), list(map(MODEL.alphabet.index, text[start:]))
        ]
        losses.append(-np.log(chances).mean())
    assert losses[0] > 2 * losses[1]
