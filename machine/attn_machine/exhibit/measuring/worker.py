"""The one worker for slow sums. The scene says what is wanted, and results arrive as updates."""

import sys
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import Any, NamedTuple

from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.arrangement import arrangement
from attn_machine.exhibit.chat.answerer import Answerer
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine.exhibit.measuring.beads import beads_test
from attn_machine.exhibit.measuring.learning import english_tests
from attn_machine.exhibit.measuring.lens import lens_test
from attn_machine.exhibit.measuring.meaning import neighbour_test, rise_tests
from attn_machine.exhibit.measuring.measurements import Job, Measures
from attn_machine.exhibit.measuring.patching import two_texts
from attn_machine.exhibit.measuring.trial import trial_tests, whole_guess
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has
from attn_machine.exhibit.tracing import run
from attn_machine.measure.slices import Result
from attn_machine.model.trace import Trace
from attn_machine.store.machine import Machine

# A trace is hundreds of short sums, and each waits its turn while the window draws. Python's usual
# turn is 5 ms.
TURN_SECONDS = 0.0005
_SHOWN_BY = {Focus.PULLING: Measures.GAUGES, Focus.JOBS: Measures.ROLES}
_THREAD = ThreadPoolExecutor(1, "worker")
_TRACER = ThreadPoolExecutor(1, "tracer")  # so that a key never queues behind a measurement


class _Task(NamedTuple):
    result: Future[Any]
    dropped: Event
    so_far: list[Any]  # It holds the newest unfinished result, once there is one.


class _Tracing(NamedTuple):
    result: Future[Trace]
    machine: Machine
    inputs: Inputs


class Worker:
    def __init__(self, state: MachineState) -> None:
        self._state = state
        self._tasks: dict[tuple[Machine, Job[Any]], _Task] = {}
        self._tracing: _Tracing | None = None
        self._answerer = Answerer(state, _TRACER)
        sys.setswitchinterval(TURN_SECONDS)
        state.has_worker = True
        state.subscribe(self._follow)

    @property
    def busy(self) -> bool:
        return bool(self._tasks or self._tracing or self._answerer.run)

    def deliver(self) -> None:
        """Hand over what is finished. Call it on the state's own thread."""
        state, tracing = self._state, self._tracing
        if tracing and tracing.result.done():
            self._tracing = None
            if tracing.machine is state.machine:
                state.take_trace(tracing.result.result(), tracing.inputs)
            self._trace_on()
        self._answerer.deliver()
        done = {job: t.result.result() for (_, job), t in self._tasks.items() if t.result.done()}
        begun = {job: t.so_far[0] for (_, job), t in self._tasks.items() if t.so_far}
        if done or any(state.measurements.begun.get(job) is not begun[job] for job in begun):
            state.show(state.scene, measured=state.measurements.plus(done, begun))

    def finish(self) -> None:
        while self.busy:
            running = *self._tasks.values(), self._tracing, self._answerer.run
            wait([each.result for each in running if each])
            self.deliver()

    def _trace_on(self) -> None:
        """One run at a time, and always of the newest text: those in between are never run."""
        state, inputs = self._state, self._state.scene.inputs
        if state.working and not self._tracing:
            result = _TRACER.submit(run, state.machine, inputs, state.trace)
            self._tracing = _Tracing(result, state.machine, inputs)

    def _follow(self) -> None:
        self._trace_on()
        self._answerer.follow()
        machine, earlier = self._state.machine, self._tasks
        self._tasks = {
            (machine, job): earlier.get((machine, job)) or _start(machine, job)
            for job in dict.fromkeys(_wanted(self._state))
        }
        for key in earlier.keys() - self._tasks.keys():
            earlier[key].dropped.set()


def measured(state: MachineState) -> MachineState:
    """A snapshot in which nothing is still being measured."""
    snapshot = state.snapshot()
    Worker(snapshot).finish()
    return snapshot


def _wanted(state: MachineState) -> list[Job[Any]]:
    scene, selection, inputs = state.scene, state.scene.selection, state.scene.inputs
    measures = _SHOWN_BY.get(selection.focus, Measures.NOTHING)
    # A card that waits aside needs nothing, unless it holds a large model's second text.
    waits = selection.aside and not isinstance(selection.card, cards.Swap)
    for asking in (None if waits else selection.card, selection.overlay, state.beat):
        measures |= asking.measures if asking else Measures.NOTHING
    jobs: list[Job[Any] | None] = ChatReading(state).jobs() if scene.in_chat else []
    if inputs.tokens and not state.working:
        if not state.drawn_whole:  # Its captions compare each guess with the untouched machine's.
            jobs += whole_guess(state), *trial_tests(state)
            jobs += _of_the_open_part(state)
        if Measures.PATCH_MAP in measures and (texts := two_texts(state)):
            jobs.append(texts.test)
    if arrangement(scene).rate_dial or beat_has(scene, Feature.RATE_DIAL):
        jobs += english_tests(inputs)
    jobs += measures.jobs(state.machine, inputs.step, inputs.pulled, inputs.ablation)
    return [job for job in jobs if job and state.measurements.of(job) is None]


def _of_the_open_part(state: MachineState) -> list[Job[Any] | None]:
    match state.scene.selection.focus:
        case Focus.BEADS:
            return [beads_test(state)]
        case Focus.LAYERS:
            return [lens_test(state)]
        case Focus.NEIGHBOURS:
            return [neighbour_test(state)]
        case Focus.SENSES:
            return [*rise_tests(state)]
    return []


def _start(machine: Machine, job: Job[Any]) -> _Task:
    dropped, so_far = Event(), list[Any]()
    return _Task(_THREAD.submit(_work, machine, job, dropped, so_far), dropped, so_far)


def _work(
    machine: Machine, job: Job[Result], dropped: Event, so_far: list[Result]
) -> Result | None:
    slices = job.work(machine)
    while not dropped.is_set():
        try:
            if (unfinished := next(slices)) is not None:
                so_far[:] = [unfinished]
        except StopIteration as end:
            result: Result = end.value
            return result
    return None
