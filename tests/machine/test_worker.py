"""Slow sums: the scene asks for them, the worker does them, and they arrive as updates."""

import threading

import pytest

from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.measuring.measurements import CopyTest
from attn_machine.exhibit.measuring.worker import Worker
from attn_machine.exhibit.scene import Focus
from attn_machine.measure.copying import copy_exam
from attn_machine.model.edits import Edits
from attn_machine.model.shape import Head
from tests.helpers import change

PULLED = frozenset({Head(1, 0), Head(1, 2)})


def test_reading_a_mark_starts_no_work(state):
    worker = Worker(state)
    change(state, pulled=PULLED)
    assert state.measurements.copy_score(9000, PULLED) is None
    assert not worker.busy


def test_what_a_card_needs_arrives_as_an_update_on_the_states_own_thread(state):
    worker, heard = Worker(state), []
    change(state, step=400, pulled=PULLED, focus=Focus.PULLING)
    state.subscribe(
        lambda: heard.append(
            (threading.current_thread(), state.measurements.copy_score(400, PULLED))
        )
    )
    worker.finish()
    score = copy_exam().score(state.weights, Edits(PULLED))
    assert heard == [(threading.current_thread(), None), (threading.current_thread(), score)]


def test_work_that_is_no_longer_wanted_stops_and_is_never_shown(state, twin, monkeypatch):
    begun, go_on, slices = threading.Event(), threading.Event(), []

    def slow(job, machine):
        for _ in range(100):
            slices.append(machine)
            begun.set()
            go_on.wait()
            yield
        return float(machine is twin)

    monkeypatch.setattr(CopyTest, "work", slow)
    worker, first = Worker(state), state.machine
    change(state, pulled=PULLED, focus=Focus.PULLING)
    begun.wait()
    actions.use_machine(state, twin)
    go_on.set()
    worker.finish()
    assert slices.count(first) == 1
    assert state.measurements.copy_score(9000, PULLED) == 1


def test_a_fault_in_the_worker_is_raised_and_not_lost(state, monkeypatch):
    monkeypatch.setattr(CopyTest, "work", lambda *_: 1 / 0)
    worker = Worker(state)
    change(state, pulled=PULLED, focus=Focus.PULLING)
    with pytest.raises(ZeroDivisionError):
        worker.finish()
