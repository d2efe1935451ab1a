"""The window with the chatbot: how soon it opens, how fast it writes, and its peak memory.

Run `python -m benchmarks.chat_window` on a 1920 × 1080 display, after `attn-machine get smollm2`.
Run it twice, since the first opening also measures the heads' roles. It first visits every beat of
the small machine in both languages, as a long day would.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the exhibit has it

import json
import time
from statistics import median

import numpy as np
from threadpoolctl import threadpool_limits

from attn_machine.exhibit.changes import chat_actions, text_actions
from attn_machine.exhibit.chat import questions
from attn_machine.exhibit.chat.cores import THREADS
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine.exhibit.library import SMALL
from attn_machine.exhibit.tour import performing, route
from attn_machine.exhibit.tour.doors.chatbot import CHATBOT_BEATS
from attn_machine.measure.prose import PROSE
from attn_machine.model.weights import Weights
from attn_machine.store.catalogue import CHATBOT
from attn_machine_ui.action_table.action import WindowRequest
from benchmarks.real_window import RealWindow, peak_mb, seconds_until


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
    real = RealWindow()
    state = real.state

    def written() -> int:
        return len(state.scene.talk.last.written)

    def pieces_a_second() -> float:
        seconds_until(written)
        first, seconds = written(), seconds_until(lambda: state.scene.talk.last.ended)
        return (written() - first) / seconds

    real.visit(SMALL)
    real.window.request(WindowRequest.OPEN_MODEL, CHATBOT)
    figures = {"opening_s": seconds_until(lambda: state.scene.in_chat)}
    real.settle()
    waits, rates, bare, gaps, stops = [], [], [], [], []
    for frame, subject in questions.BUILT:
        bare.append(bare_products_a_second(state.weights))
        chat_actions.choose_frame(state, frame)
        real.settle()
        real.frames.clear()
        chat_actions.choose_subject(state, subject)
        waits.append(seconds_until(written))
        rates.append(pieces_a_second())
        gaps += real.frame_gaps_ms()
        real.settle()
        chat_actions.choose_subject(state, subject)
        seconds_until(lambda: written() > 3)
        chat_actions.touch_piece(state, ChatReading(state).page.answer.start)
        stops.append(1000 * seconds_until(lambda: state.sight))
        real.settle()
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
        real.settle()
        while performing.can_perform(state):
            performing.perform(state)
            real.settle()

    # The heaviest that a visitor can ask for is a full chat, and then a look inside it.
    chat_actions.open_chat(state)
    for start in range(0, 2400, 600):
        text_actions.type_text(state, f"{PROSE[start : start + 550]} Retell that at length.")
        chat_actions.send(state)
        rates = [*rates, pieces_a_second()]
        real.settle()
    figures["pieces_a_second_when_full"] = min(rates[len(waits) :])
    chat_actions.look_inside(state)
    real.settle()
    text_actions.type_text(state, " and")
    real.settle()
    figures["peak_mb"] = peak_mb()
    print(json.dumps({name: round(figure, 2) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
