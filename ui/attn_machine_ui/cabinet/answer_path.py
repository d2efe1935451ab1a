"""Patching on a large model. Every tube stands at its full height, over a second row of type.

A stretch is as green as the share of the first text's answer that comes back when its numbers are
put into the second text. So the green shows the path by which the answer climbs to the glasses.
"""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QLinearGradient

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import actions, swap_actions
from attn_machine.exhibit.measuring.patching import path_of
from attn_machine.model.sites import after_mlp
from attn_machine.probes.patching import Stretch
from attn_machine.text.tokenizer import text_of
from attn_machine_ui.cabinet.base import IN_FRONT, VELVET, CabinetPart, send
from attn_machine_ui.cabinet.storeys import Frame
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import RIGHT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.staging.fittings import stamp_figure
from attn_machine_ui.staging.part import Target
from attn_machine_ui.staging.pieces import draw_tile, text_width, write_piece
from attn_machine_ui.staging.sorts import draw_green_glass, sort_bounds

ROW, LETTERING = 64, 36  # These are the height of the second row, and the size of its type.
WIDEST, SHARE = 46, 0.62  # A tube is at most this wide, and takes at most this share of its slot.
LEVELS = 16  # Green has only these steps, so that a few stamps serve for the whole map.
NUMERAL = Style(20, theme.GILT)


def _shaft(frame: Frame) -> QRectF:
    return frame.works.adjusted(0, 12, 0, -ROW)


