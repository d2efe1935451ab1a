"""The tour's cards: each is worked by real input, and shows the model's own numbers."""

import re

import numpy as np
import pytest
from PySide6.QtTest import QTest

from attn_machine.exhibit import cards
from attn_machine.exhibit.scene import Running
from attn_machine.measure.copying import copy_exam
from attn_machine.measure.english import english_exam
from attn_machine.measure.roles import role_shares
from attn_machine.model.edits import Edits
from attn_machine.model.shape import Head
from attn_machine.text.alphabet import ALPHABET
from attn_machine_ui.cabinet.glasses import Glasses
from attn_machine_ui.cards.menus.deeper import TRACKS
from attn_machine_ui.cards.workings.map import MAP
from attn_machine_ui.i18n.rounding import adding_up, within_the_whole
from attn_machine_ui.i18n.words import percent, signed
from tests.helpers import as_long_as
from tests.ui.places import card_lines, card_point, go, on_card, sort_at

FIGURE = r"−?\d+\.\d\d"


def show_numbers(visitor, name):
    go(visitor, name)
    visitor.touch("aside")


def test_more_works_the_formula_and_gives_the_card_back(visitor):
    go(visitor, "score")
    visitor.touch(sort_at(visitor, 4))
    score = signed(visitor.expected().blocks[1].attn.scores[2, -1, 4])
    visitor.touch("deeper")
    assert visitor.says(f"The query of “u” and the key of “q” score {score}.")
    (worked,) = (line for line in on_card(visitor) if "÷ 2.828" in line)
    products, result = re.search(r"\((.*)\) ÷ 2.828 = (.*)", worked).groups()
    total = sum(
        float(term)
        for term in products.replace("− ", "-").replace("−", "-").replace("+ ", "").split()
    )
    assert total / 2.828 == pytest.approx(float(result.replace("−", "-")), abs=0.02)
    assert any("Vaswani" in line for line in on_card(visitor))
    visitor.key("Escape")
    assert visitor.scene.shows(cards.Score)


def test_softmax_is_worked_in_three_rows(visitor):
    go(visitor, "softmax")
    visitor.open("heads")
    visitor.touch("head.L1H4")
    scores = visitor.expected().blocks[0].attn.scores[3, -1].astype(float)
    exponentials = np.exp(scores - scores.max())
    rows = (
        [signed(s, 1) for s in scores],
        [signed(e) if e else "<0.01" for e in adding_up(exponentials, exponentials.sum())],
        [percent(share) for share in within_the_whole(exponentials / exponentials.sum())],
    )
    shown = "|".join(on_card(visitor))
    assert all("|".join(row) in shown for row in rows)


def test_the_map_is_the_pattern_and_its_later_half_is_hatched(visitor):
    def row_at(query):
        return MAP.top() + MAP.height() * (query + 0.5) / 17

    go(visitor, "triangle")
    visitor.open("heads")
    visitor.touch("head.L2H1")
    pattern, pixels = visitor.expected().blocks[1].attn.pattern[0], visitor.pixels()
    for query, key in np.ndindex(16, 17):
        x, y = card_point(visitor, MAP.left() + MAP.width() * key / 17 + 3, row_at(query))
        red, _, blue = pixels[int(y), int(x)]
        if key > query:
            assert blue > red + 15
        else:
            assert red == pytest.approx(8 + 247 * pattern[query, key] ** 0.7, abs=3)
    visitor.touch(card_point(visitor, MAP.center().x(), row_at(4)))
    assert visitor.state.asker == 4


def test_the_mix_shows_weight_times_value_and_their_sum(visitor):
    show_numbers(visitor, "mix")
    attention, head = visitor.expected().blocks[1].attn, visitor.scene.selection.lifted.number
    weights, values = attention.pattern[head, -1], attention.v[head]
    shown, key = on_card(visitor), weights.argmax()
    for row in (values[key], weights @ values):
        assert "|".join(map(signed, row.tolist())) in "|".join(shown)
    # These are rounded either way, so that each column adds up.
    figures = [float(line.replace("−", "-")) for line in shown if re.fullmatch(FIGURE, line)]
    rows = np.reshape(figures, (-1, 8))
    assert np.abs(rows - weights[key] * values[key]).max(axis=1).min() <= 0.01


def test_the_addition_of_every_head_and_mlp_adds_up(visitor):
    show_numbers(visitor, "stream")
    visitor.open("heads")
    visitor.touch("head.L1H1")
    stages, titles = visitor.expected().stages, set()
    for stage in [1] * 4 + [2] + [3] * 4 + [4]:
        title, *rest = (
            line
            for line in card_lines(visitor)
            if re.fullmatch(FIGURE, line.text) or "adds to" in line.text
        )
        *terms, after = (float(line.text.replace("−", "-")) for line in rest)
        assert sum(terms) == pytest.approx(after)
        assert (terms[0], after) == pytest.approx(
            [stages[s][-1, 0] for s in (stage - 1, stage)], abs=0.01
        )
        titles.add(title.text)
        visitor.touch("addition card.on")
    assert len(titles) == 10


