"""A surface that paints nothing. It lists what goes where, for the compositor to compare."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import NamedTuple, Protocol

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPen, QTransform

from attn_machine_ui.drawing.canvas import CENTRE, Canvas, Drawing, Surface, blank_image, make_stamp
from attn_machine_ui.drawing.lettering import Style, fitted, room_for
from attn_machine_ui.drawing.stamps import Box, Stamp, Stamps, Tiling
from attn_machine_ui.drawing.view import View


class Warp(NamedTuple):
    """From an image's pixels to the screen's. Tubes and things in motion have one."""

    across: float
    down: float
    x: float
    y: float
    smooth: bool

    @property
    def transform(self) -> QTransform:
        return QTransform(self.across, 0, 0, self.down, self.x, self.y)


class Placement(NamedTuple):
    """A stamp with its corner at (x, y), or a plain colour. Only what is in `box` shows."""

    box: Box
    source: Stamp | int
    x: int = 0
    y: int = 0
    opacity: float = 1
    warp: Warp | None = None


class Mosaic(Hashable, Protocol):
    """A drawing made of tiles that share no pixel, so that each can be drawn again by itself."""

    def boxes(self, count: int) -> list[Box]:
        """Each tile's pixels about the mosaic's origin, from the left to the right."""

    def draw(self, image: QImage, tiles: dict[int, bytes]) -> None:
        """On an image that just holds all the boxes."""


class Recorder(Surface):
    def __init__(self, view: View, clip: Box, stamps: Stamps, common: Hashable) -> None:
        """`common` is whatever every layer depends on."""
        super().__init__(view, stamps)
        self.placements: list[Placement] = []
        self._store, self._common = stamps, common
        self._clip, self._opacity = clip, 1.0

    def kept(self, bounds: QRectF, x: float, y: float, draw: Drawing, depends: Hashable) -> None:
        key = draw, depends, self._common, self.view.scale
        if (stamp := self._store.get(key)) is None:
            if self._is_out_of_sight(bounds.translated(x, y)):
                return
            stamp = make_stamp(bounds, self.view.scale, draw)
            self._store.add(key, stamp, for_later=False)
        self._place(stamp, x, y)

    def once(self, bounds: QRectF, draw: Drawing) -> None:
        if not self._is_out_of_sight(bounds):
            self._place(make_stamp(bounds, self.view.scale, draw, self._store), 0, 0)

    def mosaic(self, mosaic: Mosaic, tiles: list[bytes], x: float, y: float) -> None:
        """Only the tiles that differ are drawn again, on the same image."""
        key = mosaic, len(tiles)
        stamp = self._store.get(key)
        old = stamp.tiling if stamp and stamp.tiling else Tiling((), mosaic.boxes(len(tiles)))
        (left, top, _, _), (_, _, right, bottom) = old.boxes[0], old.boxes[-1]
        scale = self.view.scale
        area = QRectF(left / scale, top / scale, (right - left) / scale, (bottom - top) / scale)
        if self._is_out_of_sight(area.translated(x, y)):
            return
        if stamp is None or tiles != old.tiles:
            image = stamp.image if stamp else blank_image(right - left, bottom - top)
            pairs = enumerate(zip_longest(tiles, old.tiles))
            mosaic.draw(image, {index: now for index, (now, was) in pairs if now != was})
            stamp = Stamp(image, left, top, tiling=Tiling(tiles, old.boxes))
            self._store.add(key, stamp, for_later=False)
        self._place(stamp, x, y)

    def text(
        self, text: str, x: float, y: float, style: Style, align: float = CENTRE, room: float = 0
    ) -> None:
        style = fitted(text, style, room) if room else style
        bounds = room_for(text, style, align).translated(x, y)
        self.stamp(bounds, 0, 0, Canvas.text, text, x, y, style, align)

    def line(self, x0: float, y0: float, x1: float, y1: float, stroke: QPen) -> None:
        spare = stroke.widthF() + 1
        bounds = (
            QRectF(x0, y0, x1 - x0, y1 - y0).normalized().adjusted(-spare, -spare, spare, spare)
        )
        self.once(bounds, lambda on: on.line(x0, y0, x1, y1, stroke))

    def fill(self, area: QRectF, ink: QColor) -> None:
        self._add(self._pixels(area), ink.rgba())

    def upright(self, stamp: Stamp, area: QRectF) -> None:
        left, top, _, bottom = self._pixels(area)
        if bottom > top:
            left += stamp.left
            warp = Warp(1, (bottom - top) / stamp.height, left, top, smooth=False)
            self._add((left, top, left + stamp.width, bottom), stamp, left, top, warp)

    def shrunk(self, stamp: Stamp, area: QRectF) -> None:
        placed = self.view.transform.mapRect(area)
        across, down = placed.width() / stamp.width, placed.height() / stamp.height
        self.warped(stamp, QTransform(across, 0, 0, down, placed.left(), placed.top()), True)

    def image(self, stamp: Stamp, left: int, top: int) -> None:
        """With its corner at this pixel."""
        self._add((left, top, left + stamp.width, top + stamp.height), stamp, left, top)

    def warped(self, stamp: Stamp, placing: QTransform, smooth: bool) -> None:
        box = placing.mapRect(QRectF(stamp.image.rect())).toAlignedRect()
        warp = Warp(placing.m11(), placing.m22(), placing.dx(), placing.dy(), smooth)
        self._add(box_of(box), stamp, round(warp.x), round(warp.y), warp)

    @contextmanager
    def faded(self, opacity: float) -> Iterator[None]:
        before, self._opacity = self._opacity, self._opacity * opacity
        yield
        self._opacity = before

    @contextmanager
    def clipped(self, area: QRectF) -> Iterator[None]:
        before, self._clip = self._clip, overlap(self._clip, self._pixels(area)) or (0, 0, 0, 0)
        yield
        self._clip = before

    def _first(
        self, key: Hashable, bounds: QRectF, x: float, y: float, draw: Drawing, squeeze: float
    ) -> None:
        if squeeze != 1 or not self._is_out_of_sight(bounds.translated(x, y)):
            super()._first(key, bounds, x, y, draw, squeeze)

    def _place(self, stamp: Stamp, x: float, y: float, squeeze: float = 1) -> None:
        view = self.view
        left, top = round(x * view.scale + view.left), round(y * view.scale + view.top)
        if squeeze == 1 == self._squash:
            left, top = left + stamp.left, top + stamp.top
            self._add((left, top, left + stamp.width, top + stamp.height), stamp, left, top)
        else:
            placing = QTransform(squeeze, 0, 0, self._squash, left, top)
            self.warped(stamp, placing.translate(stamp.left, stamp.top), True)

    def _add(
        self, box: Box, source: Stamp | int, x: int = 0, y: int = 0, warp: Warp | None = None
    ) -> None:
        if self._opacity and (shown := overlap(box, self._clip)):
            self.placements.append(Placement(shown, source, x, y, self._opacity, warp))

    def _pixels(self, area: QRectF) -> Box:
        placed = self.view.transform.mapRect(area)
        return (
            round(placed.left()),
            round(placed.top()),
            round(placed.right()),
            round(placed.bottom()),
        )

    def _is_out_of_sight(self, area: QRectF) -> bool:
        """Close up, most of the machine is, and need not be stamped."""
        return not self._opacity or not overlap(
            self._pixels(area.adjusted(-2, -2, 2, 2)), self._clip
        )


def overlap(one: Box, other: Box) -> Box | None:
    left, top, right, bottom = one
    if other[0] <= left and other[1] <= top and right <= other[2] and bottom <= other[3]:
        return one if left < right and top < bottom else None
    left, top = max(left, other[0]), max(top, other[1])
    right, bottom = min(right, other[2]), min(bottom, other[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def box_of(rect: QRect) -> Box:
    return rect.x(), rect.y(), rect.x() + rect.width(), rect.y() + rect.height()
