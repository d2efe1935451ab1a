"""Our keys beside TransformerLens's `run_with_cache`, and our frames beside a prepared image.

Run it on a display, where `pip install transformer-lens` has been run: python -m benchmarks.peer
Each row and its yardstick take turns several times a second, so a busy computer slows both alike.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the exhibit has it

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context

import numpy as np
from PySide6.QtCore import QSize

import attn_machine
from attn_machine.exhibit.state import MachineState
from attn_machine.measure.prose import PROSE
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.bench.timing import WARM_UP, StillImage, show, times
from attn_machine_ui.bench.trials import flush, trials
from attn_machine_ui.window.exhibit import ExhibitWindow
from attn_machine_ui.window.system.application import start_qt, warm_up

BLOCKS, BLOCK = 24, 10  # a block is that many turns in a row
SETTLING = 3  # a yardstick's first turns in each block, which only warm the processor's caches
# These end the names of the rows that stand beside the peer.
KEYS = "forward_ms", "key_ms", "key64_ms", "drum_ms", "teach_ms"


@cache
def peer() -> Callable[[], object]:
    """It lives in a process of its own, since the window's never imports torch."""
    import torch
    from transformer_lens.model_bridge.sources._bridge_builder import build_bridge_from_module
    from transformers import AutoTokenizer, GPT2LMHeadModel

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    with tempfile.TemporaryDirectory() as folder:
        export = [sys.executable, "-m", "attn_machine_ui", "export-gpt2", folder]
        subprocess.run(export, check=True, capture_output=True)
        model = GPT2LMHeadModel.from_pretrained(folder)
        tokenizer = AutoTokenizer.from_pretrained(folder)
        bridge = build_bridge_from_module(
            model, "GPT2LMHeadModel", hf_config=model.config, tokenizer=tokenizer
        )
    text = PROSE[:64]
    tokens = tokenizer(text, return_tensors="pt").input_ids
    logits, _ = bridge.run_with_cache(tokens)
    np.testing.assert_allclose(logits[0], attn_machine.load().run(text).logits, atol=1e-4)
    return partial(bridge.run_with_cache, tokens)


def peer_times() -> list[float]:
    return times(lambda _: peer(), range(SETTLING + BLOCK), flushed=False)[SETTLING:]


def blit_times(still: StillImage, window: ExhibitWindow) -> list[float]:
    still.raise_()
    taken = times(lambda _: still.update, range(SETTLING + BLOCK))[SETTLING:]
    window.raise_()
    time.sleep(0.01)  # until the display has asked for the window again
    flush()
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--height", type=int, default=1080, help="of the window, in pixels")
    parser.add_argument("rows", nargs="*", help="all of them unless some are named")
    options = parser.parse_args()
    size = QSize(options.height * 16 // 9, options.height)
    start_qt(on_screen=True)
    window = ExhibitWindow(MachineState(load_machine()))
    show(window, size)
    warm_up()
    window.ticker.blockSignals(True)
    show(still := StillImage(window.grab().toImage()), size)
    blit_times(still, window)

    print(f"{'':18}{'ours':>8}{'p95':>8}{'beside':>8}{'ratio':>8}")
    with ProcessPoolExecutor(1, get_context("spawn")) as other:
        for name, trial in trials(window).items():
            if options.rows and name not in options.rows:
                continue
            timed = partial(times, trial, flushed=name != "forward_ms")
            timed(range(WARM_UP))
            ours, beside = [], []
            for start in range(WARM_UP, WARM_UP + BLOCKS * BLOCK, BLOCK):
                beside += (
                    other.submit(peer_times).result()
                    if name.endswith(KEYS)
                    else blit_times(still, window)
                )
                ours += timed(range(start, start + BLOCK))
            median, yardstick = (round(statistics.median(each), 2) for each in (ours, beside))
            figures = median, np.percentile(ours, 95), yardstick, median / yardstick
            print(f"{name:18}" + "".join(f"{each:8.2f}" for each in figures), flush=True)


if __name__ == "__main__":
    main()
