"""A big machine's lens: what the read-out would say after each layer."""

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.big.jobs import lens_test
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import CELL
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration import sums
from attn_machine_ui.stage.card_sizes import CARD_WIDTH
from attn_machine_ui.stage.enamel import GLOSS
from attn_machine_ui.stage.pieces import label_columns

GLASSES = QRectF(150, 62, CARD_WIDTH - 170, 150)
FOOT = 308


class LayersCard(CardPart[cards.Layers]):
    def take_reading(self) -> None:
        job = lens_test(self.state)
        self._stages = (job and self.state.marks.of(job)) or []

    @property
    def _pitch(self) -> float:
        return GLASSES.width() / (self.shape.n_layers + 1)

    def title(self) -> str:
        return self.words("layers.title", letter=self.letter(self.asker))

    def touch(self, point: QPointF) -> None:
        self.choose(cards.Layers(int((point.x() - GLASSES.left()) // self._pitch)))

    def step(self, by: int) -> None:
        self.choose(cards.Layers(self.card.layer + by))

    def can_step(self, by: int) -> bool:
        return 0 <= self.card.layer + by <= self.shape.n_layers

    def _name(self, token: int) -> str:
        return self.words.piece(self.state.guess_label(token))

    def draw_face(self, canvas: Canvas) -> None:
        if not self._stages:
            return
        words, pitch = self.words, self._pitch
        final = words.symbol(self.state.guess_label(self._stages[-1].likeliest[0].token))
        legend = (
            (words("layers.chance"), GLASSES.center().y() - 6),
            (final, GLASSES.center().y() + 20),
            (words("layers.best"), GLASSES.bottom() + 22),
            (words("layers.layer"), GLASSES.bottom() + 50),
        )
        for text, y in legend:
            canvas.text(text, GLASSES.left() - 8, y, GLOSS._replace(italic=False), RIGHT, room=130)
        for layer, stage in enumerate(self._stages):
            glass = QRectF(
                GLASSES.left() + pitch * (layer + 0.12),
                GLASSES.top(),
                0.76 * pitch,
                GLASSES.height(),
            )
            edge = pen(theme.IVORY, 3) if layer == self.card.layer else pen(theme.DARK_SLATE, 1)
            canvas.shape(colour(CELL), edge).drawRoundedRect(glass, 6, 6)
            liquid = glass.adjusted(2, 2 + (glass.height() - 4) * (1 - stage.final), -2, -2)
            canvas.shape(colour(theme.LIQUID)).drawRoundedRect(liquid, 4, 4)
            x = glass.center().x()
            if pitch > 56:
                submerged = stage.final > 0.75
                ink = theme.ENGRAVING if submerged else theme.IVORY
                y = (liquid if submerged else glass).top() + 24
                canvas.text(percent(stage.final), x, y, Style(20, ink, True))
            canvas.text(str(layer), x, glass.bottom() + 50, Style(21, theme.GILT))
        best = [self._name(stage.likeliest[0].token) for stage in self._stages]
        label_columns(canvas, best, GLASSES, pitch, [self.card.layer])
        listed = sums.side_by_side(self._stages[self.card.layer].likeliest)
        named = (
            words(
                "layers.guess",
                piece=words.symbol(self.state.guess_label(each.token), spaced=True),
                chance=percent(each.chance),
            )
            for each in listed
        )
        line = words("layers.listed", layer=self.card.layer, guesses="    ".join(named))
        canvas.text(line, 24, FOOT, Style(26, theme.SILK), LEFT, CARD_WIDTH - 48)
