"""Patching on a big machine: the piece that is swapped, and what it may become."""

from functools import lru_cache
from itertools import islice

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.exhibit import cards, public_screen
from attn_machine.exhibit.patching import PatchTest
from attn_machine.exhibit.state import MachineState
from attn_machine.probes.patching import PatchMap, Place, Stretch, likely_source
from attn_machine.store.machine import Machine
from attn_machine.text.tokenizer import Token

CHOICES, CANDIDATES = 4, 60
A_NAME = " Mary"  # its neighbours are offered where a piece's own may not be shown


class Swapping:
    """The machine's text, of two tokens or more, and the second one that the card makes of it."""

    def __init__(self, state: MachineState, card: cards.Swap) -> None:
        machine, inputs, asker = state.machine, state.scene.inputs, state.asker or 0
        self._state, ids = state, inputs.ids
        wanted = likely_source(ids[: asker + 1]) if card.changed is None else card.changed
        self.changed = max(int(machine.tokenizer.start is not None), min(wanted, asker))

        def second(token: int) -> tuple[Token, ...]:
            return machine.tokenizer.spelled(
                [*ids[: self.changed], token, *ids[self.changed + 1 :]]
            )

        passes = state.venue.word_filter.passes
        model = inputs.tokens[self.changed]
        if (
            not public_screen.may_dwell_on(model, machine, state.venue)
            or self.changed in inputs.unread
        ):
            model = machine.tokenize(A_NAME)[-1]
        fit = (token for token in alike(machine, model.id) if passes(state.label(token)))
        self.choices = list(islice(fit, CHOICES))
        self.becomes = (
            self.choices[0] if card.becomes in (None, ids[self.changed]) else card.becomes
        )
        self.test = PatchTest.of(inputs, second(self.becomes), asker, state.trace)

        stages = 2 * machine.shape.n_layers + 1
        self.carried: Place | None = None
        if card.row is not None and card.row < stages:
            self.carried = Stretch(card.row, min(card.letter, len(ids) - 1))
        elif card.row is not None:
            self.carried = machine.shape.heads[card.row - stages]

    @property
    def map(self) -> PatchMap | None:
        return self._state.marks.of(self.test)

    def second_chance(self, found: PatchMap) -> float:
        """At first both texts' tubes are the same but for one, so carrying another does nothing."""
        return found.at(Stretch(0, 0 if self.changed else 1))


def swapping(state: MachineState) -> Swapping | None:
    card = state.scene.card_of(cards.Swap)
    return Swapping(state, card) if card and len(state.scene.inputs.tokens) > 1 else None


@lru_cache(maxsize=64)
def alike(machine: Machine, token: int) -> list[int]:
    """The pieces whose embeddings point most nearly the same way, without mere respellings."""
    table, tokenizer = machine.weights_at(0).W_E, machine.tokenizer
    nearest = np.argsort(-(table @ table[token]) / _lengths(machine))
    own = tokenizer.labels[token]

    def differs(other: int) -> bool:
        label = tokenizer.labels[other]
        spaced_alike = label.startswith(" ") == own.startswith(" ")
        readable = tokenizer.is_whole(other) and label.isascii() and label.isprintable()
        return spaced_alike and readable and own.strip().lower() not in label.lower()

    others = filter(differs, nearest.tolist()) if own.strip() else map(int, nearest[1:])
    return list(islice(others, CANDIDATES))


@lru_cache(maxsize=1)
def _lengths(machine: Machine) -> Floats:
    table = machine.weights_at(0).W_E
    lengths: Floats = np.sqrt(np.einsum("ij,ij->i", table, table)) + 1e-9
    return lengths
