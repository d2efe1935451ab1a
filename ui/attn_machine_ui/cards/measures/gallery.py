"""Every head's live pattern side by side, each with the role that it has earned."""

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.measure.roles import NO_ROLE, role_of
from attn_machine.model.shape import Head
from attn_machine_ui.cards.base.drum_card import DrumCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import draw_pattern
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.staging.card_sizes import TALL
from attn_machine_ui.staging.enamel import GLOSS

TILE = QRectF(16, 70, 285, 171)
SIDE = 148
ROLE_LINE, SHARE_LINE = 104, 144  # baselines, from a tile's top


class GalleryCard(DrumCard[cards.Gallery]):
    height = TALL

    def take_reading(self) -> None:
        self._shares = self.state.shares

    def _tile(self, head: Head) -> QRectF:
        """Layer 2 is above layer 1, as on the machine. A single layer stands in the middle."""
        row = self.shape.n_layers / 2 - head.layer
        return TILE.translated(TILE.width() * head.number, TILE.height() * row)

    def touch(self, point: QPointF) -> None:
        for head in self.shape.heads:
            if self._tile(head).contains(point) and head != self.scene.selection.lifted:
                actions.lift(self.state, head)

    def spot(self) -> QPointF:
        return self._tile(self.shape.heads[-2]).topLeft() + QPointF(110, 50)

    def draw_face(self, canvas: Canvas) -> None:
        words = self.words
        for head in self.shape.heads:
            tile = self._tile(head)
            square = QRectF(tile.left() + 6, tile.top() + 11, SIDE, SIDE)
            draw_pattern(canvas, square, self.trace.blocks[head.layer].attn.pattern[head.number])
            if head == self.scene.selection.lifted:
                canvas.shape(None, pen(theme.IVORY, 2)).drawRoundedRect(
                    tile.adjusted(1, 1, -3, -2), 6, 6
                )
            lines = [
                (words("label.layer", layer=head.layer + 1), 26, Style(21, theme.IVORY)),
                (words("label.head", head=head.number + 1), 50, Style(21, theme.IVORY)),
                *self._role_lines(head),
            ]
            for text, baseline, style in lines:
                canvas.text(text, square.right() + 8, tile.top() + baseline, style, LEFT, room=110)

    def _role_lines(self, head: Head) -> list[tuple[str, int, Style]]:
        if head in self.scene.inputs.pulled:
            return [(self.words("role.pulled"), ROLE_LINE, Style(22, theme.REMOVED, bold=True))]
        if self._shares is None:
            return [(self.words("label.measuring"), ROLE_LINE, GLOSS)]
        shares = self._shares[head.name]
        role = role_of(shares)
        if role == NO_ROLE:
            return [(self.words("role.none"), ROLE_LINE, GLOSS)]
        name = self.words(self.words.shortened(f"role.{role}"))
        return [
            (name, ROLE_LINE, Style(22, theme.SILK, bold=True)),
            (percent(shares[role]), SHARE_LINE, Style(36, theme.SILK, bold=True)),
        ]
