"""Four of the waves that give each place in the text its own numbers."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.measuring import subjects
from attn_machine.probes import workings
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.plots import Paper, Plot
from attn_machine_ui.i18n.words import signed
from attn_machine_ui.staging.buttons import Scale
from attn_machine_ui.staging.card_sizes import CARD_WIDTH, MIDDLING

SHEET = QRectF(9, 72, CARD_WIDTH - 18, MIDDLING - 81)
FIRST_PLOT, PLOT_PITCH = QRectF(190, 80, 850, 47), 51
NAMES_LEFT, FIGURES_RIGHT = 26, 1140


class WavesCard(CardPart[cards.Waves]):
    def prepare(self) -> None:
        self._columns, self._waves = workings.some_waves(self.state.weights)
        places = np.arange(self.shape.n_ctx) + 1
        ticks = [
            (place, str(place))
            for place in (1, *range(8, self.shape.n_ctx + 1, self.shape.n_ctx // 8))
        ]
        plots = [
            Plot(
                FIRST_PLOT.translated(0, PLOT_PITCH * row),
                (1, self.shape.n_ctx),
                (-1.15, 1.15),
                curves=[
                    (places, 0 * wave, pen(theme.RULING, 0)),
                    (places, wave, pen(theme.ERROR_INK, 2.2)),
                ],
                ticks={"bottom": ticks} if row == len(self._waves) - 1 else {},
            )
            for row, wave in enumerate(self._waves)
        ]
        self._paper = Paper(SHEET, plots)
        self._place = self.motion.quick()
        self.glides = (self._place,)

    def take_reading(self) -> None:
        self._read_at = subjects.place_shown(self.scene, self.asker)
        self._place.to(self._read_at + 1)

    def reads(self) -> Hashable:
        return self.shape

    def touch(self, point: QPointF) -> None:
        self.choose(cards.Waves(round(self._paper.plots[0].x_at(point)) - 1))

    def scale(self) -> Scale:
        return Scale(self._read_at, self.shape.n_ctx, lambda at: self.choose(cards.Waves(at)))

    def draw_face(self, canvas: Canvas) -> None:
        self._paper.draw(canvas)
        bold, italic = (
            Style(22, theme.ERROR_INK, bold=True),
            Style(21, theme.ERROR_INK, italic=True),
        )
        for plot, column in zip(self._paper.plots, self._columns, strict=True):
            name = self.words("waves.number", column=column + 1)
            canvas.text(name, NAMES_LEFT, plot.area.center().y() + 7, bold, LEFT, room=150)
        canvas.text(self.words("waves.place"), NAMES_LEFT, SHEET.bottom() - 16, italic, LEFT, 150)

    def draw_moving(self, canvas: Canvas) -> None:
        style = Style(26, theme.ERROR_INK, bold=True)
        for plot, wave in zip(self._paper.plots, self._waves, strict=True):
            height = float(wave[self._read_at])
            dot = height, theme.POSITIVE if height > 0 else theme.NEGATIVE
            plot.draw_cursor(canvas, float(self._place), [dot])
            canvas.text(signed(height), FIGURES_RIGHT, plot.area.center().y() + 8, style, RIGHT)
