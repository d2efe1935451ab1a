"""Patching on the machine as it stands: the second text, the map's job, and the visitor's part."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit import cards, public_screen
from attn_machine.exhibit.measuring.measurements import Job
from attn_machine.exhibit.piece_names import pieces_of
from attn_machine.exhibit.scene import Scene
from attn_machine.exhibit.state import WITHHELD, MachineState
from attn_machine.model.continuing import continued
from attn_machine.model.trace import Trace
from attn_machine.probes.patching import Patching, PatchMap, likely_source
from attn_machine.probes.readings import Guess
from attn_machine.store.machine import Machine
from attn_machine.text.replacing import Replacement, replacement
from attn_machine.text.tokenizer import Token, text_of
from attn_machine.text.word_filter import VEIL

CHOICES, CANDIDATES = 4, 60
A_NAME = " Mary"  # its neighbours are offered where a piece's own may not be shown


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

    def work(self, machine: Machine) -> Generator[PatchMap | None, None, PatchMap]:
        return (yield from self.patching(machine, self.known).mapping())


class TwoTexts:
    """The machine's text, which may not be empty, and the one that a card makes of it."""

    def __init__(self, state: MachineState, card: cards.Patching) -> None:
        machine, inputs, asker = state.machine, state.scene.inputs, state.asker or 0
        self._state, tokenizer, ids = state, machine.tokenizer, inputs.ids
        wanted = likely_source(ids[: asker + 1]) if card.changed is None else card.changed
        last = len(ids) - 1 if state.drawn_whole else asker
        self.changed = max(int(tokenizer.start is not None), min(wanted, last))
        self.choices, own = _choices(state, self.changed), ids[self.changed]
        self.becomes = self.choices[0] if card.becomes in (None, own) else card.becomes
        self.typed = card.instead if isinstance(card, cards.Swap) else ""
        self.swap = Replacement(
            range(self.changed, self.changed + 1), (tokenizer.token(self.becomes),)
        )
        if self.typed:
            self.swap = replacement(tokenizer, inputs.tokens, self.changed, self.typed)
        if self.swap.lines_up:  # Otherwise the second text stays as the first is.
            ids[self.swap.old.start : self.swap.old.stop] = [token.id for token in self.swap.new]
        second = replace(inputs, tokens=tokenizer.spelled(ids), unread=frozenset())
        self.shown = _veiled(second.tokens, state)
        self.second = public_screen.with_veiled_tokens_unread(second, self.shown, machine)
        self.test = PatchTest.of(inputs, tokenizer.spelled(self.second.ids), asker, state.trace)
        self.carried = card.carried(machine.shape, len(ids))

    @property
    def map(self) -> PatchMap | None:
        return self._state.measurements.of(self.test)

    @property
    def map_so_far(self) -> PatchMap | None:
        return self.map or self._state.measurements.begun.get(self.test)

    @property
    def pieces(self) -> tuple[str, ...]:
        return pieces_of(self.second.tokens, self.shown, self._state.machine)

    def guesses(self) -> list[Guess]:
        """Return the second text's, with the chosen place carried over, once the map has them."""
        found = self.map_so_far
        chances = found.likeliest.get(self.carried, {}) if found and self.swap.lines_up else {}
        return [Guess(token, self.guess_label(token), chance) for token, chance in chances.items()]

    def guess_label(self, token: int) -> str:
        """Return its label as the second text's guess, unless either text would hide it."""
        state = self._state
        if (label := state.guess_label(token)) in (VEIL, WITHHELD):
            return label
        second = state.guess_label_in(self.second, self.shown, token)
        # The first text's own answer is on show already.
        return label if second == WITHHELD and token == state.best_guess().token else second


def _veiled(second: tuple[Token, ...], state: MachineState) -> list[str]:
    """The second text is veiled also where the first is, since it would give that word away."""
    veiled, labels = state.venue.word_filter.veiled(text_of(second)), []
    for token, first in zip(second, state.shown, strict=True):
        own, veiled = veiled[: len(token.label)], veiled[len(token.label) :]
        labels.append(VEIL if VEIL in first else own)
    return labels


def two_texts(state: MachineState) -> TwoTexts | None:
    """None without a patching card, or with too short a text. Swap needs two tokens."""
    card = state.scene.card_of(cards.Patching)
    enough = len(state.scene.inputs.tokens) > isinstance(card, cards.Swap)
    return TwoTexts(state, card) if card and enough else None


def path_of(found: PatchMap) -> Floats:
    """[level, letter]: the share of the loss that comes back, at the input and after each layer.

    Until a stretch has been run, it takes half the share of the nearest in its tube that has.
    """
    shares = np.clip(found.regained(found.stages[::2]), 0, 1)
    levels = np.arange(len(shares))
    apart = np.abs(levels[:, None] - levels)[..., None] + len(shares) * np.isnan(shares)
    nearest = np.take_along_axis(shares, apart.argmin(axis=1), axis=0)
    return np.nan_to_num(np.where(np.isnan(shares), nearest / 2, shares))


def with_the_texts_of(last: Scene, scene: Scene) -> Scene:
    """A visitor's two texts, and their machine, go along from one of these cards to the next."""
    old, new = last.card_of(cards.Patching), scene.card_of(cards.Patching)
    if old is None or new is None or isinstance(new, cards.Swap):
        return scene
    card = replace(new, changed=old.changed, becomes=old.becomes)
    return scene.having(
        last.inputs, replace(scene.selection, card=card, letter=last.selection.letter)
    )


def _choices(state: MachineState, changed: int) -> list[int]:
    """What the changed token may become: the next letter, or else a few tokens that are like it."""
    machine, token = state.machine, state.scene.inputs.tokens[changed]
    if state.drawn_whole:
        return [(token.id + 1) % machine.shape.d_vocab]
    veiled = changed in state.scene.inputs.unread
    if veiled or not public_screen.may_dwell_on(token, machine, state.venue):
        token = machine.tokenize(A_NAME)[-1]
    passes = state.venue.word_filter.passes
    return list(islice((t for t in alike(machine, token.id) if passes(state.label(t))), CHOICES))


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
