"""A download in our numpy, beside its bare matrix products, transformers and TransformerLens.

After `attn-machine get smollm2` and `pip install transformer-lens`, on an idle computer, run:

    python -m benchmarks.pretrained smollm2 --threads 1

The contestants take turns, and each ratio is within one turn. It exits 1 if a target is missed.
"""

import argparse
import os

PARSER = argparse.ArgumentParser(description=__doc__)
PARSER.add_argument("name", choices=["gpt2", "smollm2"])
PARSER.add_argument("--threads", type=int, default=1)
PARSER.add_argument("--turns", type=int, default=9)
OPTIONS = PARSER.parse_args()
os.environ["OPENBLAS_NUM_THREADS"] = str(OPTIONS.threads)  # This must precede numpy's import.

import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np
import torch
from transformer_lens.model_bridge.sources._bridge_builder import build_bridge_from_module
from transformers import AutoModelForCausalLM, AutoTokenizer

from attn_machine.measure.prose import PROSE
from attn_machine.model.continuing import SPARE_ROWS, continued
from attn_machine.model.forward import forward
from attn_machine.model.weights import Weights
from attn_machine.store.catalogue import DOWNLOADS
from attn_machine.store.machine_file import load_machine

TOKENS = 40
# A trace is copied once in this many further tokens, so their mean includes that cost.
FURTHER = SPARE_ROWS + 1
FIRST = TOKENS - FURTHER // 2
OURS, WHOLE, BARE = "a further token", "a whole pass", "bare products"
GENERATE, LENS = "generate", "run_with_cache"
# Each is the most that the first may take, as a multiple of the second.
TARGETS = {
    "smollm2": {(OURS, BARE): 1.3, (OURS, GENERATE): 1, (OURS, LENS): 1 / 4},
    "gpt2": {(OURS, LENS): 1 / 3, (WHOLE, LENS): 1},
}
MOST_GIGABYTES = 1.9


def seconds(act: Callable[[], object], times: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(times):
        act()
    return (time.perf_counter() - start) / times


def matrices_of(weights: Weights) -> list[np.ndarray]:
    """List every matrix that a token passes through, each as one block of memory."""
    matrices = [weights.W_U]
    for block in weights.blocks:
        attn, mlp = block.attn, block.mlp
        matrices += [
            w.swapaxes(1, 2).reshape(-1, w.shape[1]).T for w in (attn.W_Q, attn.W_K, attn.W_V)
        ]
        matrices.append(attn.W_O.reshape(-1, attn.W_O.shape[-1]))
        matrices += [w for w in (mlp.W_gate, mlp.W_in, mlp.W_out) if w is not None]
    return matrices


def contestants(name: str) -> dict[str, Callable[[], float]]:
    """Each returns its own time, so that it can leave out its preparations."""
    machine, folder = load_machine(name), DOWNLOADS[name].folder
    weights = machine.weights_at(0)
    ids = np.array([token.id for token in machine.tokenizer.split(PROSE)[: FIRST + FURTHER]])
    tokens = torch.tensor(ids)[None]
    pairs = [(np.ones(len(matrix), np.float32), matrix) for matrix in matrices_of(weights)]

    plain = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    eager = AutoModelForCausalLM.from_pretrained(
        folder, dtype=torch.float32, attn_implementation="eager"
    )
    bridge = build_bridge_from_module(
        eager,
        type(eager).__name__,
        hf_config=eager.config,
        tokenizer=AutoTokenizer.from_pretrained(folder),
    )
    theirs = bridge.run_with_cache(tokens)[0][0]
    for ours in (forward(weights, ids), continued(weights, forward(weights, ids[:-1]), ids)):
        np.testing.assert_allclose(ours.logits, theirs, atol=2e-3)

    def further() -> float:
        trace, start = forward(weights, ids[:FIRST]), time.perf_counter()
        for count in range(FIRST + 1, len(ids) + 1):
            trace = continued(weights, trace, ids[:count])
        return (time.perf_counter() - start) / FURTHER

    def generate() -> float:
        """It keeps no trace. Its clock starts once the prompt has been read."""
        moments: list[float] = []
        plain.generate(
            tokens[:, :FIRST],
            attention_mask=torch.ones_like(tokens[:, :FIRST]),
            min_new_tokens=FURTHER + 1,
            max_new_tokens=FURTHER + 1,
            do_sample=False,
            pad_token_id=0,
            logits_processor=[lambda _, scores: moments.append(time.perf_counter()) or scores],
        )
        return (moments[-1] - moments[0]) / FURTHER

    return {
        BARE: lambda: seconds(lambda: [x @ matrix for x, matrix in pairs], FURTHER),
        OURS: further,
        WHOLE: lambda: seconds(lambda: forward(weights, ids[:TOKENS])),
        GENERATE: generate,
        LENS: lambda: seconds(lambda: bridge.run_with_cache(tokens[:, :TOKENS])),
    }


def gigabytes_to_write(name: str) -> float:
    """Measure the peak memory of the command, on Linux. It is run before this process grows."""
    command = "write", "Why is the sky blue?", "--letters", "40", "--temperature", "0"
    flags = ["--machine", name] + ["--chat"] * (name == "smollm2")
    subprocess.run(
        [sys.executable, "-m", "attn_machine_ui", *command, *flags], check=True, capture_output=True
    )
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e9


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):.3g} ({min(values):.3g} to {max(values):.3g})"


def main() -> int:
    torch.set_num_threads(OPTIONS.threads)
    torch.set_grad_enabled(False)
    peak, acts = gigabytes_to_write(OPTIONS.name), contestants(OPTIONS.name)
    turns = [{name: act() for name, act in acts.items()} for _ in range(OPTIONS.turns)]
    for name in acts:
        print(f"{name:18}{spread([1000 * turn[name] for turn in turns])} ms")
    verdicts = {f"write peaks at {peak:.2f} GB": (peak, MOST_GIGABYTES)}
    for (one, other), most in TARGETS[OPTIONS.name].items():
        ratios = [turn[one] / turn[other] for turn in turns]
        verdicts[f"{one} / {other}: {spread(ratios)}"] = statistics.median(ratios), most
    for what, (measured, most) in verdicts.items():
        print(f"{what}; at most {most:.3g} is {'met' if measured <= most else 'MISSED'}")
    return int(any(measured > most for measured, most in verdicts.values()))


if __name__ == "__main__":
    sys.exit(main())
