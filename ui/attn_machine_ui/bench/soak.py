"""Seeded random input to a real kiosk window, watching for faults, stalls and growth."""

import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from random import Random
from statistics import median
from typing import Any

import psutil
from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, qInstallMessageHandler
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from attn_machine.exhibit.changes.text_actions import type_text
from attn_machine.exhibit.library import name_of, open_download
from attn_machine.exhibit.scene import DESK_DRAWERS, Drawer
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.exhibit.tour import performing, route
from attn_machine.exhibit.tour.books import BEAT_NAMED
from attn_machine.exhibit.tour.doors.chatbot import CHATBOT_BEATS
from attn_machine.exhibit.tour.minute import MINUTE
from attn_machine.exhibit.unattended.attendant import Rules
from attn_machine.exhibit.unattended.autoplay import SLOWEST_GUESS
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.measure.prose import PROSE
from attn_machine.store.catalogue import CHATBOT, GPT2
from attn_machine.store.machine_file import load_machine
from attn_machine.text.alphabet import ALPHABET
from attn_machine.text.greeting import LONGEST_NAME, whole
from attn_machine_ui.action_table.machine import DRAWERS
from attn_machine_ui.action_table.menu import PLACES
from attn_machine_ui.action_table.navigation import DOOR_WAYS
from attn_machine_ui.bench.timing import show
from attn_machine_ui.i18n.words import languages
from attn_machine_ui.user_files.settings import Settings
from attn_machine_ui.window.system.application import warm_up
from attn_machine_ui.window.venues.kiosk import KioskWindow

WARM_UP = 0.25  # of the run
SAMPLES_COMPARED = 0.15  # of the run, just after the warm-up and at the end
STALL_MS = 250
MOST_FAULTS_TOLD = 10
CHILDREN, HAND = range(1, 4), range(4, 9)  # their fingers' numbers
KEYS = [
    "Backspace",
    "Delete",
    "Left",
    "Right",
    "Up",
    "Down",
    "Home",
    "End",
    "Tab",
    "Return",
    "Escape",
    "PageUp",
    "PageDown",
    "PageDown",
]
PASTES = [PROSE, PROSE * 300, "Don’t, café，。", "你好 123 😀", "", "1e9", "0,5", "-800"]


