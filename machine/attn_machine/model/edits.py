"""Tampering with a run. None of this is part of a transformer.

`forward` hands the numbers at each site to one `edit`, and carries on with what it gets back.
"""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.model.ablation import POSITIONS, Component, Mlp
from attn_machine.model.aims import Aim, Turn
from attn_machine.model.shape import Head
from attn_machine.model.sites import Kind, Site


def nothing(pulled: Component) -> Floats:
    """Zero ablation leaves a single 0, which serves for a row of any width."""
    return np.zeros(1, np.float32)


@dataclass(frozen=True)
class Edits:
    pulled: Collection[Component] = frozenset()
    aims: Collection[Aim] = frozenset()
    hidden: Collection[int] = frozenset()  # No later token may look at these places.
    turns: Collection[Turn] = frozenset()
    stand_in: Callable[[Component], Floats] = nothing  # A pulled part adds this to the stream.
    patches: Mapping[Site, Floats] = field(default_factory=dict, compare=False)

    def __call__(self, site: Site, value: Floats) -> Floats:
        """The scores, the pattern and the results are fresh arrays, and are changed in place."""
        if self.pulled:
            value = self._without_pulled(site, value)
        if self.turns and site.kind is Kind.SCORES:
            for head, query, key, score in self.turns:
                if head.layer == site.layer and _has_row(query, value):
                    value[..., head.number, _row_of(query, value), key] = score
        if self.hidden and site.kind is Kind.IN_VIEW:
            for place in self.hidden:
                if place < value.shape[-1]:
                    value[..., max(0, _row_of(place, value) + 1) :, place] = -np.inf
        if self.aims and site.kind is Kind.PATTERN:
            for head, query, key in self.aims:
                if head.layer == site.layer and _has_row(query, value):
                    row = value[..., head.number, _row_of(query, value), :]
                    row[:] = np.arange(value.shape[-1]) == key
        return self.patches.get(site, value) if self.patches else value

    def first_changed(self, other: "Edits") -> float:
        """No token sees a later one, so before this place the two edits give the same numbers."""
        if replace(other, aims=self.aims, hidden=self.hidden, turns=self.turns) != self:
            return 0
        ours, theirs = (set[Aim | Turn]([*each.aims, *each.turns]) for each in (self, other))
        moved = ours ^ theirs
        covered = {*self.hidden} ^ {*other.hidden}
        return min([math.inf, *(link.query for link in moved), *(place + 1 for place in covered)])

    def _without_pulled(self, site: Site, value: Floats) -> Floats:
        if site.kind is Kind.RESULT:
            for part in self.pulled:
                if isinstance(part, Head) and part.layer == site.layer:
                    value[..., part.number, :, :] = self.stand_in(part)
        elif site.kind is Kind.MLP_OUT and Mlp(site.layer) in self.pulled:
            return np.full_like(value, self.stand_in(Mlp(site.layer)))
        elif site.kind is Kind.POSITIONS and POSITIONS in self.pulled:
            return np.full_like(value, self.stand_in(POSITIONS))
        elif site.kind is Kind.ANGLES and POSITIONS in self.pulled:
            # Only differences of angle count, so the mean angle would do just the same as none.
            return np.zeros_like(value)
        return value


def _row_of(query: int, table: Floats) -> int:
    """Tokens in the cache are keys but not queries, so their rows come out negative."""
    queries, keys = table.shape[-2:]
    return int(query - (keys - queries))


def _has_row(query: int, table: Floats) -> bool:
    return bool(0 <= _row_of(query, table) < table.shape[-2])


UNTOUCHED = Edits()
