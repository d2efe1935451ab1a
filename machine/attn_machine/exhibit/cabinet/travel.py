"""Motions that the hand takes forwards and backwards, a notch at a time.

A crank passes through legs of one turn each. In a leg a storey opens, does its work, and then
fills the tube above it. A touch turns the crank to the end of the next leg.
"""

from attn_machine.exhibit.scene import Focus
from attn_machine.model.shape import Shape

TURN = 24  # notches
OPENED, WORKED = 6, 18  # These notches of a leg end its first two steps.
CRANKED = Focus.BEADS, Focus.ROUTE, Focus.TEACHING
ENDLESS = (Focus.TEACHING,)  # Each whole turn of such a crank does its work, and starts another.
STEPS_BACK = 3  # There is one for each of the cabinet's larger relatives.


def legs(focus: Focus, shape: Shape) -> int:
    """The route has a leg for the rods, one for each storey, and one for the glasses."""
    storeys = 2 if shape.n_layers == 1 else 4  # A deeper machine is folded into four.
    return {Focus.BEADS: 1, Focus.TEACHING: 1, Focus.ROUTE: storeys + 2}.get(focus, 0)


def last_notch(focus: Focus, asker: int | None, shape: Shape) -> int:
    """The query counts letters back from the asker, the lens stages, and a long tube layers."""
    if focus == Focus.QUERY:
        return asker or 0
    if focus == Focus.LENS:
        return len(shape.stream) - 1
    if focus in (Focus.LAYERS, Focus.SENSES):
        return shape.n_layers
    return STEPS_BACK if focus == Focus.TOWERS else TURN * legs(focus, shape)


def is_at_end(focus: Focus, notch: int, asker: int | None, shape: Shape) -> bool:
    return focus not in ENDLESS and notch == last_notch(focus, asker, shape)


def comes_round(focus: Focus, notch: int) -> bool:
    """A crank with no end has finished a turn, and is back at its first notch."""
    return focus in ENDLESS and notch >= TURN


def leg_of(notch: float) -> tuple[int, float]:
    """Return the leg, from 0, and the notch within it. A leg's last notch still belongs to it."""
    leg = max(0, -int(-notch // TURN) - 1)
    return leg, notch - TURN * leg


def next_station(notch: int, by: int) -> int:
    return TURN * (notch // TURN + 1 if by > 0 else leg_of(notch)[0])
