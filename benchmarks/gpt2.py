"""GPT-2 in our numpy beside TransformerLens's `run_with_cache`, on one thread and 32 tokens.

Run it after `attn-machine get gpt2` and `pip install transformer-lens`: python -m benchmarks.gpt2
The two take turns, and each ratio is within one turn. Times are the processor's, so that other
programs count for less. It exits 1 if a target is missed.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # this must precede numpy's import

import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
import torch
from transformer_lens.model_bridge.sources._bridge_builder import build_bridge_from_module
from transformers import AutoTokenizer, GPT2LMHeadModel

from attn_machine.measure.prose import PROSE
from attn_machine.model.continuing import continued
from attn_machine.model.forward import forward
from attn_machine.store.catalogue import DOWNLOADS, GPT2
from attn_machine.store.machine_file import load_machine

TOKENS, TURNS = 32, 25
PEER = "TransformerLens"
TARGETS = {"a further token": 3.0, "a whole pass": 1.0}  # times the peer's speed


def contestants() -> dict[str, Callable[[], object]]:
    """Each gives the full trace of the same text, with every token's logits."""
    machine = load_machine("gpt2")
    weights = machine.weights_at(0)
    ids = np.array([token.id for token in machine.tokenizer.split(PROSE)[:TOKENS]])
    earlier = forward(weights, ids[:-1])

    model = GPT2LMHeadModel.from_pretrained(DOWNLOADS[GPT2].folder, attn_implementation="eager")
    tokenizer = AutoTokenizer.from_pretrained(DOWNLOADS[GPT2].folder)
    bridge = build_bridge_from_module(
        model, "GPT2LMHeadModel", hf_config=model.config, tokenizer=tokenizer
    )
    tokens = torch.tensor(ids)[None]
    theirs = bridge.run_with_cache(tokens)[0][0]
    for ours in (forward(weights, ids), continued(weights, earlier, ids)):
        np.testing.assert_allclose(ours.logits, theirs, atol=1e-3)
    return {
        PEER: lambda: bridge.run_with_cache(tokens),
        "a further token": lambda: continued(weights, earlier, ids),
        "a whole pass": lambda: forward(weights, ids),
    }


def milliseconds(act: Callable[[], object]) -> float:
    start = time.process_time()
    act()
    return 1000 * (time.process_time() - start)


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):7.2f} ({min(values):.2f} to {max(values):.2f})"


def main() -> int:
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    acts = contestants()
    turns = [{name: milliseconds(act) for name, act in acts.items()} for _ in range(TURNS)]
    for name in acts:
        print(f"{name:18}{spread([turn[name] for turn in turns])} ms")
    missed = False
    for name, target in TARGETS.items():
        ratios = [turn[PEER] / turn[name] for turn in turns]
        met = statistics.median(ratios) >= target
        print(
            f"{name:18}{spread(ratios)} times as fast: {target:g} is {'met' if met else 'MISSED'}"
        )
        missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
