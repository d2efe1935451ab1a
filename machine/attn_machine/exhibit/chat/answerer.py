"""Runs the chatbot on a thread, which writes on without waiting for the window."""

from collections import deque
from concurrent.futures import Executor, Future
from contextlib import closing
from random import Random
from threading import Event
from typing import Any, NamedTuple

from attn_machine.exhibit.chat.answering import Step, answering
from attn_machine.exhibit.chat.cores import on_spare_cores
from attn_machine.exhibit.chat.talk import Talk
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.venue import Venue
from attn_machine.model.generation import Writer
from attn_machine.store.machine import Machine


class _Run(NamedTuple):
    result: Future[Any]
    steps: deque[Step]
    dropped: Event


class Answerer:
    def __init__(self, state: MachineState, thread: Executor) -> None:
        self._state, self._thread = state, thread
        self._writer = Writer(Random())
        self.run: _Run | None = None
        self._following: tuple[Machine, Talk] | None = None

    def follow(self) -> None:
        """Any change that the run did not make itself drops it, within one layer's work."""
        state = self._state
        wanted = (state.machine, state.scene.talk) if state.scene.in_chat else None
        if wanted == self._following:
            return
        if self.run:
            self.run.dropped.set()
        self._following, self.run = wanted, None
        if wanted is None:
            self._writer = Writer(Random())  # This lets go of its cache, and of the weights.
        elif state.scene.talk.is_writing or state.sight is None:
            steps, dropped = deque[Step](), Event()
            work = _answer, *wanted, state.venue, self._writer, steps, dropped
            self.run = _Run(self._thread.submit(*work), steps, dropped)

    def deliver(self) -> None:
        """Show the newest step. Call it on the state's own thread."""
        if not (run := self.run):
            return
        if run.result.done():
            self.run = None
            run.result.result()
        if steps := [run.steps.popleft() for _ in range(len(run.steps))]:
            self._following = self._state.machine, steps[-1].talk
            self._state.take_sight(*steps[-1])


def _answer(
    machine: Machine, talk: Talk, venue: Venue, writer: Writer, steps: deque[Step], dropped: Event
) -> None:
    with closing(on_spare_cores(answering(talk, machine, venue, writer))) as work:
        for step in work:
            if dropped.is_set():
                return
            if step:
                steps.append(step)