class AnswerPath(CabinetPart):
    def set_up(self) -> None:
        self.shares = self.glide()  # [level, slot], from the input up
        self._carried: Stretch | None = None
        self._count = self.shape.n_layers + 1

    def is_wanted(self, reading: Reading) -> bool:
        return reading.swap is not None

    def take_reading(self, reading: Reading) -> None:
        assert reading.swap is not None
        carried, found = reading.swap.carried, reading.swap.map_so_far
        self._carried = carried if isinstance(carried, Stretch) else None
        send(self.shares, path_of(found) if found else np.zeros((self._count, len(reading.labels))))

    def _middle(self, frame: Frame, level: int) -> float:
        shaft = _shaft(frame)
        return shaft.bottom() - shaft.height() * (level + 0.5) / self._count

    def draw_body(self, surface: Surface) -> None:
        """Each layer is a brass rail behind the tubes, and has its number over it."""
        frame = self.layout.frame
        surface.fill(frame.works, colour(VELVET))
        pitch = _shaft(frame).height() / self._count
        for level in range(1, self._count):
            y = self._middle(frame, level) + pitch / 2
            surface.fill(
                QRectF(frame.inner_left, y - 1, frame.works.width(), 2), colour(theme.DARK_BRASS)
            )
        for level in range(self._count - 1, 0, -math.ceil(22 / pitch)):
            y = self._middle(frame, level) + 7
            stamp_figure(surface, str(level), frame.inner_left + 26, y, NUMERAL, RIGHT)

    def draw(self, surface: Surface) -> None:
        layout, frame = self.layout, self.layout.frame
        greens = np.rint(LEVELS * self.shares.now).astype(int)
        height = math.ceil(_shaft(layout.rest).height() / self._count)
        for slot, x in enumerate(layout.middles(range(greens.shape[1])).tolist()):
            width = max(4, min(WIDEST, 2 * round(SHARE * layout.width(slot) / 2)))
            bounds = QRectF(-width / 2 - 6, -height / 2 - 4, width + 12, height + 8)
            for level, green in enumerate(greens[:, slot].tolist()):
                surface.stamp(
                    bounds, x, self._middle(frame, level), _draw_stretch, green, width, height
                )
            if self._carried and self._carried.letter == slot:
                y = self._middle(frame, _level_of(self._carried))
                surface.stamp(bounds, x, y, _draw_ring, width, height)

    def targets(self) -> list[Target]:
        layout, state, shaft = self.layout, self.state, _shaft(self.layout.rest)
        shares, carried = self.shares.target, self._carried
        levels, slots = shares.shape

        def carry(level: int, slot: int) -> None:
            swap_actions.carry(state, Stretch(after_mlp(level - 1).stage, slot))

        def touch(point: QPointF) -> None:
            level = int((shaft.bottom() - point.y()) / shaft.height() * levels)
            carry(actions.within(level, levels), actions.within(layout.slot_at(point.x()), slots))

        # The mark points at the middle of the green in the greenest tube.
        slot = int(shares.sum(axis=0).argmax())
        level = int(np.searchsorted(shares[:, slot].cumsum(), shares[:, slot].sum() / 2))

        def step(by: int) -> None:
            place = (
                carried.letter * levels + _level_of(carried) + by
                if carried
                else slot * levels + level
            )
            carry(place % levels, place // levels % slots)

        spot = QPointF(layout.box_at_rest(slot).center().x(), self._middle(layout.rest, level))
        label = self.words("swap.path")
        return [Target("path", shaft, touch, touch, True, step, label=label, spot=spot)]


class SecondRow(CabinetPart):
    """The second text stands on the first. Only the pieces in which it differs are bright."""

    depth = IN_FRONT

    def set_up(self) -> None:
        self._tiles: list[
            tuple[int, str, str, int]
        ] = []  # Each has a slot, metal, piece and width.
        self._guess, self._changed = "", 0

    def is_wanted(self, reading: Reading) -> bool:
        return reading.swap is not None

    def take_reading(self, reading: Reading) -> None:
        assert reading.swap is not None
        texts, words, layout = reading.swap, self.words, self.layout
        (old, new), pieces = texts.swap, list(map(words.piece, texts.pieces))
        self._changed = old.start
        self._guess = "".join(words.piece(guess.symbol) for guess in reading.guesses(1))
        self._tiles = [
            (slot, "face-sort-aged", piece, layout.width(slot))
            for slot, piece in enumerate(pieces)
            if slot not in old
        ]
        swapped = [(slot, "face-sort-jade", pieces[slot]) for slot in old]
        if not texts.swap.lines_up:
            typed = self.state.venue.word_filter.veiled(text_of(new))
            swapped = [(old.start, "face-sort-silver", words.piece(typed))]
        for slot, metal, piece in swapped:  # A word that stands alone may overhang its neighbours.
            needed = round(text_width(piece, LETTERING)) + 12 if len(swapped) == 1 else 0
            self._tiles.append((slot, metal, piece, max(layout.width(slot), min(needed, 400))))

    def describe(self) -> dict[str, str]:
        pieces = " | ".join(piece for _, _, piece, _ in sorted(self._tiles))
        return {self.words("swap.second"): pieces} if self.stands else {}

    def draw(self, surface: Surface) -> None:
        layout, foot = self.layout, self.layout.frame.type_top - 6
        size = min(LETTERING, layout.piece_size)
        for slot, metal, piece, width in self._tiles:
            x = layout.middle(slot)
            surface.stamp(
                sort_bounds(width, ROW), x, foot, draw_tile, metal, piece, width, ROW - 6, size
            )
        last, width = len(layout.widths) - 1, layout.widths[-1]
        if self._guess:
            surface.stamp(
                sort_bounds(width, ROW), layout.middle(last), foot, _draw_guess, self._guess, width
            )

    def targets(self) -> list[Target]:
        box, state, changed = self.layout.box_at_rest(self._changed), self.state, self._changed
        tile = QRectF(box.left(), box.top() - ROW, box.width(), ROW)
        spot = QPointF(tile.center().x(), tile.top() + 2)
        return [
            Target("typing", tile, lambda _: swap_actions.choose_piece(state, changed), spot=spot)
        ]


def _level_of(stretch: Stretch) -> int:
    """The stretches below and above a layer's MLP give the same result, so they share a level."""
    return (stretch.stage + 1) // 2


def _draw_stretch(canvas: Canvas, green: int, width: int, height: int) -> None:
    area = QRectF(-width / 2, -height / 2, width, height)
    glass, liquid = (QLinearGradient(area.topLeft(), area.topRight()) for _ in range(2))
    for gradient, inks in (
        (
            glass,
            (theme.SLATE, theme.ENAMEL_TOP, theme.DARK_SLATE, theme.ENAMEL_FOOT, theme.DARK_SLATE),
        ),
        (
            liquid,
            (
                theme.CHANCE_INK,
                theme.LIQUID_GLOW,
                theme.CHANCE_PALE,
                theme.LIQUID,
                theme.CHANCE_INK,
            ),
        ),
    ):
        gradient.setStops([*zip((0, 0.12, 0.28, 0.6, 1), map(colour, inks), strict=True)])
    canvas.painter.fillRect(area, glass)
    with canvas.faded(green / LEVELS):
        canvas.painter.fillRect(area, liquid)
    ferrule = QRectF(area.left() - 1, area.bottom() - 2, width + 2, min(3, height / 8))
    canvas.shape(colour(theme.DULL_BRASS)).drawRoundedRect(ferrule, 1, 1)


def _draw_ring(canvas: Canvas, width: int, height: int) -> None:
    ring = QRectF(-width / 2 - 3, -height / 2 - 1, width + 6, height + 2)
    canvas.shape(None, pen(theme.SILK_CORE, 4)).drawRoundedRect(ring, 5, 5)


def _draw_guess(canvas: Canvas, guess: str, width: int) -> None:
    draw_green_glass(canvas, True, width, ROW - 6)
    write_piece(canvas, guess, 0, -20, Style(LETTERING, theme.CHANCE_PALE, bold=True), width - 28)
