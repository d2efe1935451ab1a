"""The guess taking shape: what the read-out would say at each stage of the asker's tube."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.last_action import Event
from attn_machine.exhibit.measuring.lens import Glimpse, glimpses
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, showable
from attn_machine_ui.drawing.numbers import CELL
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration import sums
from attn_machine_ui.narration.captions import Facts, Figures, news, stage_name
from attn_machine_ui.staging.buttons import Control, Scale, Slider
from attn_machine_ui.staging.card_sizes import CARD_WIDTH
from attn_machine_ui.staging.enamel import GLOSS, LABEL
from attn_machine_ui.staging.fittings import draw_guesses
from attn_machine_ui.staging.pieces import write_on_spine

Kind = TypeVar("Kind", bound=cards.Lens)
GLASSES = QRectF(150, 62, CARD_WIDTH - 170, 150)
FOOT = 308
WIDE = 56  # A narrower column has its best guess written along its glass.


def _as_listed(glimpse: Glimpse, final: int) -> str:
    """The final guess's chance, rounded as the card rounds it if it is listed there."""
    listed = sums.side_by_side(glimpse.likeliest)
    return percent(next((each.chance for each in listed if each.token == final), glimpse.final))


class _Columns(CardPart[Kind]):
    """Either lens has a column for each of its sites."""

    left, right = 14.0, CARD_WIDTH - 14.0

    def prepare(self) -> None:
        self._count = len(self.card.sites(self.shape))
        self._pitch = (self.right - self.left) / self._count

    def take_reading(self) -> None:
        self._glimpses = glimpses(self.state, self.card)

    def _choose(self, column: int) -> None:
        self.choose(replace(self.card, column=column))

    def touch(self, point: QPointF) -> None:
        self._choose(int((point.x() - self.left) // self._pitch))

    def scale(self) -> Scale:
        return Scale(self.card.column, self._count, self._choose)


class LensCard(_Columns[cards.Lens]):
    sources = ("lens",)

    @staticmethod
    def finding(facts: Facts) -> str:
        card = facts.scene.card_of(cards.Lens)
        if card is None:
            return news(facts, Event.GUESS)
        seen = glimpses(facts.state, card)
        if card.column == len(seen) - 1:
            return facts.say("finding.lens_end")
        final = seen[-1].likeliest[0].token
        return facts.say(
            "finding.lens",
            stage=stage_name(facts.state, card.column, facts.words),
            final=facts.symbol(final),
            its_chance=_as_listed(seen[card.column], final),
        )

    @staticmethod
    def figures(facts: Facts) -> Figures:
        seen = glimpses(facts.state, cards.Lens())
        final = seen[-1].likeliest[0].token
        chances = (_as_listed(glimpse, final) for glimpse in seen)
        return {"symbol": facts.symbol(final), "stages": " → ".join(chances)}

    def controls(self) -> Sequence[Control]:
        track = QRectF(self.left + self._pitch / 2, 288, self._pitch * (self._count - 1), 10)
        return [Slider("read-out", track, self.scale(), self.words("name.read_out"))]

    def draw_face(self, canvas: Canvas) -> None:
        for stage, glimpse in enumerate(self._glimpses):
            column = QRectF(self.left + self._pitch * stage + 3, 72, self._pitch - 6, 196)
            edge = pen(theme.IVORY, 2.5) if stage == self.card.column else None
            canvas.shape(colour(CELL), edge).drawRoundedRect(column, 6, 6)
            name, x = stage_name(self.state, stage, self.words, "lens"), column.center().x()
            canvas.text(name, x, column.top() + 30, LABEL, room=column.width() - 12)
            guesses = sums.side_by_side(glimpse.likeliest)
            draw_guesses(canvas, guesses, column.adjusted(10, 44, -10, -6))


class LayersCard(_Columns[cards.Layers]):
    left, right = GLASSES.left(), GLASSES.right()

    def draw_face(self, canvas: Canvas) -> None:
        if not self._glimpses:
            return
        words, pitch = self.words, self._pitch
        final = words.symbol(self._glimpses[-1].likeliest[0].symbol)
        legend = (
            (words("layers.chance"), GLASSES.center().y() - 6),
            (final, GLASSES.center().y() + 20),
            (words("layers.best"), GLASSES.bottom() + (22 if pitch > WIDE else -14)),
            (words("layers.layer"), GLASSES.bottom() + 50),
        )
        for text, y in legend:
            canvas.text(text, GLASSES.left() - 8, y, GLOSS._replace(italic=False), RIGHT, room=130)
        for layer, glimpse in enumerate(self._glimpses):
            glass = QRectF(
                GLASSES.left() + pitch * (layer + 0.12),
                GLASSES.top(),
                0.76 * pitch,
                GLASSES.height(),
            )
            edge = pen(theme.IVORY, 3) if layer == self.card.column else pen(theme.DARK_SLATE, 1)
            canvas.shape(colour(CELL), edge).drawRoundedRect(glass, 6, 6)
            liquid = glass.adjusted(2, 2 + (glass.height() - 4) * (1 - glimpse.final), -2, -2)
            canvas.shape(colour(theme.LIQUID)).drawRoundedRect(liquid, 4, 4)
            x = glass.center().x()
            best = showable(words.piece(glimpse.likeliest[0].symbol.lstrip(" ") or " "))
            if pitch <= WIDE:
                write_on_spine(canvas, best, glass.adjusted(0, 0, 0, 28), theme.IVORY)
            else:
                canvas.text(
                    best, x, glass.bottom() + 22, Style(20, theme.IVORY, True), room=pitch - 4
                )
                submerged = glimpse.final > 0.75
                ink = theme.ENGRAVING if submerged else theme.IVORY
                y = (liquid if submerged else glass).top() + 24
                canvas.text(percent(glimpse.final), x, y, Style(20, ink, True))
            canvas.text(str(layer), x, glass.bottom() + 50, Style(21, theme.GILT))
        listed = sums.side_by_side(self._glimpses[self.card.column].likeliest)
        named = (
            words("layers.guess", piece=words.symbol(g.symbol, True), chance=percent(g.chance))
            for g in listed
        )
        line = words("layers.listed", layer=self.card.column, guesses="    ".join(named))
        canvas.text(line, 24, FOOT, Style(26, theme.SILK), LEFT, CARD_WIDTH - 48)
