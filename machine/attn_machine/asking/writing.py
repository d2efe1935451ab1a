"""Carrying a text on, until enough is written or the model says that it has finished."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from attn_machine.asking.question import Question
from attn_machine.model.generation import Writer
from attn_machine.model.sampling import Sampling


@dataclass
class Writing:
    question: Question
    most: int
    sampling: Sampling
    seed: int | None = None
    cache: bool = True
    # These grow as it writes.
    ids: list[int] = field(default_factory=list)
    dot_products: int = 0
    ended: bool = False

    def pieces(self) -> Iterator[str]:
        """Write, and give out the text as it comes."""
        return self.question.machine.tokenizer.spelling(self._tokens())

    def as_json(self) -> dict[str, Any]:
        """Write it all."""
        text, asked = "".join(self.pieces()), self.question.as_json()
        return {
            "text": text,
            "ids": self.ids,
            "tokens": [self.question.machine.tokenizer.labels[number] for number in self.ids],
            "ended": self.ended,
            "dot_products": self.dot_products,
            "prompt": asked["text"],
            "prompt_ids": asked["ids"],
            "notes": asked["notes"],
            "step": asked["step"],
        }

    def _tokens(self) -> Iterator[int]:
        machine, inputs = self.question.machine, self.question.inputs
        tokenizer, writer = machine.tokenizer, Writer(Random(self.seed))
        while len(self.ids) < self.most:
            written = writer.next_token(
                self.question.weights, inputs.edit(machine), inputs.ids, self.sampling, self.cache
            )
            self.dot_products += written.dot_products
            if written.token in tokenizer.ends:
                self.ended = True
                return
            self.ids.append(written.token)
            yield written.token
            # A full machine loses the oldest token but its start token.
            tokens = (*inputs.tokens, tokenizer.token(written.token))
            fixed = int(tokens[0] == tokenizer.start)
            if len(tokens) > machine.shape.n_ctx:
                tokens = (*tokens[:fixed], *tokens[fixed + 1 :])
            inputs = inputs.edited(tokens, fixed)
