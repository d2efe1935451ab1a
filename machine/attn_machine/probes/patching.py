"""Activation patching: run a second text with one place's numbers put back from the first.

If the first text's answer then comes back, that place holds what the answer rests on.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.model.continuing import kept_by
from attn_machine.model.edits import Edits
from attn_machine.model.forward import KVCache, forward, layers, read_out, softmax
from attn_machine.model.shape import Head
from attn_machine.model.sites import after_heads
from attn_machine.model.trace import Trace
from attn_machine.model.weights import Weights
from attn_machine.text.sequences import shared_start

LEAST_LOSS = 0.1  # of the answer's chance; with less, shares of it are only noise
MOST, LITTLE = 0.7, 0.3  # shares of that loss
# These keep each slice of work short, and its memory small.
TOKENS_AT_ONCE, SCORES_AT_ONCE = 128, 2_500_000


@dataclass(frozen=True)
class Stretch:
    """One letter's tube, at one of the stages before the final norm."""

    stage: int
    letter: int


Place = Stretch | Head  # a head's output is carried at every letter


class PatchMap(NamedTuple):
    """The answer's chance, or its lead, with each place carried over, one at a time."""

    stages: Floats  # [stage, letter]
    heads: Floats  # [layer, head]

    def at(self, place: Place) -> float:
        if isinstance(place, Head):
            return float(self.heads[place.layer, place.number])
        return float(self.stages[place.stage, place.letter])


class Crossing(NamedTuple):
    layer: int  # whose heads take the answer to the asker
    source: int  # the letter that held it until then


