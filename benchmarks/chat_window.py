"""The window with the chatbot: how soon it opens, how fast it writes, and its peak memory.

Run `python -m benchmarks.chat_window` on a 1920 × 1080 display, after `attn-machine get smollm2`.
Run it twice, since the first opening also measures the heads' roles. It first visits every beat of
the small machine in both languages, as a long day would.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the exhibit has it

import json
import resource
import time
from collections.abc import Callable
from itertools import pairwise
from statistics import median

import numpy as np
from PySide6.QtCore import QEventLoop, QSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from attn_machine.exhibit.changes import chat_actions, room_actions, text_actions
from attn_machine.exhibit.chat import questions
from attn_machine.exhibit.chat.answerer import THREADS
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import performing, route
from attn_machine.exhibit.tour.books import SMALL_BEATS
from attn_machine.exhibit.tour.doors.chatbot import CHATBOT_BEATS
from attn_machine.measure.prose import PROSE
from attn_machine.model.weights import Weights
from attn_machine.store.catalogue import CHATBOT
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.action_table.action import WindowRequest
from attn_machine_ui.bench.timing import show
from attn_machine_ui.i18n.words import languages
from attn_machine_ui.window.exhibit import ExhibitWindow
from attn_machine_ui.window.system.application import start_qt, warm_up


def seconds_until(condition: Callable[[], object]) -> float:
    began = time.perf_counter()
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    return time.perf_counter() - began


def bare_products_a_second(weights: Weights) -> float:
    """No token can be quicker than multiplying one row by each matrix, on as many threads."""
    matrices = [weights.W_U]
    for block in weights.blocks:
        attn, mlp = block.attn, block.mlp
        matrices += (
            each.swapaxes(1, 2).reshape(-1, each.shape[1]).T
            for each in (attn.W_Q, attn.W_K, attn.W_V)
        )
        matrices += attn.W_O.reshape(-1, weights.shape.d_model), mlp.W_in, mlp.W_gate, mlp.W_out
    with threadpool_limits(THREADS):
        began = time.perf_counter()
        for matrix in matrices * 5:
            np.ones(len(matrix), np.float32) @ matrix
        return 5 / (time.perf_counter() - began)


def main() -> None:
    start_qt(on_screen=True)
    state = MachineState(load_machine())
    window = ExhibitWindow(state)
    show(window, QSize(1920, 1080))
    warm_up()
    frames: list[float] = []
    window.frame_drawn.connect(lambda: frames.append(time.perf_counter()))

    def settle() -> None:
        seconds_until(lambda: not window.worker.busy)
        window.picture.motion.settle()
        QTest.qWait(40)

    def written() -> int:
        return len(state.scene.talk.last.written)

    def pieces_a_second() -> float:
        seconds_until(written)
        first, seconds = written(), seconds_until(lambda: state.scene.talk.last.ended)
        return (written() - first) / seconds

    for language in languages():
        room_actions.set_language(state, language)
        for beat in SMALL_BEATS:
            route.go_to(state, beat)
            settle()

    window.request(WindowRequest.OPEN_MODEL, CHATBOT)
    figures = {"opening_s": seconds_until(lambda: state.scene.in_chat)}
    settle()
    waits, rates, bare, gaps, stops = [], [], [], [], []
    for frame, subject in questions.BUILT:
        bare.append(bare_products_a_second(state.weights))
        chat_actions.choose_frame(state, frame)
        settle()
        frames.clear()
        chat_actions.choose_subject(state, subject)
        waits.append(seconds_until(written))
        rates.append(pieces_a_second())
        gaps += [1000 * (later - earlier) for earlier, later in pairwise(frames)]
        settle()
        chat_actions.choose_subject(state, subject)
        seconds_until(lambda: written() > 3)
        chat_actions.touch_piece(state, ChatReading(state).page.answer.start)
        stops.append(1000 * seconds_until(lambda: state.sight))
        settle()
    figures |= {
        "slowest_first_piece_s": max(waits),
        "pieces_a_second": median(rates),
        "fewest_pieces_a_second": min(rates),
        "bare_products_a_second": median(bare),
        "frame_gap_ms": median(gaps),
        "longest_frame_gap_ms": max(gaps),
        "slowest_touch_to_its_numbers_ms": max(stops),
    }

    for beat in CHATBOT_BEATS:
        route.go_to(state, beat)
        settle()
        while performing.can_perform(state):
            performing.perform(state)
            settle()

    # The heaviest that a visitor can ask for is a full chat, and then a look inside it.
    chat_actions.open_chat(state)
    for start in range(0, 2400, 600):
        text_actions.type_text(state, f"{PROSE[start : start + 550]} Retell that at length.")
        chat_actions.send(state)
        rates = [*rates, pieces_a_second()]
        settle()
    figures["pieces_a_second_when_full"] = min(rates[len(waits) :])
    chat_actions.look_inside(state)
    settle()
    text_actions.type_text(state, " and")
    settle()
    figures["peak_mb"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(json.dumps({name: round(figure, 2) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
