"""Writing token by token, with or without a KV cache, and what each way costs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.model.edits import Edits
from attn_machine.model.forward import KVCache, embedded, layers, read_out
from attn_machine.model.sampling import Sampling
from attn_machine.model.shape import Shape
from attn_machine.model.weights import Weights
from attn_machine.text.sequences import shared_start

TOKENS_AT_ONCE = 96


@dataclass(frozen=True)
class Written:
    token: int
    dot_products: int  # the unmasked query·key pairs that one head scored for it


class Glance(NamedTuple):
    """What the last token of a text saw, and what it made of that."""

    logits: Floats  # [d_vocab]
    pattern: Floats  # [layer, head, key]


class Writer:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._kept: list[KVCache] = []  # one a layer
        self._kept_tokens: Sequence[int] = ()
        self._kept_under: tuple[Weights, Edits] | None = None

    def next_token(
        self, weights: Weights, edit: Edits, tokens: Sequence[int], sampling: Sampling, cache: bool
    ) -> Written:
        window = tokens[-weights.shape.n_ctx :]
        if not cache:
            self.forget()
        known = _count(self.kept_for(weights, edit, window))
        *_, glance = self.reading(weights, edit, window)
        assert glance
        self._kept_tokens = window  # Anything after it has been taken back.
        if not cache:
            self.forget()
        token = sampling.pick(glance.logits, self._rng)
        return Written(token, whole_pass_cost(len(window)) - whole_pass_cost(known))

    def reading(
        self, weights: Weights, edit: Edits, tokens: Sequence[int]
    ) -> Iterator[Glance | None]:
        """Pause after each layer, so that it can be stopped, and give the glance at the end.

        Only the last token is read out, and no trace is kept, so a long text fits in memory.
        """
        kept = self.kept_for(weights, edit, tokens)
        looks_back = len(tokens) <= self._still_true(weights, edit, tokens)
        if not looks_back:  # A look at an earlier token leaves the cache of the later ones alone.
            self._kept, self._kept_under = kept, (weights, edit)
            self._kept_tokens = tokens[: _count(kept)]
        for first in range(_count(kept), len(tokens), TOKENS_AT_ONCE):
            some = np.array(tokens[first : first + TOKENS_AT_ONCE], np.int64)
            tubes, rows = np.add(*embedded(weights, some, edit, kept)), []
            for layer, block in enumerate(layers(weights, tubes, edit, kept if first else ())):
                tubes = block.resid_post
                rows.append(block.attn.pattern[:, -1].copy())
                if not looks_back:  # It grows a layer at a time, and so is never held twice.
                    kept[layer : layer + 1] = [KVCache(block.attn.k, block.attn.v)]
                yield None
            if not looks_back:
                self._kept_tokens = tokens[: first + len(some)]
        yield Glance(read_out(tubes[-1:], weights)[1][0], np.stack(rows))

    def kept_for(self, weights: Weights, edit: Edits, tokens: Sequence[int]) -> list[KVCache]:
        """What is in the cache and still true of `tokens`. The last is always left to be run."""
        shared = min(self._still_true(weights, edit, tokens), len(tokens) - 1)
        return [KVCache(k[:, :shared], v[:, :shared]) for k, v in self._kept] if shared > 0 else []

    def _still_true(self, weights: Weights, edit: Edits, tokens: Sequence[int]) -> int:
        if self._kept_under is None or self._kept_under[0] is not weights:
            return 0
        # A full window has slid, which moves every token to a new place and changes every key.
        if len(self._kept_tokens) == len(tokens) == weights.shape.n_ctx:
            return 0
        unedited = shared_start(self._kept_tokens, tokens)
        return int(min(unedited, edit.first_changed(self._kept_under[1])))

    def forget(self) -> None:
        self._kept, self._kept_tokens, self._kept_under = [], (), None


def _count(kept: list[KVCache]) -> int:
    return kept[0].k.shape[-2] if kept else 0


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
