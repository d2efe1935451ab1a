"""Brings a large model to the stage on a thread: downloads it if asked to, and opens it.

A model is opened when its card is on show, and ahead of time when a lesson has stops on it. The
other models are let go first. Only those of the lesson stay, for as long as there is room.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from threading import Event
from weakref import WeakSet

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from attn_machine.errors import InputError
from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.last_action import Refusal
from attn_machine.exhibit.library import open_download, sweep_up
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Arrival, Fetch
from attn_machine.exhibit.tour import lesson_stops, route
from attn_machine.store.catalogue import DOWNLOADS
from attn_machine.store.download import DownloadError, get
from attn_machine.store.machine import Machine
from attn_machine.store.memory import NoRoomError
from attn_machine_ui.user_files import lesson_models
from attn_machine_ui.user_files.open_lesson import briefly
from attn_machine_ui.window.system.heap import give_back_free_memory

POLL_MS = 100
MOST_SWEEPS = 15  # A worker may need a moment to finish with a model that has been let go.


class Opener(QObject):
    opening = Signal(str)  # It gives the download's name.
    settled = Signal(str)  # That model has opened, or has been put off, and nothing went wrong.
    letting_go = Signal(object)  # Whoever holds any of this set of machines must drop them.
    withdrawn = Signal(str)  # from a kiosk, for this reason

    def __init__(self, state: MachineState, window: QWidget) -> None:
        super().__init__(window)
        self._state, self._window = state, window
        self._name = ""  # of the model that is on its way
        self._question = ""  # It was put to the chatbot, and is put to a twin that takes its place.
        self._work: Future[Machine | None] | None = None
        self._leaving: WeakSet[Machine] = WeakSet()
        self._sweeps = 0
        self._put_off: set[str] = set()  # These are not opened ahead of time again.
        self._cancelled = Event()
        self._progress = Fetch()  # The thread writes this, and the timer shows it.
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._soon = QTimer(self, interval=0, singleShot=True)  # A listener may not update.
        self._soon.timeout.connect(self._open_what_is_wanted)

    @property
    def busy(self) -> bool:
        return bool(self._name)

    def watch(self) -> None:
        """Call this once the first frame is drawn, which opening a model would hold up."""
        self._state.subscribe(lambda: self._soon.start() if self._wanted() else None)

    def knock(self, name: str) -> None:
        """Go in to the model, or show its card. A download waits for that card's own button."""
        state, scene = self._state, self._state.scene
        self._question = scene.talk.last.question
        if name in state.library:
            route.enter(state, name, self._question)
            return
        around = scene.surroundings if self.busy else replace(scene.surroundings, fetch=Fetch())
        door = replace(scene.selection, overlay=cards.Download(name))
        state.update(door, around, scene.last_action.quietly)
        self._open_what_is_wanted()

    def start(self, name: str) -> None:
        if self.busy:
            return
        self._name = name
        self._cancelled.clear()
        self._timer.start()
        if DOWNLOADS[name].is_here or self._state.venue.kiosk:
            self._make_way(keeping_the_lessons=True)
        else:
            self._note(Arrival.DOWNLOADING, 0)
            self._submit(self._download)
        self._show(self._progress)

    def cancel(self) -> None:
        self._cancelled.set()

    def let_go(self, machines: set[Machine]) -> None:
        lesson_models.let_go(self._state, machines)
        self.letting_go.emit(machines)

    @property
    def _at_the_door(self) -> str:
        """Name the model whose card is on show."""
        card = self._state.scene.selection.overlay
        return card.model if isinstance(card, cards.Download) else ""

    def _wanted(self) -> str | None:
        """Name a model that could be opened now. A failure is not tried again unasked."""
        state, door = self._state, self._at_the_door
        if self.busy or not self._window.isVisible():  # It is hidden while its lecture runs.
            return None
        ahead = [name for name in state.venue.awaited if name not in self._put_off]
        for name in filter(None, [door, *ahead]):
            if state.scene.surroundings.fetch.of(name).arrival != Arrival.FAILED and (
                name in state.venue.models if state.venue.kiosk else DOWNLOADS[name].is_here
            ):
                return name
        return None

    def _open_what_is_wanted(self) -> None:
        if name := self._wanted():
            self.start(name)

    def _make_way(self, keeping_the_lessons: bool) -> None:
        """The thread starts once the other models have left the memory."""
        state = self._state
        self.opening.emit(self._name)
        self._note(Arrival.OPENING, 0)
        others = {each for each in lesson_models.downloads_held(state) if each.source != self._name}
        if keeping_the_lessons:
            others.difference_update(stop.machine for stop in state.venue.lesson)
        if self._at_the_door != self._name:  # Nobody is waiting, so nobody is turned out for it.
            others.discard(state.machine)
        self._leaving, self._sweeps = WeakSet(others), 0
        if others:
            self.let_go(others)
        else:
            self._submit(self._open)

    def _sweep(self) -> None:
        sweep_up()
        self._sweeps += 1
        if not self._leaving or self._sweeps == MOST_SWEEPS:
            give_back_free_memory()
            self._submit(self._open)

    def _submit(self, work: Callable[[], Machine | None]) -> None:
        thread = ThreadPoolExecutor(1, "opener")
        self._work = thread.submit(work)
        thread.shutdown(wait=False)

    def _download(self) -> None:
        def note(done: int, total: int) -> None:
            self._note(Arrival.DOWNLOADING, done / max(total, 1))

        get(DOWNLOADS[self._name], note, self._cancelled.is_set)

    def _open(self) -> Machine:
        return open_download(self._name, self._note)

    def _note(self, arrival: Arrival, share: float) -> None:
        self._progress = Fetch(self._name, arrival, round(share, 3))

    def _poll(self) -> None:
        work = self._work
        if work is None:
            self._sweep()
        elif not work.done():
            self._show(self._progress)
        else:
            self._work = None
            self._take(work)

    def _take(self, work: "Future[Machine | None]") -> None:
        name, failed = self._name, partial(Fetch, self._name, Arrival.FAILED)
        try:
            machine = work.result()
        except DownloadError as error:
            self._end(
                Fetch() if self._cancelled.is_set() else failed(reason=error.reason.name.lower())
            )
        except NoRoomError as error:
            awaited = self._at_the_door == name
            if not any(each.source != name for each in lesson_models.downloads_held(self._state)):
                self._fail(failed(reason="memory", memory=(error.needed, error.free)), str(error))
            elif awaited:
                self._make_way(keeping_the_lessons=False)
            else:  # It gets its turn when one of its stops is reached.
                self._put_off.add(name)
                self.settled.emit(name)
                self._end(Fetch())
        except InputError as error:
            self._fail(failed(reason="other", detail=str(error)), str(error))
        except MemoryError:
            self._fail(failed(reason="ran_out"), "there is too little memory")
        else:
            if machine:
                self._bring_in(machine)
            else:  # It has been downloaded, and is opened if anyone still wants it.
                self._end(Fetch())
                self._open_what_is_wanted()

    def _bring_in(self, machine: Machine) -> None:
        """The visitor may have gone elsewhere by now, or be waiting at a stop of a lesson."""
        state, name = self._state, self._name
        try:
            lesson_models.take_up(state, machine)
        except InputError as error:
            assert state.venue.lesson_file
            fault = briefly(error, state.venue.lesson_file)
            self._fail(Fetch(name, Arrival.FAILED, reason="lesson", detail=fault), fault)
            if not state.venue.kiosk:
                actions.tell(state, refusal=Refusal.LESSON_BROKEN, detail=fault)
            return
        self._end(Fetch())
        if self._at_the_door == name:
            index = state.scene.surroundings.podium.stop
            if index is not None and state.venue.lesson[index].machine is machine:
                lesson_stops.go_to_stop(state, index)
            else:
                route.enter(state, name, self._question)
        self.settled.emit(name)

    def _fail(self, failure: Fetch, cause: str) -> None:
        """At a kiosk the cause is for staff, and no later visitor is led to the same failure."""
        state, title = self._state, DOWNLOADS[failure.model].title
        self._put_off.add(failure.model)
        if state.venue.kiosk:
            state.venue = state.venue.without(failure.model)
            self._end(Fetch(failure.model, Arrival.FAILED, reason="unavailable"))
            self.withdrawn.emit(f"{title} is not offered until the kiosk is started again: {cause}")
        else:
            self._end(failure)

    def _end(self, fetch: Fetch) -> None:
        self._name = ""
        self._timer.stop()
        self._show(fetch)

    def _show(self, fetch: Fetch) -> None:
        around = self._state.scene.surroundings
        if around.fetch != fetch:
            self._state.update(replace(around, fetch=fetch))
