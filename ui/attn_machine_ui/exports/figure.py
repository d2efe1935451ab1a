"""A figure: what has the stage, without words or controls, over a note of its text and model."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, QSize, QSizeF, Qt

from attn_machine.exhibit.state import MachineState
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing.canvas import CENTRE, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, inks_swapped
from attn_machine_ui.drawing.lettering import Style, flow, showable
from attn_machine_ui.drawing.theme import Theme
from attn_machine_ui.drawing.view import View
from attn_machine_ui.exports.light_cards import LIGHT_INKS
from attn_machine_ui.narration.sources import source_of
from attn_machine_ui.picture import Picture
from attn_machine_ui.staging.card_sizes import CARD_WIDTH
from attn_machine_ui.staging.compositor import Shot
from attn_machine_ui.staging.layout import HEIGHT, WIDTH
from attn_machine_ui.staging.part import CARDS, MARK, PANEL, Layer, Part
from attn_machine_ui.staging.staging import Mode

MARGIN, NOTE_HEIGHT = 20, 96
SURVEY = 4  # units to a pixel of the small picture in which a figure's edges are found
FAINTEST = 6  # of 255: what differs from the wall by less is not worth keeping


class Figure(Picture):
    """The card that has the stage, or else the machine, its face or the desk, on a plain wall."""

    printed = True

    def __init__(self, state: MachineState) -> None:
        self._note = QRectF()  # It is empty until the figure's edges have been found.
        super().__init__(state)
        self.area = QRectF(0, 0, WIDTH, self.staging.rest.floor)  # what of the picture it shows
        self.area = self._drawn_on()
        self._note = QRectF(self.area.bottomLeft(), QSizeF(self.area.width(), NOTE_HEIGHT))
        self.area |= self._note

    @property
    def card(self) -> CardPart[Any] | None:
        return next((card for card in self.cards if card.is_open), None)

    def size_within(self, room: QSize) -> QSize:
        """Each side is even, since a PDF's page is whole points, of two pixels each."""
        fitted = self.area.size().scaled(QSizeF(room), Qt.AspectRatioMode.KeepAspectRatio).toSize()
        return QSize(*(max(2, side - side % 2) for side in (fitted.width(), fitted.height())))

    def view(self, size: QSize) -> View:
        scale = size.width() / self.area.width()
        return View(scale, round(-self.area.left() * scale), round(-self.area.top() * scale))

    @property
    def _theme(self) -> Theme:
        theme = super()._theme
        return replace(theme, wall_lit=theme.wall)

    def _shot(self, view: View) -> Shot:
        shot = super()._shot(view)
        return shot._replace(board=10 * HEIGHT)

    def _shown_of(self, part: Part) -> list[Layer]:
        if part is self.heading:
            return [Layer(MARK, self._draw_note, lambda: (self._note, source_of(self.state)))]
        if self.staging.rest.mode != Mode.CARD:
            return [layer for layer in self.layers[part] if layer.depth > PANEL]
        on_stage = part is self.card
        return [Layer(CARDS, self._draw_card, self._card_depends)] if on_stage else []

    def _draw_note(self, surface: Surface) -> None:
        if self._note.isEmpty():
            return
        theme, (text, model) = self._theme, map(showable, source_of(self.state))
        surface.fill(self._note.adjusted(-2, 0, 2, 4), colour(theme.wall))
        lines = (text, Style(28, theme.body)), (model, Style(22, theme.accent))
        surface.prose(flow(lines, self._note.adjusted(MARGIN, 10, -MARGIN, -4), 0.1, CENTRE))

    def _card_depends(self) -> Hashable:
        return self.state.scene, self.state.measurements

    def _draw_card(self, surface: Surface) -> None:
        card = self.card
        assert card is not None

        def draw(canvas: Canvas) -> None:
            with inks_swapped(LIGHT_INKS if self._theme.is_light else {}):
                card.draw_whole(canvas)

        with surface.through(card.beads_view):
            surface.kept(_around(card), 0, 0, draw, self._card_depends())

    def _drawn_on(self) -> QRectF:
        if card := self.card:
            return card.beads_view.transform.mapRect(_around(card))
        image = self.image((self.area.size() / SURVEY).toSize())
        pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
        # A figure leaves out the heading, so its top left pixel is bare wall.
        inked = np.abs(pixels.astype(int) - pixels[0, 0]).max(axis=2) > FAINTEST
        (top, *_, bottom), (left, *_, right) = (np.flatnonzero(inked.any(n)) for n in (1, 0))
        found = QRectF(*(SURVEY * int(n) for n in (left, top, right + 1 - left, bottom + 1 - top)))
        found = _with_margin(found)
        if self.staging.rest.mode == Mode.CABINET:  # The console would hide the rest of the plinth.
            found.setBottom(self.staging.rest.floor)
        return found


def _around(card: CardPart[Any]) -> QRectF:
    return _with_margin(QRectF(0, 0, CARD_WIDTH, card.whole_height))


def _with_margin(area: QRectF) -> QRectF:
    return area.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)
