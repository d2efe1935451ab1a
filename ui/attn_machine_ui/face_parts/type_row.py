"""The text in a straight row of large type, with the ghost of the best guess at its end."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import card_actions, own_name, writing_actions
from attn_machine.exhibit.tour import route
from attn_machine_assets.dimensions import BED_WIDTH, SORT_RISE, SORT_Z
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.staging.fittings import stamp_symbol, tag
from attn_machine_ui.staging.layout import place
from attn_machine_ui.staging.part import FACE, Context, Layer, Part, Target
from attn_machine_ui.staging.sorts import draw_ghost, draw_sort, sort_bounds
from attn_machine_ui.staging.staging import Mode, has_glasses

DROP = 26  # from how high a new letter falls into its slot


class TypeRow(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._count = self.motion.quick()
        self._sorts: list[tuple[str, str]] = []  # each one's sprite and symbol
        self._widths: list[int] = []
        self._height = 1.0
        self._missed: tuple[int, ...] = ()
        self._guess, self._chance, self._ringed = "", "", -1
        self._asker, self._at_end = 0, True

    def follow(self) -> None:
        if not self.staging.rest.has_row:
            return  # it flies home as it was
        state, scene = self.state, self.state.scene
        result, best = own_name.result(state), state.best_guess()
        metals = {state.asker: "face-sort-silver"} | dict.fromkeys(
            (*result.guessed, *route.written(state)), "face-sort-jade"
        )
        self._sorts = [(metals.get(n, "face-sort"), symbol) for n, symbol in enumerate(state.shown)]
        self._widths, self._height = self.row.widths, self.staging.rest.sort_height
        self._missed, self._asker = result.missed, state.asker or 0
        self._at_end = scene.selection.letter is None
        self._count.to(len(self._sorts))
        hidden = scene.tour.covered or state.asker is None
        no_room = self.staging.rest.mode == Mode.FACE and (self._at_end or self.row.wears_tags)
        no_room |= self._at_end and self.row.holds_a_name  # empty slots follow the ghost
        self._guess = "?" if hidden else best.symbol
        self._chance = "" if hidden or no_room or has_glasses(state) else percent(best.chance)
        self._ringed = card.key if isinstance(card := scene.staged_card, cards.Score) else -1

    def describe(self) -> dict[str, str]:
        return {self.words("name.type"): "".join(self.state.shown)}

    def layers(self) -> list[Layer]:
        return [Layer(FACE - 0.4, self._draw, self._depends, self._targets)]

    @property
    def _shown(self) -> float:
        return clamp(5 * float(self.staging.row_out)) * float(self.staging.row_shown)

    def _depends(self) -> object:
        glides = self._count.version, self.row.version, self.staging.row_out.version
        details = self._missed, self._ringed, self._asker, self._at_end, self._guess, self._chance
        return self._shown and (
            self._shown,
            self._sorts,
            self._widths,
            glides,
            details,
            self.row.holds_a_name,
        )

    def _box(self, slot: int) -> QRectF:
        """On its way between its place in the machine and its place in the row."""
        here, out = self.row.box(slot), float(self.staging.row_out)
        if out == 1:
            return here
        # A door may have given the machine a shorter text, and this one must still land on the bed.
        pitch = min(self.bed.pitch, BED_WIDTH / max(1, len(self._sorts)))
        x, y = place(slot * pitch, SORT_RISE, SORT_Z[1])
        there = self.camera.transform.mapRect(QRectF(x, y, pitch, SORT_Z[1] - SORT_Z[0]))
        corner = there.topLeft() + (here.topLeft() - there.topLeft()) * out
        return QRectF(corner, there.size() * (1 - out) + here.size() * out)

    def _draw(self, surface: Surface) -> None:
        if not self._shown or not self._widths:
            return
        count, end = float(self._count), len(self._sorts)
        with surface.faded(self._shown):
            if end and float(self.staging.row_out) == 1:  # or a light wall would show between them
                backing = self.row.box(0) | self.row.box(max(0, min(end, int(count)) - 1))
                surface.fill(backing.adjusted(4, 2, -4, 0), colour(theme.ENGRAVING))
            for slot in range(end, len(self._widths) * self.row.holds_a_name):
                self._set(surface, slot, self._box(slot), "face-blank", "")
            for slot, (sprite, symbol) in enumerate(self._sorts):
                landed = clamp(count - slot)
                with surface.faded(0.5 + landed / 2):
                    box = self._box(slot).translated(0, -DROP * (1 - landed))
                    self._set(surface, slot, box, sprite, symbol)
            if self._at_end or not self.row.holds_a_name:
                ghost = self._ghost() if float(self.staging.row_out) == 1 else self._box(end)
                self._set(surface, end, ghost, None, self._guess * self._at_end)
        with surface.faded(self._shown * clamp(4 * float(self.staging.row_out) - 3)):
            self._draw_marks(surface)

    def _set(
        self, surface: Surface, slot: int, box: QRectF, sprite: str | None, symbol: str
    ) -> None:
        """With no sprite it is the ghost."""
        width, height = self._widths[slot], self._height
        bounds, x, y = sort_bounds(width, height), box.center().x(), box.bottom()
        if squeeze := round(box.width() / width, 2):
            with surface.squashed(round(box.height() / height, 2)):
                if sprite:
                    surface.stamp(
                        bounds, x, y, draw_sort, sprite, symbol, width, height, squeeze=squeeze
                    )
                else:
                    surface.stamp(bounds, x, y, draw_ghost, symbol, width, height, squeeze=squeeze)

    def _ghost(self) -> QRectF:
        """It does not slide: the letters make way for it."""
        end, box = len(self._sorts), self.row.box(0)
        return QRectF(float(self.row.edges.target[end]), box.top(), self._widths[end], box.height())

    def _draw_marks(self, surface: Surface) -> None:
        for slot in self._missed:
            box = self.row.box(slot)
            surface.stamp(QRectF(-18, -18, 36, 36), box.center().x(), box.top() - 6, _draw_cross)
        if 0 <= self._ringed < len(self._sorts):
            ring = QPainterPath()
            ring.addRoundedRect(self.row.box(self._ringed).adjusted(0, -5, 0, 2), 8, 8)
            surface.outline(ring, pen(theme.SILK_CORE, 5))
        if not self._chance:
            return
        if self._at_end:
            ghost, style = self._ghost(), Style(46, self.theme.chance, bold=True)
            surface.text(self._chance, ghost.right() + 10, ghost.bottom() - 22, style, LEFT, 116)
            return
        box = QRectF(self.row.box(self._asker + 1).center().x() - 48, self.row.summit - 44, 132, 38)
        tag(surface, box, theme.CHANCE_INK, theme.CHANCE)
        style = Style(32, theme.CHANCE_PALEST, bold=True)
        stamp_symbol(surface, self._guess, box.left() + 22, box.bottom() - 10, style)
        surface.text(self._chance, box.right() - 48, box.bottom() - 9, style, room=84)

    def _targets(self) -> list[Target]:
        if not self.staging.rest.has_row or self.row.holds_a_name:
            return []
        ghost, state = self._ghost(), self.state
        row = QRectF(QPointF(float(self.row.edges.target[0]), ghost.top() - 10), ghost.bottomLeft())

        def choose(point: QPointF) -> None:
            card_actions.touch_letter(state, max(0, self.row.slot_at(point.x())))

        label = self.words(
            "label.ghost", symbol=self.words.symbol(self._guess), chance=self._chance
        )
        spot = QPointF(self.row.box(min(1, len(self._sorts))).center().x(), ghost.top() + 2)
        return [
            Target(
                "ghost",
                ghost,
                lambda _: writing_actions.take_guess(state),
                focusable=True,
                label=label,
            ),
            Target("row", row, choose, spot=spot),
        ]


def _draw_cross(canvas: Canvas) -> None:
    canvas.shape(colour(theme.REMOVED_INK), pen(theme.IVORY, 2)).drawEllipse(QPointF(), 15, 15)
    for rise in (-6, 6):
        canvas.line(-6, rise, 6, -rise, pen(theme.WHITE, 3))
