"""What the model card says of the machine of one layer, measured afresh."""

import pytest

from attn_machine.measure.copying import Exam, copy_strings
from attn_machine.measure.jump import jump_of
from attn_machine.measure.report import measure

OPENING = "she said to the king, "


def test_it_has_no_induction_head_and_no_jump_and_misses_every_target(one_layer):
    report = measure(one_layer)
    figures = report.copy, report.own_word, report.names
    assert figures == pytest.approx((0.357, 0.069, 0.020), abs=0.003)
    assert max(head.shares["induction"] for head in report.heads) < 0.11
    assert jump_of(one_layer) is None
    assert [target.met for target in report.targets] == [False] * 8


def test_its_copying_does_not_survive_a_few_words_of_english(machine, one_layer):
    strings, start = copy_strings(), len(OPENING)
    exam = Exam.of(
        [OPENING + string * 2 for string in strings],
        [(start + len(string) + 1, start + 2 * len(string)) for string in strings],
    )
    scores = [exam.score(each.weights_at(9000)) for each in (machine, one_layer)]
    assert scores == pytest.approx([0.837, 0.014], abs=0.003)
