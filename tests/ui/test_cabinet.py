"""What a hand does to the cabinet. Each result is held against the model, worked out apart."""

import math

import numpy as np
import pytest

from attn_machine.exhibit.cabinet.travel import TURN
from attn_machine.exhibit.changes import cabinet_actions, card_actions
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.tour import route
from attn_machine.model.aims import Turn
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head
from attn_machine.text.alphabet import encode
from attn_machine_ui.cabinet.gauges import Gauges
from attn_machine_ui.cabinet.query import Query
from attn_machine_ui.i18n.words import percent, signed
from tests.helpers import change
from tests.ui.places import dial_at, sort_at

TEXT = "the queen. the qu"


def opened(visitor, focus, layer=None):
    cabinet_actions.open_part(visitor.state, focus, layer)
    visitor.wait()
    return visitor.scene.selection.lifted


def part(visitor, kind):
    return next(each for each in visitor.window.picture.parts if isinstance(each, kind))


def test_a_turned_dial_takes_the_place_of_one_score_before_the_softmax(machine):
    weights, ids, head = machine.weights_at(9000), encode(TEXT), Head(1, 2)
    before = forward(weights, ids).blocks[1].attn
    after = forward(weights, ids, Edits(turns=[Turn(head, 16, 3, 7.5)])).blocks[1].attn
    scores = before.k[2] @ before.q[2, 16] / math.sqrt(8)
    scores[3] = 7.5
    wanted = before.pattern.copy()
    wanted[2, 16] = np.exp(scores) / np.exp(scores).sum()
    assert after.pattern == pytest.approx(wanted, abs=1e-5)


def test_a_touch_ties_a_dial_with_the_best_a_drag_wins_the_thread_and_a_touch_lets_go(visitor):
    head = opened(visitor, Focus.DIALS)

    def weights():
        return visitor.state.trace.blocks[head.layer].attn.pattern[head.number, -1]

    untouched, (x, y) = weights(), dial_at(visitor, 1)
    visitor.touch((x, y))
    assert weights()[1] == pytest.approx(weights()[untouched.argmax()], abs=0.01)
    visitor.drag((x, y), (x, y - 100), (x, y - 300), (x + 900, y - 300))
    assert weights()[1] > 0.99
    visitor.touch((x, y))
    assert not visitor.scene.inputs.turns
    assert weights() == pytest.approx(untouched)


def test_the_query_slides_along_the_keys_and_each_dial_is_the_sum_of_its_bars(visitor):
    head = opened(visitor, Focus.QUERY)
    attn = visitor.expected().blocks[head.layer].attn
    x, y = visitor.target("query").box.center().toTuple()
    for slot in (12, 6, 0):
        here = visitor.target("query").box.center().x()
        along = sort_at(visitor, slot)[0] - sort_at(visitor, visitor.case.reading.dial)[0]
        visitor.drag((here, y), (here + along / 2, y), (here + along, y))
        products = attn.q[head.number, -1] * attn.k[head.number, slot]
        assert part(visitor, Query).products.now == pytest.approx(products, abs=1e-4)
        assert visitor.says(signed(float(products.sum()) / math.sqrt(8), 1))
    assert visitor.target("query").box.center().x() < x


def test_a_letter_that_is_dragged_keeps_its_own_rod_and_takes_another_places(visitor):
    opened(visitor, Focus.RODS)
    own, place, _ = visitor.case.reading.rods()
    visitor.drag(sort_at(visitor, 16), sort_at(visitor, 12), sort_at(visitor, 3))
    assert visitor.scene.inputs.text == "theu queen. the q"
    moved = visitor.case.reading.rods()
    assert moved[0] == pytest.approx(own)
    assert moved[1] == pytest.approx(visitor.expected().pos_embed[3])
    assert moved[1] != pytest.approx(place)
    assert moved[2] == pytest.approx(moved[0] + moved[1], abs=1e-6)


def round_the_axle(visitor, start, stop):
    axle, way = visitor.target("crank").box.center(), 1 if stop > start else -1
    bearings = (math.tau * notch / TURN for notch in range(start, stop + way, way))
    return [(axle.x() + 90 * math.cos(b), axle.y() + 90 * math.sin(b)) for b in bearings]


def test_the_crank_carries_a_letter_up_and_down_and_stops_anywhere(visitor):
    opened(visitor, Focus.ROUTE)
    guess, top = percent(float(visitor.expected().probs[-1].max())), TURN * 6
    levels = [visitor.case.level]
    for start, stop in ((0, 41), (41, 31), (31, top)):
        assert not visitor.says(guess)
        visitor.drag(*round_the_axle(visitor, start, stop))
        visitor.let_run()
        assert visitor.scene.selection.notch == stop
        levels.append(visitor.case.level)
    assert levels[0] > levels[2] > levels[1] > levels[3]
    assert visitor.says(guess)


