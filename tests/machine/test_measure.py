from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from attn_machine.measure.copying import copy_exam, copy_strings, own_word_exam
from attn_machine.measure.finishing import finished_share, fooled_share, is_fooled
from attn_machine.measure.jump import jump_of, steepest_gain
from attn_machine.measure.report import measure
from attn_machine.measure.roles import copiers_by_strength, role_of, role_shares
from attn_machine.measure.visitors import NAMES, SENTENCES, WORDS
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head, Shape
from attn_machine.store.machine import Moment, PlantedWord
from attn_machine.text.alphabet import ALPHABET, GIBBERISH_EXAMPLE, encode
from benchmarks import sentences


def test_the_shipped_machine_meets_every_target(machine):
    report = measure(machine)
    assert len(report.targets) == 14
    assert [target for target in report.targets if not target.met] == []
    assert report.copy >= 0.96
    assert report.own_word >= 0.88


def test_an_older_machine_is_held_only_to_the_targets_that_it_was_made_for(v1):
    report = measure(v1)
    assert [target.met for target in report.targets] == [True] * 11
    assert (report.names < 0.82, report.diet_change) == (True, None)


def test_a_word_is_finished_only_if_every_letter_after_those_given_is_guessed(v1):
    weights = v1.weights_at(9000)
    for given in (1, 2):
        marks = []
        for name, sentence in product(NAMES[:20], SENTENCES[:3]):
            text = sentence.format(name)
            best = forward(weights, encode(text[:-1])).probs.argmax(-1)
            marks.append("".join(ALPHABET[token] for token in best).endswith(name[given:]))
        assert 0 < np.mean(marks) < 1
        assert finished_share(weights, NAMES[:20], SENTENCES[:3], given) == np.mean(marks)


def test_only_the_induction_heads_threads_fool_it(machine):
    weights, copiers = machine.weights_at(9000), [Head(1, 0), Head(1, 1), Head(1, 2)]
    assert is_fooled(weights, copiers, GIBBERISH_EXAMPLE, 1)
    assert fooled_share(weights, [Head(1, 3)], NAMES[:10], SENTENCES) < 0.3


def test_a_run_is_chosen_on_other_names_and_sentences_than_it_is_reported_on():
    chosen_on = " ".join([sentences.NAMES, sentences.WORDS, *sentences.KINDS_OF_NAME.values()])
    assert not {*NAMES, *WORDS} & set(chosen_on.split())
    assert not set(SENTENCES) & set(sentences.sentences_in(sentences.RUN_SENTENCES))


def test_an_untrained_machine_misses_the_targets(machine):
    untrained = replace(
        machine, description=replace(machine.description, record=machine.record[:1])
    )
    report = measure(untrained)
    assert report.copy < 0.06
    assert {head.role for head in report.heads} == {"none"}
    assert sum(not target.met for target in report.targets) == 12


def test_the_twin_starts_alike_reads_better_and_cannot_copy(machine, twin):
    assert all(np.array_equal(twin.tensors[name][0], t[0]) for name, t in machine.tensors.items())
    assert twin.steps == machine.steps
    assert twin.record[-1].loss < machine.record[-1].loss
    assert measure(twin).copy <= 0.10


@pytest.mark.parametrize("step", [0, 350, 9000])
def test_the_record_is_true_of_the_weights(machine, step):
    weights, moment = machine.weights_at(step), machine.moment_at(step)
    assert copy_exam().score(weights) == pytest.approx(moment.copy, abs=2e-3)
    for name, shares in role_shares(weights).items():
        assert shares == pytest.approx(moment.heads[name], abs=2e-3)


def test_steps_are_closest_together_through_the_jump(machine):
    jump, gaps = steepest_gain(machine.record), np.diff(machine.steps)
    within = [jump.start <= step < jump.end for step in machine.steps[:-1]]
    assert gaps[within].max() == gaps.min()


def test_the_copy_test_equals_marking_each_string_alone(machine):
    weights, marks = machine.weights_at(375), []
    assert len(copy_strings()) == 200
    for string in copy_strings():
        best = forward(weights, encode(string * 2)).probs.argmax(-1)
        marks += [ALPHABET[best[len(string) + i - 1]] == string[i] for i in range(1, len(string))]
    assert copy_exam().score(weights) == pytest.approx(np.mean(marks), abs=1e-3)


def test_the_own_word_test_marks_the_second_appearance_from_its_third_letter():
    exam = own_word_exam([PlantedWord("a wxyz b wxyz wxyz", "wxyz")])
    assert np.flatnonzero(exam.marked).tolist() == [11, 12]


def test_a_head_that_looks_at_what_came_next_but_writes_against_it_is_no_copier():
    shape, idle = Shape(n_layers=1), {"previous": 0, "duplicate": 0, "start": 0}
    found = {"L1H1": (0.2, 0.5), "L1H2": (0.9, -1), "L1H3": (0.6, 0.1), "L1H4": (0.05, 1)}
    shares = {name: idle | {"induction": x, "writes": y} for name, (x, y) in found.items()}
    assert [head.name for head in copiers_by_strength(shares, shape, 0.1)] == ["L1H3", "L1H1"]
    assert [role_of(each) for each in shares.values()] == ["none", "none", "induction", "none"]


def test_an_induction_head_is_not_named_after_where_it_rests():
    assert role_of({"induction": 0.6, "previous": 0, "two-back": 0, "spaces": 0.8}) == "induction"
    assert role_of({"induction": 0.1, "previous": 0.5, "two-back": 0.3, "spaces": 0.2}) == "none"


def test_a_jump_is_at_most_500_steps_long():
    record = [Moment(s, 1, c, {}) for s, c in [(0, 0), (400, 0.1), (900, 0.7), (1000, 0.9)]]
    jump = steepest_gain(record)
    assert (jump.start, jump.end, jump.gain) == (400, 900, 0.6)


def test_only_the_machine_that_learns_to_copy_has_a_jump(machine, twin):
    jump = jump_of(machine)
    assert machine.moment_at(jump.start).copy < 0.2 < 0.8 < machine.moment_at(jump.end).copy
    assert jump.end - jump.start <= 250
    assert jump_of(twin) is None
