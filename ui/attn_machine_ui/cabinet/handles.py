"""A handle for each head, on the right of the case. It chooses its head, or pulls it out."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.arrangement import Kind
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.scene import Focus
from attn_machine.model.shape import Head
from attn_machine_assets.dimensions import CASE_HANDLE_RADIUS
from attn_machine_ui.cabinet.base import FITTINGS, CabinetPart, around, send
from attn_machine_ui.cabinet.storeys import CEILING, RIGHT_WITH_HANDLES
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Surface
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.i18n.words import with_sign
from attn_machine_ui.narration.captions import head_name
from attn_machine_ui.staging.fittings import stamp_figure
from attn_machine_ui.staging.part import Target

STEM, THROW = 58, 90  # A handle stands this far from the post, and is pulled this much further.
TITLE = 34


class Handles(CabinetPart):
    depth = FITTINGS

    def set_up(self) -> None:
        self._out = self.glide()
        self._out.seconds = 0.4
        self._lit: set[Head] = set()
        self._amounts: dict[Head, float] = {}
        self._grips: dict[Head, QPointF] = {}

    def is_wanted(self, reading: Reading) -> bool:
        return reading.arrangement.handles

    def take_reading(self, reading: Reading) -> None:
        state, card = self.state, self.state.scene.card_of(cards.Receipt)
        send(self._out, [head in self.inputs.pulled for head in self.shape.heads])
        opened = (reading.storeys[n] for n in reading.open_storeys)
        shown = (reading.head_in(storey.layer) for storey in opened if storey.kind == Kind.HEADS)
        self._lit = {*filter(None, shown), *state.chosen_heads()}
        self._amounts = {}
        if card and reading.asker is not None:
            lines = card.made_out(state.weights, state.trace, reading.asker).lines
            self._amounts = {line.head: line.amount for line in lines if line.head}

    @property
    def version(self) -> Hashable:
        """A key changes none of these."""
        amounts, lit = tuple(self._amounts.items()), frozenset(self._lit)
        return self.layout.geometry, self._out.version, self.inputs.pulled, lit, amounts

    def _y(self, head: Head, foot: float) -> float:
        """The handles keep their places as storeys open, so that they stay under a finger."""
        layer_room = (foot - CEILING + 20) / self.shape.n_layers
        pitch = (layer_room - TITLE) / self.shape.n_heads
        return foot - 6 - layer_room * head.layer - pitch * (head.number + 0.5)

    def draw(self, surface: Surface) -> None:
        frame, style = self.layout.frame, Style(24, self.theme.accent)
        with surface.faded(clamp(1 - (frame.right - RIGHT_WITH_HANDLES) / 80)):
            for head, out in zip(self.shape.heads, self._out.now.tolist(), strict=True):
                x, y = frame.right + STEM + THROW * out, self._y(head, frame.foot)
                is_out, is_lit = head in self.inputs.pulled, head in self._lit
                draw_handle(
                    surface, frame.right, QPointF(x, y), str(head.number + 1), is_lit, is_out
                )
                if head in self._amounts and not is_out:
                    amount = Style(28, self.theme.heading if is_lit else self.theme.body, is_lit)
                    stamp_figure(
                        surface, with_sign(self._amounts[head], 1), x + 36, y + 9, amount, LEFT
                    )
                if head.number == self.shape.n_heads - 1:
                    title = self.words("cabinet.layer", layer=head.layer + 1)
                    stamp_figure(
                        surface, title, frame.right + 26, y - CASE_HANDLE_RADIUS - 10, style, LEFT
                    )

    def targets(self) -> list[Target]:
        rest, heads = self.layout.rest, self.shape.heads
        pitch = self._y(Head(0, 0), rest.foot) - self._y(Head(0, 1), rest.foot)

        def knob(head: Head) -> QPointF:
            out = THROW * (head in self.inputs.pulled)
            return QPointF(rest.right + STEM + out, self._y(head, rest.foot))

        found = [
            Target(
                f"handle.{head.name}",
                QRectF(rest.right, knob(head).y() - pitch / 2, STEM + THROW + 40, pitch),
                partial(self._touch, head),
                partial(self._drag, head),
                focusable=True,
                label=head_name(head, self.words),
                spot=knob(head),
            )
            for head in heads
        ]
        other = next(head for head in reversed(heads) if head not in self._lit or head == heads[0])
        column = around(knob(heads[0]), 1) | around(knob(heads[-1]), 1)
        return [
            *found,
            Target("handles", column, lambda _: None, spot=knob(other)),
        ]

    @property
    def _pulls(self) -> bool:
        """A beat about something else keeps its heads in."""
        return self.layout.reading.focus == Focus.PULLING or self.state.beat is None

    def _touch(self, head: Head, point: QPointF) -> None:
        """Beside the gauges a touch pulls. Elsewhere it chooses, and a second one pulls."""
        self._grips[head] = point
        again = head == self.selection.lifted or head in self.inputs.pulled
        if self.layout.reading.focus == Focus.PULLING or (again and self._pulls):
            actions.toggle_pulled(self.state, head)
        else:
            actions.lift(self.state, head)

    def _drag(self, head: Head, point: QPointF) -> None:
        across, down = (point - self._grips[head]).toTuple()
        if abs(across) > abs(down) and self._pulls:
            if (across > 0) != (head in self.inputs.pulled):
                actions.toggle_pulled(self.state, head)
        elif self.layout.reading.focus != Focus.PULLING:
            foot = self.layout.rest.foot
            nearest = min(self.shape.heads, key=lambda each: abs(self._y(each, foot) - point.y()))
            if nearest != self.selection.lifted:
                actions.lift(self.state, nearest)


def draw_handle(
    surface: Surface, post: float, at: QPointF, number: str, is_lit: bool, is_out: bool
) -> None:
    x, y = at.x(), at.y()
    with surface.clipped(QRectF(post, y - 10, x - post, 24)):
        surface.sprite("case-rail", post - 40, y - 5, 1, 1.7)
    surface.sprite("case-handle" + ("-out" if is_out else "-lit" * is_lit), x, y)
    if number:
        ink = theme.ENGRAVING if is_lit and not is_out else theme.IVORY
        stamp_figure(surface, number, x, y + 10, Style(32, ink, bold=True))
