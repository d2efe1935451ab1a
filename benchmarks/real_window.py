"""The window in which the large models are measured."""

import resource
import time
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEventLoop, QSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from attn_machine.exhibit.changes import room_actions
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import BEAT_NAMED
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.bench.timing import show
from attn_machine_ui.i18n.words import languages
from attn_machine_ui.window.exhibit import ExhibitWindow
from attn_machine_ui.window.system.application import start_qt, warm_up


class RealWindow:
    def __init__(self) -> None:
        start_qt(on_screen=True)
        self.state = MachineState(load_machine())
        self.window = ExhibitWindow(self.state)
        show(self.window, QSize(1920, 1080))
        warm_up()
        self.frames: list[float] = []
        self.window.frame_drawn.connect(lambda: self.frames.append(time.perf_counter()))

    def settle(self) -> None:
        seconds_until(lambda: not self.window.worker.busy)
        self.window.picture.motion.settle()
        QTest.qWait(40)

    def visit(self, machine: str) -> None:
        """Show every beat of the machine so named in each language, as a long day would."""
        for language in languages():
            room_actions.set_language(self.state, language)
            for beat in (beat for beat in BEAT_NAMED.values() if beat.machine == machine):
                route.go_to(self.state, beat)
                self.settle()

    def frame_gaps_ms(self) -> list[float]:
        return [1000 * (later - earlier) for earlier, later in pairwise(self.frames)]


def seconds_until(condition: Callable[[], object]) -> float:
    began = time.perf_counter()
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    return time.perf_counter() - began


def peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
