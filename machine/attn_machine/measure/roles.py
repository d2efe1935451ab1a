"""The job that each head has taken up is found by scoring its attention against four patterns."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from attn_machine.arrays import Floats, Tokens
from attn_machine.measure.copying import PASSAGE_LENGTH, copy_exam, copy_strings
from attn_machine.measure.prose import PROSE
from attn_machine.measure.slices import Sliced, finish, row_slices
from attn_machine.model.edits import UNTOUCHED, Edits
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head, Shape
from attn_machine.model.weights import Weights
from attn_machine.text.alphabet import SPACE, encode

# A head earns the role that it fits best if the share of its attention passes this. Induction comes
# first, because such a head often rests on spaces when there is nothing to copy.
ROLES = {"induction": 0.4, "previous": 0.5, "two-back": 0.4, "spaces": 0.5}
# `repeats.py` measures these on a large model. A head earns the first that it passes.
BIG_ROLES = {"induction": 0.4, "previous": 0.5, "duplicate": 0.4, "start": 0.5}
# Beside a large model's shares stands what the head adds to the logit of the token that came next
# last time, by looking at it. Some heads look there only to write against it, and copy nothing.
WRITES = "writes"
NO_ROLE = "none"
INDUCTION_ROWS = 50

Shares = dict[str, dict[str, float]]  # head's name -> role -> share of its attention


def fit(shares: Mapping[str, float], role: str) -> float:
    """Return a head's share for this role. Looking counts as induction only if it then copies."""
    return 0.0 if role == "induction" and shares.get(WRITES, 1) <= 0 else shares[role]


def role_of(shares: Mapping[str, float]) -> str:
    if WRITES in shares:
        passed = (role for role, least in BIG_ROLES.items() if fit(shares, role) > least)
        return next(passed, NO_ROLE)
    role = (
        "induction"
        if shares["induction"] > ROLES["induction"]
        else max(ROLES, key=lambda r: shares[r])
    )
    return role if shares[role] > ROLES[role] else NO_ROLE


def strongest(shares: Shares, shape: Shape, role: str) -> Head:
    """The head that fits a role best, whether or not it fits well enough to have earned it."""
    # Induction needs an earlier layer's help, and the other roles are that help.
    layers = range(1, shape.n_layers) if role == "induction" else range(max(1, shape.n_layers - 1))
    heads = [head for head in shape.heads if head.layer in layers] or shape.heads
    return max(heads, key=lambda head: fit(shares[head.name], role))


def with_role(shares: Shares, shape: Shape, role: str) -> list[Head]:
    return [head for head in shape.heads if role_of(shares[head.name]) == role]


def copiers_by_strength(shares: Shares, shape: Shape, least: float) -> list[Head]:
    """List, from the keenest down, the heads that copy with an induction share over `least`."""
    fits = {head: fit(shares[head.name], "induction") for head in shape.heads}
    return sorted((head for head in fits if fits[head] > least), key=lambda head: -fits[head])


def role_shares(weights: Weights) -> Shares:
    """For each head by name, the mean share of its attention that fits each role."""
    return finish(measuring_shares(weights, UNTOUCHED))


def measuring_shares(weights: Weights, edit: Edits) -> Sliced[Shares]:
    prose = _prose_rows()
    exam = copy_exam()
    on_prose = yield from _patterns(weights, prose, edit)
    on_repeats = yield from _patterns(weights, exam.tokens[:INDUCTION_ROWS], edit)

    # An induction head looks from a letter of the second copy to the one after its first copy.
    lengths = np.array([len(string) for string in copy_strings()[:INDUCTION_ROWS]])
    rows, queries = np.nonzero(exam.marked[:INDUCTION_ROWS, 1:])
    followers = queries - lengths[rows] + 1
    # The first letters have little to choose from, so they would flatter every head.
    late = np.arange(4, prose.shape[1])

    shares = {}
    for head in weights.shape.heads:
        yield
        reading = np.concatenate(
            [part[head.layer][:, head.number] for part in on_prose]
        )  # [row, query, key]
        copying = np.concatenate([part[head.layer][:, head.number] for part in on_repeats])
        fits = {
            "induction": copying[rows, queries, followers],
            "previous": reading[:, late, late - 1],
            "two-back": reading[:, late, late - 2],
            "spaces": (reading[:, late] * (prose == SPACE)[:, None]).sum(axis=-1),
        }
        shares[head.name] = {role: round(float(each.mean()), 4) for role, each in fits.items()}
    return shares


def _patterns(weights: Weights, tokens: Tokens, edit: Edits) -> Sliced[list[list[Floats]]]:
    """[slice of rows][layer][row, head, query, key]"""
    patterns = []
    for rows in row_slices(len(tokens)):
        yield
        patterns.append(
            [block.attn.pattern for block in forward(weights, tokens[rows], edit).blocks]
        )
    return patterns


@cache
def _prose_rows() -> Tokens:
    whole_rows = len(PROSE) // PASSAGE_LENGTH * PASSAGE_LENGTH
    return encode(PROSE[:whole_rows]).reshape(-1, PASSAGE_LENGTH)
