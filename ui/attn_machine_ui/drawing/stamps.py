"""A stamp is a drawing made once at the screen's resolution, which is many times faster to copy."""

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakValueDictionary

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

Box = tuple[int, int, int, int]  # left, top, right and bottom, in pixels; the last two lie outside


class Written(NamedTuple):
    """A line or a paragraph that was drawn, measured in pixels."""

    text: str
    size: float
    box: QRectF

    def moved(self, across: float, down: float) -> "Written":
        return Written(self.text, self.size, self.box.translated(across, down))


class Tiling(NamedTuple):
    """How a mosaic's stamp is made up."""

    tiles: Sequence[bytes]
    boxes: Sequence[Box]  # about the stamp's origin


@dataclass(eq=False)
class Stamp:
    image: QImage
    left: int = 0  # pixels from the stamp's origin to the image's corner
    top: int = 0
    written: Sequence[Written] = ()  # within the image
    tiling: Tiling | None = None

    def __post_init__(self) -> None:
        self.width, self.height = self.image.width(), self.image.height()


class Stamps:
    """Those that are on the screen, and as many recent others as fit in `budget` bytes."""

    def __init__(self, budget: int) -> None:
        self._on_screen: WeakValueDictionary[Hashable, Stamp] = WeakValueDictionary()
        self._recent: OrderedDict[Hashable, Stamp] = OrderedDict()
        self._spare = budget

    def get(self, key: Hashable) -> Stamp | None:
        if (stamp := self._recent.get(key)) is None:
            return self._on_screen.get(key)
        self._recent.move_to_end(key)
        return stamp

    def add(self, key: Hashable, stamp: Stamp, for_later: bool) -> None:
        self._on_screen[key] = stamp
        if for_later:
            self._recent[key] = stamp
            self._spare -= _cost(stamp)
            while self._spare < 0:
                self._spare += _cost(self._recent.popitem(last=False)[1])


def _cost(stamp: Stamp) -> int:
    return stamp.image.sizeInBytes() + 1000  # with its key and its bookkeeping
