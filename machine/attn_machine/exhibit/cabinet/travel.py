"""Motions that the hand takes forwards and backwards, a notch at a time.

A crank passes through legs of one turn each. In a leg a storey opens, does its work, and then
fills the tube above it. A touch turns the crank to the end of the next leg.
"""

from attn_machine.exhibit.scene import Focus

TURN = 24  # notches
OPENED, WORKED = 6, 18  # These notches of a leg end its first two steps.
LEGS = {Focus.BEADS: 1, Focus.ROUTE: 6}  # The route has the rods, four storeys and the glasses.
STEPS_BACK = 3  # There is one for each of the cabinet's larger relatives.


def last_notch(focus: Focus, asker: int | None) -> int:
    """The query's notches are letters, counted back from the asker."""
    if focus == Focus.QUERY:
        return asker or 0
    return STEPS_BACK if focus == Focus.TOWERS else TURN * LEGS.get(focus, 0)


def leg_of(notch: float) -> tuple[int, float]:
    """Return the leg, from 0, and the notch within it. A leg's last notch still belongs to it."""
    leg = max(0, -int(-notch // TURN) - 1)
    return leg, notch - TURN * leg


def next_station(notch: int, by: int) -> int:
    return TURN * (notch // TURN + 1 if by > 0 else leg_of(notch)[0])
