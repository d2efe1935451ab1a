"""The processor time that a map of activation patching takes, on one thread.

Run `python -m benchmarks.patching gpt2` after `attn-machine get gpt2`. The clock starts with the
first text's trace at hand, as it is in the window, and includes the run of the second text.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # This must precede numpy's import.

import argparse
import time
from statistics import median

import numpy as np

from attn_machine.model.continuing import continued
from attn_machine.model.edits import UNTOUCHED
from attn_machine.model.forward import forward
from attn_machine.probes.patching import Patching
from attn_machine.store.machine import Machine
from attn_machine.store.machine_file import load_machine

DRINK = "When Mary and John went to the store, John gave a drink to"
SURNAME = "My name is Oliver Zorblat. Hello, Oliver Z"
PAIRS = {
    "the second John": (DRINK, DRINK.replace("John gave", "Mary gave")),
    "the surname": (SURNAME, SURNAME.replace("Zorb", "Zimb")),
    "the first Mary": (DRINK, DRINK.replace("Mary", "Anna")),
}


def timed(machine: Machine, text: str, other: str) -> tuple[float, float]:
    """Return the seconds until the changed tube and the asker's show, and until all is done."""
    weights = machine.weights_at(0)
    ids, other_ids = (np.array([t.id for t in machine.tokenize(each)]) for each in (text, other))
    first, changed = forward(weights, ids), int((ids != other_ids).argmax())
    began, coarse = time.process_time(), []
    second = continued(weights, first, other_ids)
    for so_far in Patching(first, second, len(ids) - 1, weights, UNTOUCHED).mapping():
        # The lowest stage and the top two may need no run, so they do not count.
        if so_far and np.isfinite(so_far.stages[1:-2, [changed, -1]]).any(axis=0).all():
            coarse.append(time.process_time() - began)
    whole = time.process_time() - began
    return min(coarse, default=whole), whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("--turns", type=int, default=3)
    options = parser.parse_args()
    machine = load_machine(options.name)
    for name, texts in PAIRS.items():
        if len({len(machine.tokenize(text)) for text in texts}) > 1:
            print(f"{name:18}is left out, since this model cuts its texts unequally")
            continue
        turns = [timed(machine, *texts) for _ in range(options.turns)]
        coarse, whole = map(median, zip(*turns, strict=True))
        print(f"{name:18}first seen after {coarse:.2f} s, and whole after {whole:.2f} s")


if __name__ == "__main__":
    main()
