"""Values that glide. Each is a function of an old value, a new one and the time between."""

from collections.abc import Callable, Collection, Sequence

import numpy as np
from numpy.typing import ArrayLike

from attn_machine.arrays import Floats

ONE_FRAME = 1 / 60
QUICK = 0.22  # seconds, for numbers
STATELY = 0.5  # for parts that travel


def ease_out(t: float) -> float:
    """Starts at full speed, so the very first frame answers the key."""
    return 1 - (1 - t) ** 3


def ease_both(t: float) -> float:
    return t * t * (3 - 2 * t)


class Glide:
    """A number, or an array of them, on its way to a target."""

    def __init__(
        self,
        start: ArrayLike,
        seconds: float,
        ease: Callable[[float], float],
        under_way: set["Glide"],
    ) -> None:
        """It is in `under_way` while it moves, so a frame need not ask the hundreds at rest."""
        self._under_way = under_way
        self.now: Floats = np.array(start, dtype=np.float32)
        self.target = self._start = self.now
        self.seconds = seconds
        self._ease = ease
        self.progress = 1.0
        self.version = 0  # counts its changes, for a layer to depend on

    def __float__(self) -> float:
        return float(self.now.item())

    @property
    def moving(self) -> bool:
        return self.progress < 1

    def to(self, target: ArrayLike) -> None:
        if isinstance(target, int | float) and target == self.target.item():
            return  # as most are at any one update, and this is much quicker than comparing arrays
        target = np.array(target, dtype=np.float32)
        if target.tobytes() != self.target.tobytes():
            self._start, self.target, self.progress = self.now, target, 0.0
            self._under_way.add(self)
            self.advance(ONE_FRAME)  # the frame that is about to be drawn already shows the change

    def jump(self, value: ArrayLike) -> None:
        self.now = self.target = np.array(value, dtype=np.float32)
        self.progress, self.version = 1.0, self.version + 1
        self._under_way.discard(self)

    def advance(self, seconds: float) -> None:
        self.progress = min(1.0, self.progress + seconds / self.seconds)
        self.version += 1
        share = self._ease(self.progress)
        self.now = self._start + (self.target - self._start) * share if self.moving else self.target
        if not self.moving:
            self._under_way.discard(self)


class Motion:
    """The clock that all glides and the beads share."""

    def __init__(self) -> None:
        self.time = 0.0
        self._glides: list[Glide] = []
        self._under_way: set[Glide] = set()
        self._held: Collection[Glide] = ()

    @property
    def moving(self) -> bool:
        return bool(self._under_way)

    @property
    def glides(self) -> Sequence[Glide]:
        """In the order in which they were made."""
        return self._glides

    def hold(self, glides: Collection[Glide]) -> None:
        """Of these, numbers jump to their targets, and parts that travel wait until `release`."""
        self._held = glides
        for glide in glides:
            if glide.seconds == QUICK and glide.moving:
                glide.jump(glide.target)

    def release(self) -> None:
        self._held = ()

    def quick(self, start: ArrayLike = 0.0) -> Glide:
        self._glides.append(Glide(start, QUICK, ease_out, self._under_way))
        return self._glides[-1]

    def stately(self, start: ArrayLike = 0.0, seconds: float = STATELY) -> Glide:
        self._glides.append(Glide(start, seconds, ease_both, self._under_way))
        return self._glides[-1]

    def advance(self, seconds: float) -> None:
        self.time += seconds
        for glide in self._under_way.difference(self._held):
            glide.advance(seconds)

    def settle(self) -> None:
        for glide in list(self._under_way):
            glide.jump(glide.target)

    def forget(self, glides: Collection[Glide]) -> None:
        self._glides = [glide for glide in self._glides if glide not in glides]
        self._under_way.difference_update(glides)


def mix(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return max(low, min(value, high))
