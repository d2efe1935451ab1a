"""Activation patching: run a second text with one place's numbers put back from the first.

If the first text's answer then comes back, that place holds what the answer rests on.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward, softmax
from attn_machine.model.ranking import largest
from attn_machine.model.shape import Head
from attn_machine.model.sites import BEFORE_LAYERS, Site, after_heads, after_mlp
from attn_machine.model.trace import Trace
from attn_machine.model.weights import Weights
from attn_machine.probes.climbing import Run, climbing
from attn_machine.text.sequences import shared_start

LEAST_LOSS = 0.1  # of the answer's chance; with less, shares of it are only noise
MOST, LITTLE = 0.7, 0.3  # shares of that loss
# These keep each slice of work short, and its memory small.
TOKENS_AT_ONCE, SCORES_AT_ONCE = 720, 5_000_000
COARSE_LAYERS = 3  # The first sweep over a map visits about this many layers.
LIKELIEST = 5


@dataclass(frozen=True)
class Stretch:
    """One letter's tube, at one of the stages before the final norm."""

    stage: int
    letter: int


Place = Stretch | Head  # a head's output is carried at every letter


@dataclass(frozen=True, eq=False)
class PatchMap:
    """The answer's chance, or its lead, with each place carried over. NaN is yet to be run."""

    stages: Floats  # [stage, letter]
    heads: Floats  # [layer, head]
    answer: int
    first: float  # This is the same measure in the first text,
    second: float  # and this in the second.
    likeliest: Mapping[Place | None, dict[int, float]]  # the tokens' chances; None carries nothing

    def at(self, place: Place) -> float:
        if isinstance(place, Head):
            return float(self.heads[place.layer, place.number])
        return float(self.stages[place.stage, place.letter])

    @property
    def is_lost(self) -> bool:
        """The second text costs the answer enough to ask what brings it back."""
        return self.first - self.second >= LEAST_LOSS

    def regained(self, measured: Floats) -> Floats:
        """Return the share of the loss that comes back. If nothing was lost, nothing does."""
        return (
            (measured - self.second) / (self.first - self.second) if self.is_lost else 0 * measured
        )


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
        """Return the letters that must be run again, as far as the asker. There may be none.

        Before the texts part, both runs hold the same numbers. Above the last heads, no letter's
        numbers can reach another.
        """
        if isinstance(place, Head):
            return range(0) if place in self.edit.pulled else range(self._parting, self.asker + 1)
        layer, letter = self._layer_of(place), place.letter
        same_input = (
            layer == BEFORE_LAYERS and self.first.tokens[letter] == self.second.tokens[letter]
        )
        too_late = layer == self._top and letter != self.asker
        if letter < self._parting or same_input or too_late:
            return range(0)
        return range(letter, self.asker + 1)

    def measured(self, logits: Floats) -> Floats:
        """What the map holds, for each row of logits."""
        if self.versus is None:
            return softmax(logits)[..., self.answer]
        return logits[..., self.answer] - logits[..., self.versus]

    def mapping(self) -> Generator[PatchMap | None, None, PatchMap]:
        """Carry over every place in turn.

        It pauses often, so that a worker can drop it, and gives the map so far whenever that grows.
        """
        shape, letters = self.weights.shape, range(len(self.second.tokens))
        rows: list[list[Place]] = [[Stretch(s.stage, n) for n in letters] for s in shape.stream]
        racks: list[list[Place]] = [
            [Head(layer, n) for n in range(shape.n_heads)] for layer in range(shape.n_layers)
        ]
        runs = {p: self._run_for(p) for row in (*rows, *racks) for p in row}
        first, second = (run.logits[self.asker] for run in (self.first, self.second))
        ends = float(self.measured(first)), float(self.measured(second))
        found: dict[Place | None, float] = {None: ends[1]}
        likeliest: dict[Place | None, dict[int, float]] = {None: _likeliest(softmax(second))}

        def so_far() -> PatchMap:
            stages, heads = (
                np.array([[found.get(runs[p], np.nan) for p in row] for row in table], np.float32)
                for table in (rows, racks)
            )
            known = {place: likeliest[run] for place, run in runs.items() if run in likeliest}
            return PatchMap(stages, heads, self.answer, *ends, known | {None: likeliest[None]})

        yield so_far()
        for places in self._batches({run for run in runs.values() if run}):
            logits = yield from climbing(
                [*map(self._run, places)], self.second, self.asker, self.weights, self.edit
            )
            for place, row in zip(places, logits, strict=True):
                found[place], likeliest[place] = float(self.measured(row)), _likeliest(softmax(row))
            yield so_far()
        return so_far()

    def _run_for(self, place: Place) -> Place | None:
        """Name the place whose run gives the same result, or None if it changes nothing.

        An MLP works on each letter alone. So a stretch that is carried just below one comes out
        of it as the first text's next stretch, and one run serves for both.
        """
        if not self.reach(place):
            return None
        if isinstance(place, Head):
            return place
        return Stretch(after_mlp(self._layer_of(place)).stage, place.letter)

    def _batches(self, places: set[Place]) -> Iterator[list[Place]]:
        """Deal the places out in the order that shows a map soonest.

        A few layers of each tube come first, then the rest of the tubes, and then the heads. The
        asker's tube and the changed one lead, since an answer usually passes from one to the other.
        """
        shape = self.weights.shape
        stride = max(1, shape.n_layers // COARSE_LAYERS)

        def turn(place: Place) -> tuple[int, ...]:
            depth = self._top - self._layer_of(place)
            if isinstance(place, Head):
                return 2, depth, place.number
            return depth % stride != stride // 2, place.letter != self.asker, place.letter, depth

        for number, sweep in groupby(sorted(places, key=turn), key=lambda place: turn(place)[0]):
            batch: list[Place] = []
            most = TOKENS_AT_ONCE if number else TOKENS_AT_ONCE // 4  # The first must be quick.
            for place in sweep:
                is_wide = (len(batch) + 1) * shape.d_vocab > SCORES_AT_ONCE
                if batch and (is_wide or sum(map(len, map(self.reach, batch))) > most):
                    yield batch
                    batch = []
                batch.append(place)
            yield batch

    def carrying(self, place: Place | None) -> Trace:
        """Return the second text's whole trace, with this place's numbers taken from the first."""
        if place is None:
            return self.second
        site, tubes = (
            self.weights.shape.stream[stage_of(place)],
            self._tubes_with(place, slice(None)),
        )
        return forward(self.weights, self.second.tokens, replace(self.edit, patches={site: tubes}))

    def guesses(self, place: Place) -> Floats:
        """Return the chance of each token, with this place carried over."""
        return np.asarray(self.carrying(place).probs[self.asker])

    def _run(self, place: Place) -> Run:
        reach = self.reach(place)
        return Run(
            self._stream[stage_of(place)], self._tubes_with(place, slice(reach.start, reach.stop))
        )

    @property
    def _top(self) -> int:
        return self.weights.shape.n_layers - 1

    def _layer_of(self, place: Place) -> int:
        return place.layer if isinstance(place, Head) else self._stream[place.stage].layer

    @cached_property
    def _stream(self) -> list[Site]:
        return self.weights.shape.stream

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


def _likeliest(chances: Floats) -> dict[int, float]:
    return {token: float(chances[token]) for token in largest(chances, LIKELIEST).tolist()}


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
