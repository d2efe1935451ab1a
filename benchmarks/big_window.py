"""The window with GPT-2: its peak memory, and whether frames keep coming while the worker computes.

Run `python -m benchmarks.big_window` on a display of 1920 × 1080, after `attn-machine get gpt2`.
It first visits every beat of the small machine in both languages, as a long day would.
"""

import os

from attn_machine.exhibit.changes import text_actions
from attn_machine.exhibit.tour.books import BEAT_NAMED
from attn_machine.store.catalogue import GPT2

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the exhibit has it

import json
import resource
import time
from itertools import pairwise
from statistics import median

from PySide6.QtCore import QEventLoop, QSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions, card_actions, room_actions, swap_actions
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surveys import surveyed
from attn_machine.exhibit.tour import route
from attn_machine.measure.prose import PROSE
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.bench.timing import show
from attn_machine_ui.i18n.words import languages
from attn_machine_ui.window.exhibit import ExhibitWindow
from attn_machine_ui.window.system.application import start_qt, warm_up

TYPED = " and then the cat sat down"


def main() -> None:
    start_qt(on_screen=True)
    state = MachineState(load_machine())
    window = ExhibitWindow(state)
    show(window, QSize(1920, 1080))
    warm_up()
    frames: list[float] = []
    window.frame_drawn.connect(lambda: frames.append(time.perf_counter()))

    def until_done() -> None:
        while window.worker.busy:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        window.picture.motion.settle()
        QTest.qWait(40)

    began = time.perf_counter()
    state.library.add(surveyed(load_machine("gpt2")))
    figures: dict[str, float] = {"opening_s": time.perf_counter() - began}
    for language in languages():
        room_actions.set_language(state, language)
        for beat in BEAT_NAMED.values():
            route.go_to(state, beat)
            until_done()

    route.open_up(state, state.library.get(GPT2))
    until_done()
    waits = []
    for key in TYPED:
        began = time.perf_counter()
        text_actions.type_text(state, key)
        while state.working:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        waits.append(time.perf_counter() - began)
        until_done()
    figures["key_to_numbers_ms"] = 1000 * median(waits)

    # The heaviest that a visitor can ask for: a full text, with heads pulled, on every card.
    text_actions.type_text(state, PROSE[:600])
    actions.pull_only(state, state.copiers)
    for card in (cards.Score(), cards.Softmax(), cards.Map(), cards.Receipt()):
        card_actions.show_card(state, card)
        text_actions.type_text(state, " and")
        until_done()
    actions.restore(state)
    until_done()
    began = time.perf_counter()
    swap_actions.toggle(state)
    swap_actions.choose_piece(state, 50)
    QTest.qWait(1000)
    frames.clear()
    until_done()
    figures["swap_s"] = time.perf_counter() - began
    gaps = [1000 * (later - earlier) for earlier, later in pairwise(frames)]
    figures |= {"frame_gap_ms": median(gaps), "longest_frame_gap_ms": max(gaps)}
    figures["peak_mb"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(json.dumps({name: round(figure, 1) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
