"""The window with GPT-2: its peak memory, and whether frames keep coming while the worker computes.

Run `python -m benchmarks.big_window` on a display of 1920 × 1080, after `attn-machine get gpt2`.
It first visits every beat of the small machine in both languages, as a long day would.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the exhibit has it

import json
import time
from statistics import median

from PySide6.QtTest import QTest

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions, card_actions, swap_actions, text_actions
from attn_machine.exhibit.library import SMALL
from attn_machine.exhibit.tour import route
from attn_machine.measure.prose import PROSE
from attn_machine.store.catalogue import GPT2
from attn_machine_ui.action_table.action import WindowRequest
from benchmarks.real_window import RealWindow, peak_mb, seconds_until

TYPED = " and then the cat sat down"


def main() -> None:
    real = RealWindow()
    state = real.state
    real.visit(SMALL)
    real.window.request(WindowRequest.OPEN_MODEL, GPT2)
    figures = {"opening_s": seconds_until(lambda: not state.drawn_whole)}
    real.visit(GPT2)

    route.open_up(state, state.library.get(GPT2))
    real.settle()
    waits = []
    for key in TYPED:
        began = time.perf_counter()
        text_actions.type_text(state, key)
        seconds_until(lambda: not state.working)
        waits.append(time.perf_counter() - began)
        real.settle()
    figures["key_to_numbers_ms"] = 1000 * median(waits)

    # The heaviest that a visitor can ask for: a full text, with heads pulled, on every card.
    text_actions.type_text(state, PROSE[:600])
    actions.pull_only(state, state.copiers)
    for card in (cards.Score(), cards.Softmax(), cards.Map(), cards.Receipt()):
        card_actions.show_card(state, card)
        text_actions.type_text(state, " and")
        real.settle()
    actions.restore(state)
    real.settle()
    began = time.perf_counter()
    swap_actions.toggle(state)
    swap_actions.choose_piece(state, 50)
    QTest.qWait(1000)
    real.window.frame_drawn.disconnect()
    real.frames.clear()
    # No beads flow here, so a beat of the clock that would move them counts as a frame.
    real.window.ticker.timeout.connect(lambda: real.frames.append(time.perf_counter()))
    real.settle()
    figures["swap_s"] = time.perf_counter() - began
    gaps = real.frame_gaps_ms()
    figures |= {"frame_gap_ms": median(gaps), "longest_frame_gap_ms": max(gaps)}
    figures["peak_mb"] = peak_mb()
    print(json.dumps({name: round(figure, 1) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