@pytest.mark.parametrize("reduced", [False, True])
def test_each_touch_of_the_crank_opens_the_next_storey_and_the_last_goes_back(visitor, reduced):
    change(visitor.state, reduced_motion=reduced)
    opened(visitor, Focus.ROUTE)
    storeys = []
    for leg in range(1, 8):
        visitor.touch("crank")
        assert (visitor.scene.selection.notch == TURN * leg % (7 * TURN)) == reduced
        visitor.let_run()
        storeys.append(visitor.case.reading.open_storeys)
    assert storeys == [[], [0], [1], [2], [3], [], []]
    assert visitor.scene.selection.notch == 0


def test_the_guess_lacks_what_the_heads_bring_until_their_beads_are_home(visitor):
    opened(visitor, Focus.BEADS)
    whole = visitor.expected().probs[-1]
    assert visitor.state.chances[whole.argmax()] < whole.max() - 0.1
    visitor.touch("crank")
    visitor.let_run()
    assert visitor.state.chances == pytest.approx(whole)


def test_a_handle_slides_its_head_out_and_the_gauges_and_the_ghosts_follow(visitor):
    opened(visitor, Focus.PULLING)
    before, pulled = part(visitor, Gauges).needles.now.copy(), [Head(1, n) for n in range(4)]
    for head in pulled:
        x, y = visitor.target(f"handle.{head.name}").box.center().toTuple()
        visitor.drag((x, y), (x + 40, y), (x + 80, y))
    assert visitor.scene.inputs.pulled == set(pulled)
    assert part(visitor, Gauges).needles.now[0] < before[0] / 2
    first, second = visitor.case.reading.run_on[0]
    for text, ghost in ((TEXT, first), (TEXT + first, second)):
        assert encode(ghost)[0] == visitor.expected(text, pulled=pulled).probs[-1].argmax()


def test_the_lens_sends_each_stretch_of_the_tube_to_the_glasses(visitor):
    route.go_to(visitor.state, route.BEAT_NAMED["lens"])
    visitor.wait()
    weights, stages = visitor.state.weights, visitor.expected(visitor.scene.inputs.text).stages
    for stream, stretch in zip(stages[:-1], visitor.case.rest.stretches, strict=True):
        visitor.drag("lens", (visitor.case.asker_x, stretch.center().y()))
        centred = stream[-1] - stream[-1].mean()
        normed = centred / np.sqrt(centred.var() + 1e-5) * weights.ln_final.w + weights.ln_final.b
        odds = np.exp(normed @ weights.W_U + weights.b_U)
        assert visitor.says(percent(float(odds.max() / odds.sum())))


def test_the_first_stretch_over_the_changed_letter_makes_the_twin_guess_as_the_first(visitor):
    route.go_to(visitor.state, route.BEAT_NAMED["pair"])
    visitor.wait()
    reading, whole = visitor.case.reading, visitor.expected(visitor.scene.inputs.text).probs[-1]
    assert reading.guesses(1)[0].token != whole.argmax()
    y, changed = visitor.case.rest.stretches[0].center().y(), reading.twins.changed
    there, across = (sort_at(visitor, changed + n)[0] for n in (0, reading.twin_start))
    visitor.drag((there, y), (across, y))
    assert visitor.case.reading.guesses(1)[0].chance == pytest.approx(whole.max(), abs=1e-5)
    visitor.touch((across, y))
    assert visitor.case.reading.guesses(1)[0].token != whole.argmax()


def test_each_step_back_brings_a_larger_relative_into_view(visitor):
    opened(visitor, Focus.TOWERS)
    assert not visitor.says("144 heads")
    for heads in (12 * 12, 32 * 15, 96 * 96):
        visitor.touch("towers")
        assert visitor.says(f"{heads:,} heads")
    visitor.touch("towers")
    assert not visitor.says("144 heads")


def test_the_card_of_a_turned_dial_still_adds_up(visitor):
    head = opened(visitor, Focus.DIALS)
    own = float(visitor.expected().blocks[head.layer].attn.scores[head.number, -1, 3])
    cabinet_actions.turn_dial(visitor.state, 3, 33)
    card_actions.show_score(visitor.state, 3)
    visitor.wait()
    assert {signed(own), "Turned to", "33.00"} <= set(visitor.reads())


def test_in_free_play_the_lens_is_spoken_of_and_no_thread(visitor):
    card_actions.open_tube(visitor.state, 0)
    visitor.wait()
    assert "the tube says" in visitor.caption()
    assert percent(visitor.state.best_guess().chance) in visitor.caption()
