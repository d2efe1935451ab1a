"""Patching on the machine as it stands: the second text, the map's job, and the visitor's part."""

from dataclasses import dataclass, field, replace

import numpy as np

from attn_machine.exhibit import cards
from attn_machine.exhibit.marks import Job
from attn_machine.exhibit.scene import Inputs, Scene
from attn_machine.exhibit.state import MachineState
from attn_machine.measure.slices import Sliced
from attn_machine.model.continuing import continued
from attn_machine.model.trace import Trace
from attn_machine.probes.patching import Patching, PatchMap, Place, Stretch, likely_source
from attn_machine.store.machine import Machine
from attn_machine.text.tokenizer import Token, text_of
from attn_machine.text.word_filter import VEIL


@dataclass(frozen=True)
class PatchTest(Job[PatchMap]):
    """It names both texts, so a map is never taken for another pair's."""

    inputs: Inputs
    other: tuple[Token, ...]
    asker: int
    known: Trace | None = field(default=None, compare=False)  # of `inputs`, if it is at hand

    @classmethod
    def of(
        cls, inputs: Inputs, other: tuple[Token, ...], asker: int, trace: Trace | None = None
    ) -> "PatchTest":
        step, pulled = inputs.step, inputs.pulled
        return cls(step, pulled, inputs, other, asker, trace, ablation=inputs.ablation)

    def as_name(self) -> "PatchTest":
        return replace(self, known=None)

    def patching(self, machine: Machine, first: Trace | None = None) -> Patching:
        """`first` is the trace of `inputs`, if that is at hand."""
        weights, inputs = self.weights(machine), self.inputs
        ids, other = np.array(inputs.ids), np.array([token.id for token in self.other])
        edit = inputs.edit(machine)
        first = continued(weights, first, ids, edit)
        return Patching(first, continued(weights, first, other, edit), self.asker, weights, edit)

    def work(self, machine: Machine) -> Sliced[PatchMap]:
        return (yield from self.patching(machine, self.known).mapping())


class TwoTexts:
    """The machine's text, which may not be empty, and the one that a card makes of it."""

    def __init__(self, state: MachineState, card: cards.Patching) -> None:
        inputs, asker, tokens = state.scene.inputs, state.asker or 0, state.scene.inputs.tokens
        self._state, last = state, len(tokens) - 1
        self.changed = min(
            likely_source(tokens[: asker + 1]) if card.changed is None else card.changed, last
        )
        self.becomes = tokens[self.changed].id if card.becomes is None else card.becomes
        if self.becomes == tokens[self.changed].id:  # the texts must differ
            self.becomes = (self.becomes + 1) % state.machine.shape.d_vocab
        new = state.machine.tokenizer.token(self.becomes)
        other = *tokens[: self.changed], new, *tokens[self.changed + 1 :]
        self.test = PatchTest.of(inputs, other, asker)

        stages, heads = 2 * state.machine.shape.n_layers + 1, state.machine.shape.heads
        self.places: list[Place] = [
            *(Stretch(stage, letter) for stage in range(stages) for letter in range(last + 1)),
            *heads,
        ]
        self.carried: Place | None = None
        if card.row is not None and card.row < stages:
            self.carried = Stretch(card.row, min(card.letter, last))
        elif card.row is not None:
            self.carried = heads[card.row - stages]

    @property
    def map(self) -> PatchMap | None:
        return self._state.marks.of(self.test)

    @property
    def shown(self) -> list[str]:
        """The second text, veiled also where the first is, since it would give that word away."""
        veiled, labels = self._state.venue.word_filter.veiled(text_of(self.test.other)), []
        for token, first in zip(self.test.other, self._state.shown, strict=True):
            own, veiled = veiled[: len(token.label)], veiled[len(token.label) :]
            labels.append(VEIL if VEIL in first else own)
        return labels

    def guess_label(self, token: int) -> str:
        """Its label as the second text's guess, unless either text would veil it."""
        second = self._state.snapshot(replace(self.test.inputs, tokens=self.test.other))
        return VEIL if self._state.guess_label(token) == VEIL else second.guess_label(token)


def maps_wanted(state: MachineState) -> list[PatchTest]:
    card = state.scene.card_of(cards.Crossing)
    return [TwoTexts(state, card).test] if card and state.scene.inputs.tokens else []


def with_the_texts_of(last: Scene, scene: Scene) -> Scene:
    """A visitor's two texts, and their machine, go along from one of these cards to the next."""
    old, new = last.card_of(cards.Patching), scene.card_of(cards.Patching)
    if old is None or new is None:
        return scene
    card = replace(new, changed=old.changed, becomes=old.becomes)
    return scene.having(
        last.inputs, replace(scene.selection, card=card, letter=last.selection.letter)
    )