@dataclass(frozen=True, eq=False)
class Patching:
    """Both texts are equally long, and were run with these weights and edits."""

    first: Trace
    second: Trace
    asker: int
    weights: Weights
    edit: Edits
    asked: int | None = None  # Without it, the answer is the first text's best guess.
    versus: int | None = None  # With it, the map holds the answer's lead in logits over this token.

    @property
    def answer(self) -> int:
        return int(self.first.probs[self.asker].argmax()) if self.asked is None else self.asked

    @property
    def first_chance(self) -> float:
        return float(self.first.probs[self.asker, self.answer])

    @property
    def second_chance(self) -> float:
        return float(self.second.probs[self.asker, self.answer])

    @property
    def is_lost(self) -> bool:
        """The second text costs the answer enough to ask what brings it back."""
        return self.first_chance - self.second_chance >= LEAST_LOSS

    def regained(self, chance: float) -> float:
        """As a share of what was lost, if it `is_lost`."""
        return (chance - self.second_chance) / (self.first_chance - self.second_chance)

    def reach(self, place: Place) -> range:
        """The letters whose numbers it changes, as far as the asker. It may be none.

        Before the texts part, both runs hold the same numbers.
        """
        first = self._parting if isinstance(place, Head) else place.letter
        return range(first, self.asker + 1) if first >= self._parting else range(0)

    def measured(self, logits: Floats) -> Floats:
        """What the map holds, for each row of logits."""
        if self.versus is None:
            return softmax(logits)[..., self.answer]
        return logits[..., self.answer] - logits[..., self.versus]

    def mapping(self) -> Generator[None, None, PatchMap]:
        """Carry over every place in turn. It pauses often, so that a worker can drop it."""
        shape, letters = self.weights.shape, range(len(self.second.tokens))
        stages: list[list[Place]] = [[Stretch(s.stage, n) for n in letters] for s in shape.stream]
        racks: list[list[Place]] = [
            [Head(layer, n) for n in range(shape.n_heads)] for layer in range(shape.n_layers)
        ]
        tops: dict[Place, Floats] = {}
        for row in (*stages, *racks):
            waiting = [place for place in row if self.reach(place)]
            while waiting:
                count = max(1, TOKENS_AT_ONCE // len(self.reach(waiting[0])))
                places, waiting = waiting[:count], waiting[count:]
                for tubes in self.climbing(places):
                    tops.update(zip(places, tubes, strict=True))
                    yield
        found: dict[Place, float] = {}
        reached, count = list(tops), max(1, SCORES_AT_ONCE // shape.d_vocab)
        for places in (reached[first : first + count] for first in range(0, len(reached), count)):
            logits = read_out(np.array([tops[place] for place in places]), self.weights)[1]
            found.update(zip(places, self.measured(logits).tolist(), strict=True))
            yield
        unchanged = float(self.measured(self.second.logits[self.asker]))

        def table(rows: list[list[Place]]) -> Floats:
            return np.array([[found.get(p, unchanged) for p in row] for row in rows], np.float32)

        return PatchMap(table(stages), table(racks))

    def carrying(self, place: Place | None) -> Trace:
        """Return the second text's whole trace, with this place's numbers taken from the first."""
        if place is None:
            return self.second
        site, tubes = (
            self.weights.shape.stream[stage_of(place)],
            self._tubes_with(place, slice(None)),
        )
        return forward(self.weights, self.second.tokens, replace(self.edit, patches={site: tubes}))

    def guesses(self, places: Sequence[Place]) -> Floats:
        """[place, symbol]. The places are of one stage, so that they can be run together."""
        if not any(map(self.reach, places)):
            return np.stack([self.second.probs[self.asker]] * len(places))
        *_, tubes = self.climbing(places)
        return softmax(read_out(tubes, self.weights)[1])

    def climbing(self, places: Sequence[Place]) -> Iterator[Floats]:
        """[place, d_model]: the asker's tube at their stage, and after each layer from there on.

        Only what they reach is run again. The second text's own keys and values serve for the rest.
        """
        (stage,) = set(map(stage_of, places))
        first = min(reach.start for reach in map(self.reach, places) if reach)
        letters, site = slice(first, self.asker + 1), self.weights.shape.stream[stage]
        tubes = np.stack([self._tubes_with(place, letters) for place in places])
        yield tubes[:, -1].copy()
        kept = [KVCache(k[:, :first], v[:, :first]) for k, v in kept_by(self.second)]
        if site == after_heads(site.layer):  # A run can start only at the foot of a layer.
            below, edit = self.second.stages[stage - 1], replace(self.edit, patches={site: tubes})
            blocks = layers(self.weights, below[letters], edit, kept, lowest=site.layer)
        else:
            blocks = layers(self.weights, tubes, self.edit, kept, lowest=site.layer + 1)
        for block in blocks:
            yield block.resid_post[:, -1].copy()

    @cached_property
    def _parting(self) -> int:
        return shared_start(self.first.tokens.tolist(), self.second.tokens.tolist())

    def _tubes_with(self, place: Place, letters: slice) -> Floats:
        stage = stage_of(place)
        tubes = self.second.stages[stage].copy()
        if isinstance(place, Stretch):
            tubes[place.letter] = self.first.stages[stage][place.letter]
        elif place not in self.edit.pulled:  # Heads only add, so one is swapped by the difference.
            new, old = (run.blocks[place.layer].attn for run in (self.first, self.second))
            tubes += (new.z[place.number] - old.z[place.number]) @ new.W_O[place.number]
        return tubes[letters]

    def crossing(self, found: PatchMap) -> Crossing | None:
        """Where the answer passes from one earlier letter to the asker, if it does so at once."""
        for layer in range(len(found.heads)) if self.is_lost else ():
            below, above = (
                [self.regained(chance) for chance in row]
                for row in found.stages[after_heads(layer).stage - 1 :][:2].tolist()
            )
            source = below.index(max(below))
            if min(below[source], above[self.asker]) >= MOST and below[self.asker] <= LITTLE:
                return Crossing(layer, source)
        return None


def stage_of(place: Place) -> int:
    """The first stage that carrying it changes."""
    return after_heads(place.layer).stage if isinstance(place, Head) else place.stage


def likely_source(tokens: Sequence[object]) -> int:
    """The letter that followed the text's ending before, or failing that the last but one."""
    last = len(tokens) - 1

    def matched(place: int) -> int:
        same = (tokens[place - 1 - back] == tokens[last - back] for back in range(place))
        return next((back for back, alike in enumerate(same) if not alike), place)

    return max(reversed(range(last)), key=matched, default=0)
