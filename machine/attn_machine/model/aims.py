"""Threads that were moved by hand, and dials that were turned."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from attn_machine.errors import InputError
from attn_machine.model.shape import Head, Shape
from attn_machine.text.sequences import shared_start


class Aim(NamedTuple):
    """One head's attention from `query` goes wholly to `key`. Only `name` counts from 1."""

    head: Head
    query: int
    key: int

    @property
    def name(self) -> str:
        return f"{self.head.name}:{self.query + 1}:{self.key + 1}"


class Turn(NamedTuple):
    """One head's score from `query` for `key` is set by hand, and softmax goes on from there."""

    head: Head
    query: int
    key: int
    score: float

    @property
    def name(self) -> str:
        score = np.format_float_positional(self.score, trim="-")
        return f"{Aim(self.head, self.query, self.key).name}={score}"


Link = TypeVar("Link", Aim, Turn)
_PLACES = r"([^:]*):\s*([0-9]{1,9})\s*:\s*([0-9]{1,9})\s*"
_SCORE = r"=\s*([-+]?(?:[0-9]{1,4}(?:\.[0-9]*)?|\.[0-9]+))\s*"


def aims_named(
    names: Iterable[str], shape: Shape, count: int, unit: str = "letter"
) -> frozenset[Aim]:
    """Read names such as `L2H4:17:2`. Of two for the same thread, the later holds."""
    aims = {}
    for name in names:
        if not (match := re.fullmatch(_PLACES, name)):
            raise InputError(
                f"{name!r} is not an aim such as L2H4:17:2 (head, from {unit}, to {unit})"
            )
        aim = _checked_places(match, "aim", shape, count, unit)
        aims[aim.head, aim.query] = aim
    return frozenset(aims.values())


def turns_named(
    names: Iterable[str], shape: Shape, count: int, unit: str = "letter"
) -> frozenset[Turn]:
    """Read names such as `L2H3:17:2=12.5`. Of two for the same dial, the later holds."""
    scores = {}
    for name in names:
        if not (match := re.fullmatch(_PLACES + _SCORE, name)):
            raise InputError(
                f"{name!r} is not a turn such as L2H3:17:2=12.5 "
                f"(head, from {unit}, to {unit}, and a score between -10000 and 10000)"
            )
        scores[_checked_places(match, "turn", shape, count, unit)] = float(match[4])
    return frozenset(Turn(*dial, score) for dial, score in scores.items())


def _checked_places(match: re.Match[str], verb: str, shape: Shape, count: int, unit: str) -> Aim:
    head, query, key = shape.head_named(match[1]), int(match[2]), int(match[3])
    refusal = f"cannot {verb} {match[0]}"
    for place in (query, key):
        if not 1 <= place <= count:
            raise InputError(f"{refusal}: there is no {unit} {place}, the text has {count}")
    if key > query:
        raise InputError(f"{refusal}: {unit} {key} comes after {unit} {query}: the mask hides it")
    return Aim(head, query - 1, key - 1)


def places_after_edit(
    old: Sequence[object], new: Sequence[object], fixed: int = 0
) -> dict[int, int]:
    """Where each token that survives an edit now stands. In a full text they slide along.

    The first `fixed` tokens never slide: a start token is one.
    """
    slid = int(new != old and len(new) == len(old) and new[fixed:-1] == old[fixed + 1 :])
    unchanged = shared_start([*old[:fixed], *old[fixed + slid :]], new)
    places = [*range(fixed), *range(fixed + slid, len(old))][:unchanged]
    return {was: place for place, was in enumerate(places)}


def carried(links: Iterable[Link], now: Mapping[int, int]) -> frozenset[Link]:
    """Keep the aims or turns whose two tokens both survive, at their new places."""
    return frozenset(
        link._replace(query=now[link.query], key=now[link.key])
        for link in links
        if link.query in now and link.key in now
    )
