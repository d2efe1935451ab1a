"""Writing token by token, with or without a KV cache, and what each way costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from attn_machine.model.edits import Edits
from attn_machine.model.forward import KVCache, embedded, layers, read_out
from attn_machine.model.sampling import Sampling
from attn_machine.model.shape import Shape
from attn_machine.model.weights import Weights
from attn_machine.text.sequences import shared_start

TOKENS_AT_ONCE = 128


@dataclass(frozen=True)
class Written:
    token: int
    dot_products: int  # the unmasked query·key pairs that one head scored for it


class Writer:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._kept: list[KVCache] = []  # one a layer
        self._kept_tokens: Sequence[int] = ()
        self._kept_under: tuple[Weights, Edits] | None = None

    def next_token(
        self, weights: Weights, edit: Edits, tokens: Sequence[int], sampling: Sampling, cache: bool
    ) -> Written:
        """Only the last token is read out, and no trace is kept, so a long text fits in memory."""
        window = tokens[-weights.shape.n_ctx :]
        kept = self.kept_for(weights, edit, window) if cache else []
        known = kept[0].k.shape[-2] if kept else 0
        self.forget()
        for first in range(known, len(window), TOKENS_AT_ONCE):
            some = np.array(window[first : first + TOKENS_AT_ONCE], np.int64)
            tubes, grown = np.add(*embedded(weights, some, edit, kept)), []
            for block in layers(weights, tubes, edit, kept):
                tubes = block.resid_post
                grown.append(KVCache(block.attn.k, block.attn.v))
            kept = grown
        if cache:
            self._kept, self._kept_tokens, self._kept_under = kept, window, (weights, edit)
        token = sampling.pick(read_out(tubes[-1:], weights)[1][0], self._rng)
        return Written(token, whole_pass_cost(len(window)) - whole_pass_cost(known))

    def kept_for(self, weights: Weights, edit: Edits, tokens: Sequence[int]) -> list[KVCache]:
        """What is in the cache and still true of `tokens`."""
        if self._kept_under is None or self._kept_under[0] is not weights:
            return []
        # A full window has slid, which moves every token to a new place and changes every key.
        slid = len(self._kept_tokens) == len(tokens) == weights.shape.n_ctx
        if slid or self._kept_under[1] != edit:
            return []
        # The last token is always run, for its guess is what is wanted.
        shared = shared_start(self._kept_tokens, tokens[:-1])
        return [KVCache(k[:, :shared], v[:, :shared]) for k, v in self._kept] if shared else []

    def forget(self) -> None:
        self._kept, self._kept_tokens = [], ()


def whole_pass_cost(letters: int) -> int:
    """Every letter scores itself and all before it."""
    return letters * (letters + 1) // 2


@dataclass(frozen=True)
class MemoryBill:
    """What a full KV cache takes."""

    model: str
    layers: int
    width: int
    tokens: int
    bytes_each: int

    @property
    def numbers_per_token(self) -> int:
        return 2 * self.layers * self.width  # a key and a value in every layer

    @property
    def bytes_per_token(self) -> int:
        return self.numbers_per_token * self.bytes_each

    @property
    def total_bytes(self) -> int:
        return self.bytes_per_token * self.tokens


def memory_bills(shape: Shape) -> list[MemoryBill]:
    """This machine, then four sizes from table 2.1 of Brown et al. (2020), in 16-bit numbers."""
    return [
        MemoryBill("", shape.n_layers, shape.n_heads * shape.d_head, shape.n_ctx, 4),
        MemoryBill("GPT-3 Small", 12, 768, 2048, 2),
        MemoryBill("GPT-3 XL", 24, 2048, 2048, 2),
        MemoryBill("GPT-3 6.7B", 32, 4096, 2048, 2),
        MemoryBill("GPT-3", 96, 12288, 2048, 2),
    ]
