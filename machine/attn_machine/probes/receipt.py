"""A symbol's score as an itemised bill.

The tube is a sum of parts, and with the final norm's scale held as it is, the read-out is linear.
So each part has its own amount, and they add up to the score. These are direct effects only: what
a part does by way of a later one is on the later one's line.

All of a pretrained model's scores share a large common part, which changes no chance and would be
charged to the wrong heads. So its bill is for the score less the mean of all the scores, unless it
is for the lead over one other token.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from attn_machine.arrays import Doubles, Floats
from attn_machine.model.forward import centred, spread
from attn_machine.model.shape import Head
from attn_machine.model.trace import Trace
from attn_machine.model.weights import Weights


@dataclass(frozen=True)
class Line:
    source: str  # letter, position, L1H1…, MLP1… or bias
    amount: float
    head: Head | None = None

    @property
    def is_mlp(self) -> bool:
        return self.source.startswith("MLP")


@dataclass(frozen=True, eq=False)
class Receipt:
    """For the score of `token`, as the next after `letter`."""

    weights: Weights
    trace: Trace
    letter: int
    token: int
    versus: int | None = None  # If there is one, its score is taken off.

    @property
    def score(self) -> float:
        """What the lines add up to."""
        logits = self.trace.logits[self.letter]
        if self.versus is not None:
            return float(logits[self.token] - logits[self.versus])
        common = 0 if self.weights.mean_column is None else logits.mean(dtype=float)
        return float(logits[self.token] - common)

    @cached_property
    def lines(self) -> list[Line]:
        trace, letter, price = self.trace, self.letter, self._price
        lines = [
            Line("letter", float(trace.embed[letter] @ price)),
            Line("position", float(trace.pos_embed[letter] @ price)),
        ]
        for layer, block in enumerate(trace.blocks):
            for number, result in enumerate(block.attn.result_at(letter)):
                head = Head(layer, number)
                lines.append(Line(head.name, float(result @ price), head))
            lines.append(Line(f"MLP{layer + 1}", float(block.mlp.out[letter] @ price)))
        return [*lines, Line("bias", self._biases)]

    def fetched(self, head: Head) -> Doubles:
        """A head's line, by the letters that it fetched from."""
        attention, letter = self.trace.blocks[head.layer].attn, self.letter
        if self._is_pulled(head):
            return np.zeros(letter + 1)
        price = self.weights.blocks[head.layer].attn.W_O[head.number] @ self._price
        brought: Doubles = attention.pattern[head.number, letter] * (
            attention.v[head.number] @ price
        )
        return brought[: letter + 1]

    def largest_fetched(self, head: Head, count: int) -> tuple[list[tuple[int, float]], float]:
        """The letters that bring most either way, each with its amount, and what the rest bring.

        A pulled head's mean comes from no letter, so it counts with the rest.
        """
        amounts = self.fetched(head)
        order = np.argsort(-np.abs(amounts), stable=True)
        largest = [(place, float(amounts[place])) for place in order[:count].tolist()]
        if self._is_pulled(head):
            return largest, float(
                self.trace.blocks[head.layer].attn.result_at(self.letter)[head.number] @ self._price
            )
        return largest, float(amounts[order[count:]].sum())

    def loads(self, head: Head) -> Floats:
        """What each letter brings through a head, against the most that any does through any."""
        return np.asarray(self.fetched(head) / (self._most_fetched or 1), dtype=np.float32)

    @cached_property
    def _most_fetched(self) -> float:
        return float(max(np.abs(self.fetched(head)).max() for head in self.weights.shape.heads))

    def _is_pulled(self, head: Head) -> bool:
        return head in self.trace.blocks[head.layer].attn.edit.pulled

    @property
    def _column(self) -> Doubles:
        """The read-out's numbers for this token."""
        column, mean = self.weights.W_U[:, self.token].astype(np.float64), self.weights.mean_column
        if self.versus is not None:
            return column - self.weights.W_U[:, self.versus]
        return column if mean is None else column - mean

    @property
    def _biases(self) -> float:
        """What is added whatever the text."""
        weights = self.weights
        own = 0.0 if weights.ln_final.b is None else weights.ln_final.b @ self._column
        if weights.b_U is not None:
            own += weights.b_U[self.token] - (
                0 if self.versus is None else weights.b_U[self.versus]
            )
        of_heads = (block.attn.b_O for block in weights.blocks)
        return float(own + sum(bias @ self._price for bias in of_heads if bias is not None))

    @cached_property
    def _price(self) -> Doubles:
        """What one unit of each of the tube's numbers adds to the score."""
        tube = self.trace.blocks[-1].resid_post[self.letter].astype(np.float64)
        norm = self.weights.ln_final
        # If the norm takes off each part's mean, the same can be done to the price instead.
        price: Doubles = centred(norm.w * self._column, norm) / spread(centred(tube, norm), norm)
        return price
