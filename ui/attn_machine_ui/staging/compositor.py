"""Keeps the picture at one size and in one theme. Whatever is cached for drawing is cached here.

A layer is drawn again only when what it depends on has changed. It is drawn as a list of stamps
and their places, and only where that list differs from its last is the picture composed again.
"""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QImage

from attn_machine_ui.drawing.composition import Composition
from attn_machine_ui.drawing.recorder import Placement, Recorder
from attn_machine_ui.drawing.stamps import Box, Stamp, Stamps
from attn_machine_ui.drawing.theme import Theme
from attn_machine_ui.drawing.view import View
from attn_machine_ui.staging.backdrop import backdrop, board
from attn_machine_ui.staging.layout import HEIGHT
from attn_machine_ui.staging.part import BACKDROP, BOARD, FIXED, Layer

SCREENS_OF_STAMPS = 2  # those that are kept for later take no more memory than this many frames
Layers = dict[Hashable, list[Placement]]


class _Record(NamedTuple):
    made_for: object
    placements: list[Placement]


class Shot(NamedTuple):
    """How the whole machine, or the desk, is shown at this instant."""

    seen: View
    sliding: bool = False  # A drawer is pushing it up, or letting it down.
    covered: bool = False  # A card stands in its place.
    board: float = 2 * HEIGHT  # the console's top


class Compositor:
    def __init__(self, layers: Sequence[Layer], size: QSize, view: View, theme: Theme) -> None:
        self._still = [layer for layer in layers if layer.depth >= BACKDROP]
        self._machine = [layer for layer in layers if BACKDROP > layer.depth > FIXED]
        self._behind_board = [layer for layer in layers if FIXED > layer.depth > BOARD]
        self._on_board = [layer for layer in layers if layer.depth <= BOARD]
        self._size, self._view, self._theme = size, view, theme
        self._whole: Box = 0, 0, size.width(), size.height()

        self.stamps = Stamps(SCREENS_OF_STAMPS * 4 * max(size.width() * size.height(), 10**6))
        self.redrawn: list[Layer] = []  # by the last refresh
        self.composition = Composition(size)
        self._overview: Composition | None = None
        self._overview_stamp = Stamp(QImage())
        self._records: dict[Layer, _Record] = {}
        self._backdrops: dict[View, Stamp] = {}
        self._board = board(size, view)
        self._common: Hashable = None

    def refresh(self, shot: Shot, common: Hashable) -> list[QRect]:
        """Returns what has changed. `common` is whatever every layer depends on."""
        self.redrawn, self._common = [], common
        wall, front = (self._recorder(self._view, self._whole) for _ in range(2))
        if shot.covered or not (self._still or self._machine):
            wall.image(self._wall, 0, 0)
            layers: Layers = {"wall": wall.placements}
        else:
            layers = self._sliding(shot.seen) if shot.sliding else self._sharp(shot.seen)
        if not shot.sliding:
            self._overview, self._overview_stamp = None, Stamp(QImage())
        front.image(self._board, 0, round(self._view.top + shot.board * self._view.scale))
        layers |= self._in_front(self._behind_board)
        layers["board"] = front.placements
        return self.composition.show(layers | self._in_front(self._on_board))

    @cached_property
    def _wall(self) -> Stamp:
        return backdrop([], self._size, self._view, self._theme)

    def _in_front(self, layers: list[Layer]) -> Layers:
        return {layer: self._placements(layer, self._view, self._whole) for layer in layers}

    def _sharp(self, seen: View) -> Layers:
        if seen not in self._backdrops:  # There is one with a drawer open, and one without.
            self._backdrops[seen] = backdrop(self._still, self._size, seen, self._theme)
        behind = self._recorder(seen, self._whole)
        behind.image(self._backdrops[seen], 0, 0)
        layers: Layers = {"backdrop": behind.placements}
        return layers | {
            layer: self._placements(layer, seen, self._whole) for layer in self._machine
        }

    def _sliding(self, seen: View) -> Layers:
        """Move one image of the whole machine, since its backdrop takes too long to make anew."""
        self._overview = self._overview or Composition(self._size)
        if self._overview.show(self._sharp(self._view)):
            self._overview_stamp = Stamp(self._overview.image)
        sliding, drop = self._recorder(self._view, self._whole), round(seen.top - self._view.top)
        sliding.image(self._wall, 0, 0)
        sliding.image(self._overview_stamp, 0, drop)
        return {"backdrop": sliding.placements}

    def _placements(self, layer: Layer, view: View, clip: Box) -> list[Placement]:
        made_for = layer.depends(), view, clip, self._common
        record = self._records.get(layer)
        if record is None or record.made_for != made_for:
            layer.draw(recorder := self._recorder(view, clip))
            record = self._records[layer] = _Record(made_for, recorder.placements)
            self.redrawn.append(layer)
        return record.placements

    def _recorder(self, view: View, clip: Box) -> Recorder:
        return Recorder(view, clip, self.stamps, self._common)
