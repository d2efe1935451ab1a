"""Times the real window, from an event's arrival until the display has the frame."""

import time
from typing import Any

import numpy as np
import psutil
from PySide6.QtCore import QEventLoop, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from attn_machine.exhibit.changes.room_actions import set_language
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import SMALL_BEATS
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.bench.stalls import stalls
from attn_machine_ui.bench.trials import Trial, flush, trials
from attn_machine_ui.i18n.words import languages
from attn_machine_ui.window.exhibit import ExhibitWindow
from attn_machine_ui.window.frames import TIDY_AFTER_MS
from attn_machine_ui.window.system.application import warm_up

WARM_UP = 10
SETTLING_MS, LEFT_ALONE_MS = 500, 2000


class StillImage(QWidget):
    def __init__(self, image: QImage) -> None:
        super().__init__()
        self._image = image
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)


def measure(size: QSize, rounds: int) -> dict[str, Any]:
    turns, window = range(WARM_UP + rounds), ExhibitWindow(MachineState(load_machine()))
    show(window, size)
    warm_up()
    stalled = stalls(window, 1 + rounds // 60)
    # Frames are asked for one at a time here, so that none is timed twice or left out.
    window.ticker.blockSignals(True)

    timings = {
        name: times(trial, turns, flushed=name != "forward_ms")[WARM_UP:]
        for name, trial in trials(window).items()
    }
    window.ticker.blockSignals(False)
    idle_load = _share_of_a_core()
    _visit_everything(window)
    _let_run(TIDY_AFTER_MS + SETTLING_MS)
    memory = psutil.Process().memory_info().rss
    window.hide()
    hidden_load = _share_of_a_core()
    pixels, still = window.pixels, StillImage(window.grab().toImage())
    window.close()
    show(still, pixels)
    timings["blit_ms"] = times(lambda _: still.update, turns)[WARM_UP:]
    still.close()

    results: dict[str, Any] = {
        "platform": QApplication.platformName(),
        "size": f"{pixels.width()}x{pixels.height()}",
        "rss_mb": round(memory / 1e6, 1),
        "idle_cpu": round(idle_load, 4),
        "hidden_cpu": round(hidden_load, 4),
        **stalled,
    }
    for name, taken in timings.items():
        results[name], results[f"{name}_p95"] = np.percentile(taken, [50, 95]).round(2).tolist()
    return results


def _visit_everything(window: ExhibitWindow) -> None:
    state = window.state
    for language in languages():
        set_language(state, language)
        for beat in SMALL_BEATS:
            route.go_to(state, beat)
            window.picture.motion.settle()
            flush()
    route.start_over(state)


def _share_of_a_core() -> float:
    """While the window is left to itself."""
    _let_run(SETTLING_MS)
    processor, clock = time.process_time(), time.perf_counter()
    _let_run(LEFT_ALONE_MS)
    return (time.process_time() - processor) / (time.perf_counter() - clock)


def _let_run(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def show(widget: QWidget, pixels: QSize) -> None:
    widget.setWindowFlag(Qt.WindowType.FramelessWindowHint)
    widget.setFixedSize(pixels / widget.devicePixelRatioF())
    widget.show()
    QTest.qWaitForWindowExposed(widget)
    QTest.qWait(300)


def times(trial: Trial, turns: range, flushed: bool = True) -> list[float]:
    """In milliseconds."""
    taken = []
    for turn in turns:
        act = trial(turn)
        start = time.perf_counter()
        act()
        if flushed:
            flush()
        taken.append((time.perf_counter() - start) * 1000)
    return taken