def test_roles_appear_as_the_training_plays_through(visitor):
    go(visitor, "no_jobs")
    assert "no head in the machine has a clear job" in visitor.more()[1]
    visitor.touch("play")
    steps = []
    for _ in as_long_as(lambda: visitor.scene.tour.running == Running.TRAINING):
        visitor.window.advance(0.2)
        steps.append(visitor.scene.inputs.step)
    visitor.wait()
    assert sorted(set(steps) | {0}) == visitor.state.machine.steps
    share = percent(role_shares(visitor.state.weights)["L1H2"]["previous"])
    assert share in visitor.more()[1]


def test_the_gauge_marks_any_heads_at_any_step_while_frames_go_on(visitor, qtbot):
    go(visitor, "parts")
    visitor.open("training")
    visitor.touch("drum.back")
    weights = visitor.state.machine.weights_at(visitor.scene.inputs.step)
    pulled, frames = [Head(1, 0), Head(1, 1)], []
    visitor.window.frame_drawn.connect(lambda: frames.append(visitor.window.worker.busy))
    for head in pulled:
        QTest.mouseClick(visitor.window, visitor.LEFT, pos=visitor.where(f"parts.{head.name}"))
    assert "Measuring…" in on_card(visitor)
    qtbot.waitUntil(lambda: not visitor.window.worker.busy, timeout=60_000)
    assert sum(frames) > 5
    score = copy_exam().score(weights, Edits(pulled))
    cost = round(100 * score) - round(
        100 * copy_exam().score(weights, Edits([*pulled, Head(1, 2)]))
    )
    english = english_exam(visitor.state.machine).score(weights, Edits(pulled))
    assert {percent(score), percent(english), f"−{cost} pts"} <= set(on_card(visitor))


def test_temperature_and_top_k_shape_the_glasses(visitor):
    def assert_glasses_hold(chances):
        parts = visitor.window.picture.parts
        levels = next(part for part in parts if isinstance(part, Glasses)).levels.now
        np.testing.assert_allclose(levels, np.sort(chances)[:-6:-1], atol=0.011)

    go(visitor, "writing")
    trace = visitor.expected(visitor.scene.inputs.text)
    logits = trace.logits[-1]
    assert_glasses_hold(trace.probs[-1])
    visitor.touch((1270 + 400 * 0.1, visitor.where("temperature").y()))
    assert "Temperature 0.2" in visitor.reads()
    assert_glasses_hold(np.exp(logits / 0.2) / np.exp(logits / 0.2).sum())
    visitor.touch("temperature")  # its middle is the machine's own chances again
    visitor.touch("deeper")
    visitor.touch(card_point(visitor, TRACKS[0].left(), TRACKS[0].center().y()))
    visitor.key("Escape")
    assert_glasses_hold(np.eye(30)[logits.argmax()])
    visitor.touch("one_letter")
    assert visitor.scene.inputs.text == "once upon a time " + ALPHABET[logits.argmax()]


def test_the_cache_has_a_switch_once_it_is_explained(visitor):
    go(visitor, "cost")
    assert "cache" not in visitor.names()
    go(visitor, "cache")
    assert "20" in visitor.reads()
    visitor.touch("cache")
    assert (visitor.scene.writing.cache, "210" in visitor.reads()) == (False, True)
    assert "KV cache" not in visitor.caption()


def test_the_memory_bill_scales_up_to_gpt_3(visitor):
    go(visitor, "memory")
    visitor.touch(card_point(visitor, 1070, 173))
    assert (
        "GPT-3 keeps 2,359,296 numbers a token, or 4.7 MB. For 2,048 tokens that is 9.7 GB."
        in visitor.caption()
    )


def test_the_waves_can_be_read_at_any_place_even_past_the_text(visitor):
    go(visitor, "waves")
    visitor.touch(card_point(visitor, 190 + 850, 150))
    assert f"At place 64, the top wave stands at {signed(np.sin(63))}" in visitor.caption()


def test_a_beats_card_waits_behind_its_button_and_has_words_of_its_own(visitor):
    go(visitor, "mix")
    on_the_cabinet = visitor.caption()
    assert "mix card" not in visitor.names()
    visitor.touch("aside")
    assert visitor.scene.staged_card == cards.Mix()
    assert not re.search("[Cc]rank|Without the beads", visitor.caption())
    visitor.touch("aside")
    assert visitor.caption() == on_the_cabinet