class Soak:
    def __init__(self, size: QSize, seed: int, model: str = "") -> None:
        """With the name of a download, most of the time is spent on that."""
        self._rng, self._size = Random(seed), size
        venue = Venue(VenueKind.KIOSK, models=(), word_filter=Settings().word_filter())
        if model:
            venue = replace(venue, models=(model,), free_typing=True)
        self._state = MachineState(load_machine(), venue=venue)
        if model:
            self._state.library.add(open_download(model))
        route.start_over(self._state)
        self._window = KioskWindow(self._state, Rules(), lambda _: None)
        self._screen = QTest.createTouchDevice()
        self._down: dict[int, QPoint] = {}  # the fingers that are on it
        self._events: Counter[str] = Counter()
        self._beats: set[str | None] = set()
        self._drawers: set[Drawer | None] = set()
        self._faults: list[str] = []
        self._longest = self._stalls = self._most_fingers = self._on_gpt2 = self._in_chat = 0
        self._doings: dict[Callable[[], None], float] = {
            self._letter: 30, self._key: 12, self._control: 22, self._touch: 12, self._drag: 5,
            self._paste: 2, self._language: 0.4, self._room: 0.8, self._resize: 0.15,
            self._beat: 1.5, self._idle: 0.15, self._drawer: 2, self._minute: 0.4,
            self._crowd: 3, self._hand: 1, self._dictate: 12 * (model == GPT2),
            self._chat: 30 * (model == CHATBOT),
        }  # fmt: skip

    def run(self, seconds: float | None, events: int | None = None) -> dict[str, Any]:
        """For that long, or else for that many events."""
        sys.excepthook = self._note_fault
        qInstallMessageHandler(self._note_warning)
        show(self._window, self._size)
        warm_up()

        process, start = psutil.Process(), time.monotonic()
        memory: dict[int, float] = {}  # by thousandths of the run
        full_width = self._window.width()
        # So that even a short run meets them.
        first = [self._minute, self._drawer, self._hand, self._crowd, self._room]

        def share_done() -> float:
            if seconds:
                return (time.monotonic() - start) / seconds
            return self._events.total() / (events or 1)

        while (share := share_done()) < 1 or first:
            doing = self._rng.choices(list(self._doings), list(self._doings.values()))[0]
            (first.pop(0) if first else doing)()
            if self._window.width() >= full_width:  # a smaller window would hide growth
                memory[int(1000 * share)] = process.memory_info().rss / 1e6
        self._window.hide()
        qInstallMessageHandler(None)

        # Memory rises and falls with the scene, so medians are compared.
        early, late = (
            median(
                [mb for at, mb in memory.items() if 0 <= at / 1000 - begin < SAMPLES_COMPARED]
                or memory.values()
            )
            for begin in (WARM_UP, 1 - SAMPLES_COMPARED)
        )
        return {
            "platform": QApplication.platformName(),
            "seconds": round(time.monotonic() - start, 1),
            "events": self._events.total(),
            "events_by_kind": dict(self._events),
            "events_on_gpt2": self._on_gpt2,
            "events_in_chat": self._in_chat,
            "beats_visited": len(self._beats - {None}),
            "drawers_opened": len(self._drawers - {None}),
            "most_fingers": self._most_fingers,
            "faults": len(self._faults),
            "first_faults": self._faults[:MOST_FAULTS_TOLD],
            "longest_ms": self._longest,
            "stalls": self._stalls,
            "rss_mb": round(late, 1),
            "peak_mb": round(max(memory.values()), 1),
            "growth_mb": round(late - early, 1),
        }

    def _note_fault(self, _: object, fault: BaseException, __: object) -> None:
        """For one that Qt caught in a timer, which would otherwise only be printed."""
        self._faults.append("".join(traceback.format_exception(fault)))
        traceback.print_exception(fault)

    def _note_warning(self, _: object, __: object, message: str) -> None:
        if "propagateSizeHints" not in message:  # said of any resizing where there is no display
            self._faults.append(f"Qt: {message}")

    def _send(self, kind: str, act: Callable[[], object]) -> None:
        """One event, and then one turn of the event loop, in which its frame is drawn."""
        began = time.perf_counter()
        try:
            act()
            QApplication.processEvents()
        except Exception:
            self._faults.append(traceback.format_exc())
        took = round(1000 * (time.perf_counter() - began))
        self._events[kind] += 1
        self._in_chat += self._state.scene.in_chat
        self._on_gpt2 += name_of(self._state.machine) == GPT2
        self._beats.add(self._state.scene.tour.beat)
        self._drawers.add(self._state.scene.selection.drawer)
        self._longest, self._stalls = max(self._longest, took), self._stalls + (took > STALL_MS)

    def _finger(self, action: str, point: QPoint, kind: str = "touch") -> None:
        self._fingers(action, {0: point}, kind)

    def _fingers(self, action: str, points: dict[int, QPoint], kind: str) -> None:
        """As a touch screen reports them: with all the others that are down, each trembling."""
        sequence = QTest.touchEvent(self._window, self._screen, False)
        for number, point in (self._down | points).items():
            if number in points:
                getattr(sequence, action)(number, point, self._window)
            else:
                sequence.move(number, point + QPoint(self._rng.randint(-1, 1), 0), self._window)
        self._down |= points
        self._most_fingers = max(self._most_fingers, len(self._down))
        if action == "release":
            self._down = {n: point for n, point in self._down.items() if n not in points}
        self._send(kind, lambda: sequence.commit(False))

    def _hand(self) -> None:
        """It comes down, and rests through whatever follows until it is its turn again."""
        if resting := {n: point for n, point in self._down.items() if n in HAND}:
            self._fingers("release", resting, "fingers")
        else:
            wrist = self._anywhere() * 0.8
            fingers = HAND[: self._rng.randint(1, len(HAND))]
            self._fingers("press", {n: wrist + QPoint(9 * n, n) for n in fingers}, "fingers")

    def _crowd(self) -> None:
        """Children tap and drag across one another. The first goes for what can be dragged."""
        for _ in range(16):
            child = self._rng.choice(CHILDREN)
            if child not in self._down:
                targets, first = self._window.picture.targets(), child == CHILDREN[0]
                liked = [t for t in targets if (t.drag if first else t.focusable)] or targets
                point = self._window.to_widget.map(self._rng.choice(liked).box.center())
                self._fingers("press", {child: point.toPoint()}, "fingers")
            elif self._rng.random() < (0.9 if child == CHILDREN[0] else 0.3):
                self._fingers("move", {child: self._anywhere()}, "fingers")
            else:
                self._fingers("release", {child: self._down[child]}, "fingers")
        if last := {n: point for n, point in self._down.items() if n in CHILDREN}:
            self._fingers("release", last, "fingers")

    def _tap(self, point: QPointF, kind: str) -> None:
        for action in ("press", "release"):
            self._finger(action, self._window.to_widget.map(point).toPoint(), kind)

    def _tap_on(self, names: set[str], kind: str) -> None:
        if targets := [t for t in self._window.picture.targets() if t.name in names]:
            self._tap(self._rng.choice(targets).box.center(), kind)

    def _anywhere(self) -> QPoint:
        return QPoint(
            self._rng.randrange(self._window.width()), self._rng.randrange(self._window.height())
        )

    def _letter(self) -> None:
        self._type(self._rng.choice(ALPHABET + "0123-É"), "key")

    def _type(self, typed: str, kind: str) -> None:
        event = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, typed)
        self._send(kind, lambda: QApplication.sendEvent(self._window, event))

    def _dictate(self) -> None:
        """A few words to GPT-2. Its numbers are not always waited for."""
        state, gpt2 = self._state, self._state.library.get(GPT2)
        if gpt2 and state.machine is not gpt2 and self._window.admits():
            self._send("room", lambda: route.open_up(state, gpt2))
        start = self._rng.randrange(len(PROSE))
        for letter in PROSE[start : start + self._rng.randrange(12)]:
            self._type(letter, "dictation")
        while state.working and self._rng.random() < 0.98:
            self._send("waiting", lambda: QTest.qWait(10))

    def _chat(self) -> None:
        """Work a step of the chatbot's door, or chat freely. It is mostly cut off as it writes."""
        state, rng = self._state, self._rng
        if self._window.admits() and (not state.scene.in_chat or rng.random() < 0.15):
            self._send("room", lambda: route.go_to(state, rng.choice(CHATBOT_BEATS)))
        if rng.random() < 0.2:
            start = rng.randrange(len(PROSE))
            self._send("dictation", lambda: type_text(state, PROSE[start:][: rng.randrange(300)]))
            self._send("key", lambda: QTest.keyClick(self._window, Qt.Key.Key_Return))
        else:
            self._send("experiment", lambda: performing.perform(state))
        while self._window.worker.busy and rng.random() < 0.97:
            self._send("waiting", lambda: QTest.qWait(30))

    def _key(self) -> None:
        key = getattr(Qt.Key, f"Key_{self._rng.choice(KEYS)}")
        event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier)
        self._send("key", lambda: QApplication.sendEvent(self._window, event))

    def _paste(self) -> None:
        """Past the kiosk's own refusal to paste, so that a desktop's way is tried too."""
        QApplication.clipboard().setText(self._rng.choice(PASTES))
        if self._window.admits():
            self._send("paste", self._window.keys.paste)

    def _control(self) -> None:
        focusable = {t.name for t in self._window.picture.targets() if t.focusable}
        self._tap_on(focusable - {"restart", "language", "free_play", "to_machine"}, "touch")

    def _touch(self) -> None:
        point = self._anywhere()
        for action in ("press", "release"):
            self._finger(action, point)

    def _drag(self) -> None:
        self._drag_from(self._anywhere())

    def _drag_from(self, start: QPoint) -> None:
        end = self._anywhere()
        self._finger("press", start, "drag")
        for step in range(1, 6):
            self._finger("move", start + (end - start) * (step / 5), "drag")
        self._finger("release", end, "drag")

    def _language(self) -> None:
        self._tap_on({"language"}, "language")
        self._tap_on({f"language.{name}" for name in languages()}, "language")

    def _room(self) -> None:
        self._tap_on({"menu"}, "menu")
        self._tap_on({"restart", *(place.name for place in PLACES)}, "room")

    def _drawer(self) -> None:
        """By its tab, or through the menu where a beat has put that away."""
        drawer = self._rng.choice(DESK_DRAWERS if self._state.scene.at_desk else list(DRAWERS))
        if not any(target.name == f"drawer.{drawer}" for target in self._window.picture.targets()):
            self._tap_on({"menu"}, "menu")
        self._tap_on({f"drawer.{drawer}", f"tool.{drawer}"}, "drawer")

    def _minute(self) -> None:
        """From a name to a door. Stray keys would begin the name again before it was finished."""
        self._window.admits()
        self._tap_on({"restart"}, "minute")
        for _ in range(self._rng.randrange(LONGEST_NAME + 3)):
            self._type(self._rng.choice(ALPHABET), "minute")
        self._tap_on({"next"}, "minute")
        for _ in whole(self._state.scene.tour.word):
            self._send("minute", lambda: self._window.advance(SLOWEST_GUESS))
        for _ in MINUTE[1:]:
            self._tap_on({"next"}, "minute")
            self._send("minute", self._window.picture.motion.settle)
            for target in self._window.picture.targets():
                if target.name in ("handle", "crank"):
                    self._drag_from(self._window.to_widget.map(target.box.center()).toPoint())
        self._tap_on({door.name for door in DOOR_WAYS.values()}, "minute")

    def _beat(self) -> None:
        """Straight there, since wandering seldom reaches the late ones."""
        offered = [b for b in BEAT_NAMED.values() if route.offers(self._state.venue, b)]
        beat = self._rng.choice(offered)
        if self._window.admits():
            self._send("room", lambda: route.go_to(self._state, beat))

    def _resize(self) -> None:
        size = (
            self._size * self._rng.choice((1, 1, 1, 0.9, 2 / 3)) / self._window.devicePixelRatioF()
        )
        self._send("resize", lambda: self._window.setFixedSize(size))

    def _idle(self) -> None:
        """The kiosk's clock is put on, through the countdown and some of the attract loop."""
        while self._state.scene.surroundings.curtain != Curtain.ATTRACT:
            self._send("idle", lambda: self._window.make_round(10))
        for _ in range(self._rng.randrange(60)):
            self._send("idle", lambda: self._window.make_round(3))
            self._send("idle", lambda: self._window.advance(3))
