"""What `inspect`, `patch` and `write` ask a machine."""

import sys
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from attn_machine.asking.inputs import Inputs
from attn_machine.errors import InputError
from attn_machine.model.continuing import continued
from attn_machine.model.trace import Trace
from attn_machine.model.weights import Weights
from attn_machine.store.machine import Machine
from attn_machine.text.chat import Chat
from attn_machine.text.folding import LONGEST_READ, Note

MOST_SHOWN = 8  # A refusal quotes this many pieces.


@dataclass(frozen=True)
class Question:
    machine: Machine
    inputs: Inputs
    text: str  # This is the user's text as it was read, without any template.
    notes: tuple[Note, ...] = ()
    chat: Chat | None = None
    letter: int | None = None  # This token asks, and None means the last.

    @classmethod
    def of(
        cls, machine: Machine, text: str, longest: int, step: int | None, chat: Chat | None
    ) -> "Question":
        """A slow machine is given at most `longest` tokens."""
        tokenizer, context = machine.tokenizer, machine.shape.n_ctx
        limit = min(longest, context) if machine.is_slow else context
        said = "\n".join([text, chat.system or "", chat.reply] if chat else [text])
        if piece := next((piece for piece in tokenizer.rowless if piece in said), None):
            raise InputError(
                f"{piece!r} was added to {machine.name}'s tokenizer, but the model has no "
                "embedding for it: resize its embeddings, or leave that out"
            )
        if chat is None:
            text, notes = (reading := tokenizer.read(text, limit)).text, reading.notes
            tokens = tokenizer.split(text)
        elif tokenizer.template is None:
            raise InputError(
                f"{machine.name} has no chat template, so it cannot chat: it only carries a text on"
            )
        else:
            # Cutting its start would take the template's first lines with it.
            tokens, notes = (), ()
            if (
                len(said) > 2 * LONGEST_READ
                or len(tokens := tokenizer.split_chat(text, chat)) > limit
            ):
                raise InputError(
                    f"the chat is too long: with its template it may have {limit} tokens"
                )
        if not any(token.label for token in tokens):
            refusal = "the text has no letters that the machine can read"
            raise InputError("; ".join([refusal, *map(str, notes)]))
        step = machine.steps[-1] if step is None else machine.nearest_step(step)
        return cls(machine, Inputs(step, tokens), text, notes, chat)

    def tampered(self, **flags: Any) -> "Question":
        return replace(self, inputs=self.inputs.tampered(self.machine, **flags))

    def count_tokens(self, text: str) -> int:
        """Count a text's tokens as if the machine could hold them all."""
        tokenizer = self.machine.tokenizer
        return len(tokenizer.split(tokenizer.read(text, sys.maxsize).text))

    @property
    def asker(self) -> int:
        return len(self.inputs.tokens) - 1 if self.letter is None else self.letter

    @property
    def weights(self) -> Weights:
        return self.machine.weights_at(self.inputs.step)

    @cached_property
    def trace(self) -> Trace:
        return self.trace_after(None)

    def trace_after(self, earlier: Trace | None) -> Trace:
        """Take over whatever start the text shares with that one, which was tampered with alike."""
        ids = np.array(self.inputs.ids, np.int64)
        return continued(self.weights, earlier, ids, self.inputs.edit(self.machine))

    @property
    def pieces(self) -> list[str]:
        """Each token stands alone here. One that is part of a character is its bytes."""
        return [self.machine.tokenizer.labels[number] for number in self.inputs.ids]

    def token_of(self, piece: str, flag: str) -> int:
        """Find the token that a user has named as an answer."""
        tokenizer = self.machine.tokenizer
        # If a byte and a piece are written alike, the piece comes later, and is the one in use.
        numbers = {label: number for number, label in enumerate(tokenizer.labels)}
        tokens = tokenizer.split(tokenizer.read(piece, sys.maxsize).text)[bool(tokenizer.start) :]
        if piece in numbers:
            return numbers[piece]
        if len(piece) == len(tokens) == 1 and not self.machine.reads_pieces:
            return tokens[0].id
        cut = " ".join(repr(tokenizer.labels[token.id]) for token in tokens[:MOST_SHOWN])
        raise InputError(
            f"the {flag} must be one {self.machine.unit}, and {piece[:60]!r} is read as "
            f"{cut or 'nothing'}{' …' * (len(tokens) > MOST_SHOWN)}"
        )

    def as_json(self) -> dict[str, Any]:
        inputs = self.inputs
        return {
            "machine": self.machine.name,
            "text": self.text,
            "notes": [str(note) for note in self.notes],
            "step": inputs.step,
            "pulled": [part.name for part in sorted(inputs.pulled)],
            "ablation": inputs.ablation.value,
            "aims": [aim.name for aim in sorted(inputs.aims)],
            "turned": [turn.name for turn in sorted(inputs.turns)],
            "hidden": [place + 1 for place in sorted(inputs.hidden)],
            "ids": inputs.ids,
            "tokens": self.pieces,
        }
