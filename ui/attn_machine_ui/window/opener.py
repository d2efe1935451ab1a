"""Brings GPT-2 to the stage on a thread: downloads it if asked to, opens it, and measures it."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from attn_machine.errors import InputError
from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import card_actions, presenting
from attn_machine.exhibit.library import open_download
from attn_machine.exhibit.scene import Route
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Arrival, Fetch
from attn_machine.exhibit.tour import route
from attn_machine.store.catalogue import DOWNLOADS, GPT2
from attn_machine.store.download import DownloadError, get
from attn_machine.store.machine import Machine

POLL_MS = 100


class Opener(QObject):
    opened = Signal(Machine)
    withdrawn = Signal(str)  # from a kiosk, for this reason

    def __init__(self, state: MachineState, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self._work: Future[Machine] | None = None
        self._cancelled = Event()
        self._progress = Fetch()  # the thread writes this, and the timer shows it
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def knock(self) -> None:
        """Start GPT-2's tour, or offer its download, which waits for the card's own button."""
        state = self._state
        if GPT2 in state.library:
            route.open_up(state, state.library[GPT2])
            route.begin(state, Route.GPT2)
            return
        card_actions.toggle_overlay(state, cards.Download())
        if DOWNLOADS[GPT2].is_here or state.venue.kiosk:
            self.start()
        elif not self.busy:
            self._show(Fetch())

    def start(self) -> None:
        if self.busy:
            return
        downloads = not DOWNLOADS[GPT2].is_here and not self._state.venue.kiosk
        self._cancelled.clear()
        self._progress = Fetch(Arrival.DOWNLOADING if downloads else Arrival.OPENING)
        thread = ThreadPoolExecutor(1, "opener")
        self._work = thread.submit(self._fetch, downloads)
        thread.shutdown(wait=False)
        self._timer.start()
        self._show(self._progress)

    def cancel(self) -> None:
        self._cancelled.set()

    def _fetch(self, downloads: bool) -> Machine:
        if downloads:
            get(DOWNLOADS[GPT2], self._note, self._cancelled.is_set)
        self._progress = Fetch(Arrival.OPENING)
        return open_download(GPT2)

    def _note(self, done: int, total: int) -> None:
        self._progress = Fetch(Arrival.DOWNLOADING, round(done / max(total, 1), 3))

    def _poll(self) -> None:
        state, work = self._state, self._work
        if work is None or not work.done():
            self._show(self._progress)
            return
        self._work = None
        self._timer.stop()
        try:
            state.library.add(work.result())
        except DownloadError as error:
            stopped = self._cancelled.is_set()
            self._show(
                Fetch() if stopped else Fetch(Arrival.FAILED, reason=error.reason.name.lower())
            )
        except (InputError, MemoryError) as error:
            self._fail(
                str(error) if isinstance(error, InputError) else "there is too little memory"
            )
        else:
            self._show(Fetch())
            self.opened.emit(work.result())
            # The visitor may have gone elsewhere, or be waiting for a stop of a lesson.
            if state.scene.shows(cards.Download) and not presenting.waits_for_gpt2(state):
                route.open_up(state, work.result())
                route.begin(state, Route.GPT2)

    def _fail(self, cause: str) -> None:
        """At a kiosk the cause is for staff, and no later visitor is led to the same failure."""
        state = self._state
        if state.venue.kiosk:
            state.venue = state.venue.without(GPT2)
            self._show(Fetch(Arrival.FAILED, reason="unavailable"))
            self.withdrawn.emit(f"GPT-2 is not offered until the kiosk is started again: {cause}")
        else:
            self._show(Fetch(Arrival.FAILED, reason="other", detail=cause))

    def _show(self, fetch: Fetch) -> None:
        around = self._state.scene.surroundings
        if around.fetch != fetch:
            self._state.update(replace(around, fetch=fetch))
