"""Every letter's attention at once, as a map whose later half the mask hides."""

from PySide6.QtCore import QPointF, QRectF

from attn_machine.arrays import Floats
from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import HATCH_NAME, draw_pattern
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.staging.card_sizes import TALL
from attn_machine_ui.staging.enamel import GLOSS, LABEL
from attn_machine_ui.staging.fittings import draw_symbol
from attn_machine_ui.staging.pieces import label_columns, label_rows

MAP = QRectF(250, 72, 896, 306)
LEGEND_TOP, LEGEND_ROW = 110, 76
LETTERED_ROW, FIGURED_COLUMN = 16, 36  # the least height for a letter, and width for a figure


class MapCard(CardPart[cards.Map]):
    height = TALL
    needs_head = True
    _area = MAP

    def spot(self) -> QPointF:
        return MAP.topLeft() + QPointF(0.15 * MAP.width(), 0.6 * MAP.height())

    def touch(self, point: QPointF) -> None:
        actions.ask(self.state, int((point.y() - MAP.top()) / MAP.height() * len(self.text)))

    @property
    def whole_height(self) -> float:
        """Alone, it is tall enough for every row to have its letter."""
        return self.height + max(0, LETTERED_ROW * len(self.text) - MAP.height())

    def draw_whole(self, canvas: Canvas) -> None:
        self._area = MAP.adjusted(0, 0, 0, self.whole_height - self.height)
        super().draw_whole(canvas)
        self._area = MAP

    def draw_face(self, canvas: Canvas) -> None:
        pattern = self.trace.blocks[self.head.layer].attn.pattern[self.head.number]
        area = self._area
        width, height = area.width() / len(pattern), area.height() / len(pattern)
        draw_pattern(canvas, area, pattern)
        if not self.state.drawn_whole:
            first = self.asker, int(pattern[self.asker].argmax())
            label_columns(canvas, self.pieces, area, width, first)
            label_rows(canvas, self.pieces, area, self.asker)
        else:
            self._label_letters(canvas, pattern, width, height)
            self._draw_legend(canvas)
        row = QRectF(area.left(), area.top() + height * self.asker, area.width(), height)
        canvas.shape(None, pen(theme.SILVER, 2)).drawRect(row)

    def _label_letters(self, canvas: Canvas, pattern: Floats, width: float, height: float) -> None:
        text, area = self.text, self._area
        for slot, symbol in enumerate(text):
            style = Style(20, theme.SILVER if slot == self.asker else theme.IVORY, bold=True)
            draw_symbol(
                canvas, symbol, area.left() + width * (slot + 0.5), area.bottom() + 24, style
            )
            if height >= LETTERED_ROW or slot == self.asker:
                baseline, key = area.top() + height * (slot + 0.5) + 5, int(pattern[slot].argmax())
                # In two columns, for the rows are closer together than letters are tall.
                outer = slot % 2 and height >= LETTERED_ROW
                draw_symbol(canvas, symbol, area.left() - 13 - 17 * outer, baseline, style)
                weight = float(pattern[slot, key])
                if height >= LETTERED_ROW and width >= FIGURED_COLUMN:
                    ink = theme.ENGRAVING if weight > 0.45 else theme.IVORY
                    x, style = area.left() + width * (key + 0.5), Style(18, ink, bold=True)
                    canvas.text(percent(weight), x, baseline + 1, style, room=width - 2)

    def _draw_legend(self, canvas: Canvas) -> None:
        words = self.words
        keys = (
            ("rows", theme.SILVER),
            ("columns", theme.IVORY),
            ("gold", theme.SILK),
            ("hatched", HATCH_NAME),
        )
        for index, (key_name, ink) in enumerate(keys):
            baseline, style = LEGEND_TOP + LEGEND_ROW * index, LABEL._replace(colour=ink)
            canvas.text(words(f"map.{key_name}"), 24, baseline, style, LEFT, room=196)
            canvas.text(words(f"map.{key_name}_are"), 24, baseline + 25, GLOSS, LEFT, room=186)
