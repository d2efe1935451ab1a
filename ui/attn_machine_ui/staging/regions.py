"""Where the subjects of a close-up stand. Lessons are read with this, so it does without Qt."""

from collections.abc import Mapping
from math import hypot
from typing import NamedTuple

from attn_machine.exhibit.close_up import CloseUp, Subject

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def distance_to(self, point: Point) -> float:
        x, y = point
        return hypot(max(self.left - x, 0, x - self.right), max(self.top - y, 0, y - self.bottom))

    def shares_at(self, point: Point) -> Point:
        x, y = point
        return (x - self.left) / (self.right - self.left), (y - self.top) / (self.bottom - self.top)

    def point_at(self, across: float, down: float) -> Point:
        return (
            self.left + across * (self.right - self.left),
            self.top + down * (self.bottom - self.top),
        )

    def lowered(self, by: float) -> "Box":
        return self._replace(top=self.top + by, bottom=self.bottom + by)


Regions = Mapping[Subject, Box]

# This is the whole machine as it stands on an open drawer. With none open, it stands lower.
ON_THE_MACHINE = {
    Subject.GLASSES: Box(610, 0, 1910, 200),
    Subject.TYPE: Box(380, 776, 1550, 888),
    Subject.SIDE: Box(0, 500, 380, 888),
    Subject.WORKS: Box(400, 200, 1900, 776),
}
WORDS_BESIDE, DESK = Box(0, 0, 530, 500), Box(530, 0, 1920, 888)


def close_up_at(point: Point, regions: Regions) -> CloseUp:
    """Where two regions overlap, the earlier one is taken."""
    subject = min(regions, key=lambda each: regions[each].distance_to(point))
    return CloseUp(subject, *regions[subject].shares_at(point))


def point_of(close_up: CloseUp, regions: Regions) -> Point:
    """The works stand in for a subject that is not on show."""
    box = regions.get(close_up.subject, regions[Subject.WORKS])
    return box.point_at(close_up.across, close_up.down)
