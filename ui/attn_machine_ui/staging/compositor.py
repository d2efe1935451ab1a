"""Keeps the picture at one size and in one theme. Whatever is cached for drawing is cached here.

A layer is drawn again only when what it depends on has changed. It is drawn as a list of stamps
and their places, and only where that list differs from its last is the picture composed again.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QImage

from attn_machine_ui.drawing.composition import Composition
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.recorder import Placement, Recorder, box_of, overlap
from attn_machine_ui.drawing.stamps import Box, Stamp, Stamps
from attn_machine_ui.drawing.theme import Theme
from attn_machine_ui.drawing.view import View
from attn_machine_ui.staging.backdrop import backdrop, board
from attn_machine_ui.staging.layout import HEIGHT
from attn_machine_ui.staging.part import BACKDROP, BOARD, DIMMING, Layer

SCREENS_OF_STAMPS = 2  # those that are kept for later take no more memory than this many frames
FINE_GRAINED = 1.5  # pixels a unit; from here on, one pixel is too small to be seen in motion
Layers = dict[Hashable, list[Placement]]


class _Record(NamedTuple):
    made_for: object
    placements: list[Placement]


class Shot(NamedTuple):
    """How the machine is shown at this instant."""

    seen: View
    travelling: bool = False
    in_sight: QRectF | None = None  # beyond this it is hidden, and need not be drawn
    cover: float = 0  # how far it has faded into the wall
    board: float = 2 * HEIGHT  # the console's top
    swift: bool = False  # it travels too quickly for rough edges to be seen


class Compositor:
    def __init__(self, layers: Sequence[Layer], size: QSize, view: View, theme: Theme) -> None:
        self._still = [layer for layer in layers if layer.depth >= BACKDROP]
        self._machine = [layer for layer in layers if BACKDROP > layer.depth > DIMMING]
        self._behind_board = [layer for layer in layers if DIMMING > layer.depth > BOARD]
        self._dimming = [layer for layer in layers if layer.depth == DIMMING]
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
        layers: Layers = {}
        if shot.cover < 1:
            layers = self._passing(shot) if shot.travelling else self._sharp(shot)
            layers |= self._in_front(self._dimming)
        if not shot.travelling:
            self._overview, self._overview_stamp = None, Stamp(QImage())
        wall, front = (self._recorder(self._view, self._whole) for _ in range(2))
        if shot.cover:
            with wall.faded(shot.cover):
                wall.image(self._wall, 0, 0)
        front.image(self._board, 0, round(self._view.top + shot.board * self._view.scale))
        layers["wall"] = wall.placements
        layers |= self._in_front(self._behind_board)
        layers["board"] = front.placements
        return self.composition.show(layers | self._in_front(self._on_board))

    @cached_property
    def _wall(self) -> Stamp:
        return backdrop([], self._size, self._view, self._theme)

    def _wall_for(self, seen: View) -> Theme:
        """A close-up fades into the plain wall, so it has no pool of light."""
        theme = self._theme
        return theme if seen.scale == self._view.scale else replace(theme, wall_lit=theme.wall)

    def _in_front(self, layers: list[Layer]) -> Layers:
        return {layer: self._placements(layer, self._view, self._whole) for layer in layers}

    def _sharp(self, shot: Shot) -> Layers:
        """The machine at the camera's own scale."""
        seen, clip = shot.seen, self._whole
        if shot.in_sight:
            in_sight = box_of(self._view.transform.mapRect(shot.in_sight).toAlignedRect())
            clip = overlap(clip, in_sight) or (0, 0, 0, 0)
        if seen not in self._backdrops:  # the whole machine's are kept, and the latest other
            self._backdrops = {
                v: old for v, old in self._backdrops.items() if v.scale == self._view.scale
            }
            self._backdrops[seen] = backdrop(self._still, self._size, seen, self._wall_for(seen))
        behind = self._recorder(seen, clip)
        behind.image(self._backdrops[seen], 0, 0)
        layers: Layers = {"backdrop": behind.placements}
        return layers | {layer: self._placements(layer, seen, clip) for layer in self._machine}

    def _passing(self, shot: Shot) -> Layers:
        """While the camera travels, stretch the overview: each scale's stamps take too long."""
        self._overview = self._overview or Composition(self._size)
        if self._overview.show(self._sharp(Shot(self._view))):
            self._overview_stamp = Stamp(self._overview.image)
        passing = self._recorder(self._view, self._whole)
        placing = self._view.transform.inverted()[0] * shot.seen.transform
        screen = QRectF(self._overview_stamp.image.rect())
        if not placing.mapRect(screen).contains(screen):
            passing.fill(passing.visible, colour(self._theme.wall))
        # Stretching smoothly takes eight times as long.
        smooth = not shot.swift and self._view.scale < FINE_GRAINED
        passing.warped(self._overview_stamp, placing, smooth)
        return {"backdrop": passing.placements}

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
