"""What the chatbot saw while it chose one piece, and the tampering under which it saw that."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.exhibit.chat.page import Kind, Page
from attn_machine.exhibit.chat.talk import PULLS, Talk
from attn_machine.measure.roles import copiers_by_strength
from attn_machine.model.aims import Aim
from attn_machine.model.edits import Edits
from attn_machine.model.shape import Head
from attn_machine.probes.readings import Guess
from attn_machine.store.machine import Machine

# A chatbot spreads its copying over many heads, so a slight part in it counts here.
LEAST_SHARE = 0.1


class Asked(NamedTuple):
    """All that one choice is computed from."""

    ids: tuple[int, ...]
    edit: Edits


@dataclass(frozen=True, eq=False)
class Sight:
    asked: Asked
    guesses: list[Guess]  # These are labelled as they may be drawn.
    pattern: Floats  # [layer, head, key]

    def thread(self, heads: Sequence[Head]) -> Floats:
        """Pool these heads' attention. The first token is left out, for idle heads rest there."""
        pooled = np.sum([self.pattern[head] for head in heads], axis=0)
        pooled[0] = 0
        return np.asarray(pooled / max(float(pooled.sum()), 1e-9))


@lru_cache(maxsize=1)
def copiers_of(machine: Machine) -> list[Head]:
    """The keenest comes first."""
    return copiers_by_strength(machine.measured_at(0).heads, machine.shape, LEAST_SHARE)


def first_of(heads: Sequence[Head], pulls: int) -> frozenset[Head]:
    return frozenset(heads[: round(len(heads) * pulls / PULLS)])


def asked_by(talk: Talk, page: Page, machine: Machine) -> Asked:
    copiers = copiers_of(machine) if talk.pulls or talk.moved else []
    aims = [Aim(head, talk.moved.place - 1, talk.moved.key) for head in copiers if talk.moved]
    hidden = page.places_of(Kind.CARD, Kind.NAME) if talk.covered else []
    edit = Edits(first_of(copiers, talk.pulls), frozenset(aims), frozenset(hidden))
    return Asked(page.ids[: page.moment_of(talk)], edit)
