"""The text as a row of word pieces, with the ghost of the best guess at its end."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import card_actions, writing_actions
from attn_machine.exhibit.measuring.patching import two_texts
from attn_machine.exhibit.state import START, WITHHELD
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.i18n.words import WORKING, percent
from attn_machine_ui.staging.part import FACE, Context, Layer, Part, Target
from attn_machine_ui.staging.pieces import draw_tile, text_width, write_piece
from attn_machine_ui.staging.sorts import draw_green_glass, sort_bounds
from attn_machine_ui.staging.staging import Mode

BAND = 0.5  # of a tile's height: the label that joins the pieces of one character


class PieceRow(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tiles: list[tuple[str, str, int]] = []  # each one's sprite, piece and width
        self._joined: list[tuple[range, str]] = []
        self._guess, self._chance, self._ringed = "", "", -1

    def follow(self) -> None:
        if not self.staging.rest.has_row:  # Behind a menu, the row's layout is not kept up.
            return
        state, row, words = self.state, self.row, self.words
        self._tiles = [
            (_metal(piece, place == state.asker), row.pieces[place], row.widths[place])
            for place, piece in enumerate(state.pieces)
        ]
        self._joined = [
            (run, words.piece(state.shown[run[-1]]))
            for run in state.machine.tokenizer.clusters(self.inputs.tokens)
            if len(run) > 1
        ]
        known = state.asker is not None and not state.working
        best = state.best_guess()
        self._guess = words.piece(best.symbol) if known else WORKING
        self._chance = percent(best.chance) if known and self.staging.rest.mode != Mode.FACE else ""
        if best.symbol == WITHHELD:
            self._chance = ""
        card, texts = state.scene.staged_card, two_texts(state)
        self._ringed = card.key if isinstance(card, cards.Score) else texts.changed if texts else -1

    def describe(self) -> dict[str, str]:
        return {self.words("access.pieces"): " | ".join(self.row.pieces)}

    def layers(self) -> list[Layer]:
        return [Layer(FACE - 0.4, self._draw, self._depends, self._targets)]

    def _depends(self) -> object:
        details = self._guess, self._chance, self._ringed, self.selection.letter
        shown, row = float(self.staging.row_shown), self.row
        return shown and (shown, self._tiles, self._joined, row.version, row.piece_size, details)

    def _draw(self, surface: Surface) -> None:
        if shown := float(self.staging.row_shown):
            with surface.faded(shown):
                self._draw_row(surface)

    def _draw_row(self, surface: Surface) -> None:
        row, height, size = self.row, self.staging.rest.sort_height, self.row.piece_size
        if self._tiles:  # or a light wall would show between them
            backing = row.box(0) | row.box(len(self._tiles) - 1)
            surface.fill(backing.adjusted(4, 2, -4, 0), colour(theme.ENGRAVING))
        parts = {place for run, _ in self._joined for place in run}
        for place, (sprite, piece, width) in enumerate(self._tiles):
            look = sprite, piece, width, height, size
            self._set(
                surface, row.box(place), width, _draw_part if place in parts else draw_tile, *look
            )
        for run, characters in self._joined:
            box, width = row.box(run[0]) | row.box(run[-1]), sum(row.widths[run[0] : run.stop])
            self._set(surface, box, width, _draw_band, characters, width, height)
        ghost, at_end = self._ghost(), self.selection.letter is None
        look_of_ghost = self._guess * at_end, row.widths[-1], height, max(size, 40)
        self._set(surface, ghost, row.widths[-1], _draw_ghost, *look_of_ghost)
        if self._chance and at_end:
            style = Style(46, self.theme.chance, bold=True)
            surface.text(self._chance, ghost.right() + 10, ghost.bottom() - 22, style, LEFT, 116)
        if 0 <= self._ringed < len(self._tiles):
            ring = QPainterPath()
            ring.addRoundedRect(row.box(self._ringed).adjusted(0, -5, 0, 2), 8, 8)
            surface.outline(ring, pen(theme.SILK_CORE, 5))

    def _set(
        self, surface: Surface, box: QRectF, width: int, draw: Callable[..., None], *look: Hashable
    ) -> None:
        """It is lettered at its size at rest, and squeezed while the row makes way."""
        height = self.staging.rest.sort_height
        if squeeze := round(box.width() / width, 2):
            with surface.squashed(round(box.height() / height, 2)):
                bounds, x = sort_bounds(width, height), box.center().x()
                surface.stamp(bounds, x, box.bottom(), draw, *look, squeeze=squeeze)

    def _ghost(self) -> QRectF:
        """It does not slide: the pieces make way for it."""
        left, box = float(self.row.edges.target[len(self._tiles)]), self.row.box(0)
        return QRectF(left, box.top(), self.row.widths[-1], box.height())

    def _targets(self) -> list[Target]:
        if not self.staging.rest.has_row:
            return []
        ghost, state = self._ghost(), self.state
        row = QRectF(QPointF(float(self.row.edges.target[0]), ghost.top()), ghost.bottomLeft())

        def choose(point: QPointF) -> None:
            card_actions.touch_letter(state, max(0, self.row.slot_at(point.x())))

        first = self.row.box(min(1, len(self._tiles)))
        pieces = Target("row", row, choose, spot=QPointF(first.center().x(), ghost.top() + 6))
        label = self.words("label.ghost", symbol=self._guess, chance=self._chance)
        spot = QPointF(ghost.center().x(), ghost.top() + 6)
        return [
            Target(
                "ghost",
                ghost,
                lambda _: writing_actions.take_guess(state),
                focusable=True,
                label=label,
                spot=spot,
            ),
            pieces,
        ]


def _metal(piece: str, asks: bool) -> str:
    return "face-sort-silver" if asks else "face-sort-aged" if piece == START else "face-sort"


def _draw_part(
    canvas: Canvas, sprite: str, piece: str, width: float, height: float, size: int
) -> None:
    """One that is only a part of a character has its bytes at its foot."""
    draw_tile(canvas, sprite, "", width, height, size)
    if text_width(piece, 20) <= width - 6:
        style = Style(min(size, round(0.3 * height)), theme.ENGRAVING, bold=True)
        write_piece(canvas, piece, 0, -0.12 * height, style, width - 6)


def _draw_band(canvas: Canvas, characters: str, width: float, height: float) -> None:
    band = QRectF(-width / 2 + 7, -0.94 * height, width - 14, BAND * height)
    canvas.shape(colour(theme.PAPER), pen(theme.DARK_BRASS, 1.5)).drawRoundedRect(band, 5, 5)
    style = Style(round(0.82 * band.height()), theme.ENGRAVING)
    write_piece(canvas, characters, 0, band.bottom() - 0.2 * band.height(), style, band.width())


def _draw_ghost(canvas: Canvas, guess: str, width: float, height: float, size: int) -> None:
    draw_green_glass(canvas, bool(guess), width, height)
    style = Style(size, theme.CHANCE_PALE, bold=True)
    write_piece(canvas, guess, 0, -height / 2 + 0.24 * size, style, width - 28)
