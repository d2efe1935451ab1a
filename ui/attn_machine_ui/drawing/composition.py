"""An image that is kept, and of which only what has changed is put together again."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain, groupby

import numpy as np
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from attn_machine_ui.drawing.recorder import Placement, overlap
from attn_machine_ui.drawing.stamps import Box, Stamp, Written

OPAQUE = QImage.Format.Format_RGB32
GRID = 30  # columns across the image; damage is rounded out to these, so it stays a few rectangles
MOSTLY = 0.7  # with this much damaged, one large rectangle is quicker than many
_RUN = re.compile("1(?:0{0,3}1)*")  # of damaged cells; a small gap is not worth a rectangle


class Composition:
    def __init__(self, size: QSize) -> None:
        self.size, self._image = size, QImage(size, OPAQUE)
        self._whole: Box = 0, 0, size.width(), size.height()
        self._all_pending = False  # the whole image waits to be composed, until it is wanted
        self._layers: dict[Hashable, list[Placement]] = {}
        self._cell = max(8, size.width() // GRID)

    def show(self, layers: dict[Hashable, list[Placement]]) -> list[QRect]:
        """Each layer's placements, from the back to the front. Returns what was composed again."""
        old, self._layers = self._layers, layers
        boxes = (
            box
            for layer in old.keys() | layers.keys()
            if old.get(layer) is not layers.get(layer)
            for box in _differences(old.get(layer, []), layers.get(layer, []))
        )
        damage = self._rounded_out(boxes)
        if damage == [self._whole]:
            self._all_pending = True
        elif damage and not self._all_pending:
            with QPainter(self._image) as painter:
                self._compose(painter, damage)
        return [QRect(left, top, right - left, bottom - top) for left, top, right, bottom in damage]

    @property
    def image(self) -> QImage:
        if self._all_pending:
            self._all_pending = False
            with QPainter(self._image) as painter:
                self._compose(painter, [self._whole])
        return self._image

    def paint(self, painter: QPainter, fleeting: bool) -> None:
        """A `fleeting` frame that is wholly new is not worth keeping, which spares a copy."""
        if fleeting and self._all_pending:
            self._compose(painter, [self._whole])
            painter.setOpacity(1)
        else:
            painter.drawImage(0, 0, self.image)

    def written(self, wanted: Callable[[Hashable], bool] = lambda _: True) -> list[Written]:
        """The text on the stamps of the `wanted` layers, from the back to the front."""
        found = []
        for placements in (each for layer, each in self._layers.items() if wanted(layer)):
            for (left, top, right, bottom), source, x, y, _, _ in placements:
                lines = (
                    (line.moved(x, y) for line in source.written)
                    if isinstance(source, Stamp)
                    else ()
                )
                shown = QRect(left, top, right - left, bottom - top)
                found += [line for line in lines if line.box.intersects(shown)]
        return found

    def area_of(self, layers: Iterable[Hashable]) -> QRect:
        """All that they cover at present."""
        area = QRect()
        for layer in layers:
            for (left, top, right, bottom), *_ in self._layers.get(layer, []):
                area |= QRect(left, top, right - left, bottom - top)
        return area

    def _rounded_out(self, boxes: Iterator[Box]) -> list[Box]:
        """A few rectangles on the grid that cover all the boxes, and do not overlap."""
        cell, (width, height) = self._cell, self._whole[2:]
        rows = [0] * (height // cell + 1)  # each with a bit for every damaged cell
        for left, top, right, bottom in set(boxes):
            cells = (2 << (right - 1) // cell) - (1 << max(0, left) // cell)
            for row in range(max(0, top) // cell, min(bottom - 1, height) // cell + 1):
                rows[row] |= cells
        damage, row = [], 0
        for cells, alike in groupby(rows):
            top, row = row * cell, row + len(list(alike))
            runs = _RUN.finditer(f"{cells:b}"[::-1])
            damage += [(run.start() * cell, top, run.end() * cell, row * cell) for run in runs]
        shown = [box for each in damage if (box := overlap(each, self._whole))]
        area = sum((right - left) * (bottom - top) for left, top, right, bottom in shown)
        return [self._whole] if area > MOSTLY * width * height else shown

    def _compose(self, painter: QPainter, damage: list[Box]) -> None:
        opacity = 1.0
        placements = list(chain.from_iterable(self._layers.values()))
        edges = chain.from_iterable([placement.box for placement in placements])
        boxes, areas = np.fromiter(edges, np.intp).reshape(-1, 4).T[..., None], np.array(damage).T
        near = np.maximum(boxes[:2], areas[:2, None])  # [xy, placement, area]
        sizes = np.minimum(boxes[2:], areas[2:, None]) - near
        met = (sizes[0] > 0) & (sizes[1] > 0)
        for index, left, top, width, height in zip(
            met.nonzero()[0].tolist(), *near[:, met].tolist(), *sizes[:, met].tolist(), strict=True
        ):
            placement = placements[index]
            if placement.opacity != opacity:
                painter.setOpacity(opacity := placement.opacity)
            _paint(painter, placement, left, top, width, height)


def _paint(
    painter: QPainter, placement: Placement, left: int, top: int, width: int, height: int
) -> None:
    source = placement.source
    if isinstance(source, int):
        painter.fillRect(left, top, width, height, QColor.fromRgba(source))
    elif placement.warp is None:
        painter.drawImage(
            left, top, source.image, left - placement.x, top - placement.y, width, height
        )
    else:
        painter.save()
        painter.setClipRect(left, top, width, height)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, placement.warp.smooth)
        painter.setTransform(placement.warp.transform, combine=True)
        painter.drawImage(0, 0, source.image)
        painter.restore()


def _differences(old: list[Placement], new: list[Placement]) -> Iterator[Box]:
    shared = set(old).intersection(new)
    if [placement for placement in old if placement in shared] != [
        placement for placement in new if placement in shared
    ]:
        shared = set()  # they have changed places
    gone, come = (
        [placement for placement in placements if placement not in shared]
        for placements in (old, new)
    )
    if gone and come and (tiles := _changed_tiles(gone[0], come[0])) is not None:
        yield from tiles
        gone, come = gone[1:], come[1:]
    yield from (placement.box for placement in gone + come)


def _changed_tiles(old: Placement, new: Placement) -> list[Box] | None:
    """None unless these are the same mosaic in the same place."""
    if isinstance(old.source, int) or isinstance(new.source, int):
        return None
    before, after = old.source.tiling, new.source.tiling
    if (
        not before
        or not after
        or old._replace(source=new.source) != new
        or before.boxes is not after.boxes
    ):
        return None
    x, y = new.x - new.source.left, new.y - new.source.top
    tiles = zip(after.boxes, before.tiles, after.tiles, strict=True)
    changed = (box for box, was, now in tiles if was != now)
    return [(left + x, top + y, right + x, bottom + y) for left, top, right, bottom in changed]
