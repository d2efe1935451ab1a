"""The two gauges, with every part that can be pulled, its cost, and what takes its place."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.model.ablation import Ablation, Component, components
from attn_machine_ui.action_table.action import Action, literally
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.i18n.words import percent, with_sign
from attn_machine_ui.narration.captions import part_name
from attn_machine_ui.staging.buttons import Button, Control
from attn_machine_ui.staging.enamel import GLOSS, TITLE
from attn_machine_ui.staging.fittings import DIAL_SWEEP, dial_needle, on_dial
from attn_machine_ui.staging.rows import Item, Sized, row

RADIUS = 116
DIAL = QRectF(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS)
CENTRES = QPointF(138, 172), QPointF(386, 172)
BUTTONS_LEFT, BUTTONS_WIDTH = 526, 624
HEADS_TOP, OTHERS_TOP, CHOICES_TOP = 82, 172, 262
LAYER_GAP = 20
DEAR = 20  # points


class Reading(NamedTuple):
    test: str
    ink: str
    score: float | None
    whole: float | None  # with nothing pulled


class PartsCard(CardPart[cards.Parts]):
    needs_letter = False
    steps = False

    def prepare(self) -> None:
        self.glides = (self.motion.stately(), self.motion.stately())

    def take_reading(self) -> None:
        known, inputs = self.state.measurements, self.scene.inputs
        now, whole = ((inputs.step, out, inputs.ablation) for out in (inputs.pulled, frozenset()))
        self._readings = (
            Reading("copying", theme.COPY_INK, known.copy_score(*now), known.copy_score(*whole)),
            Reading(
                "english", theme.ERROR_INK, known.english_score(*now), known.english_score(*whole)
            ),
        )
        for needle, reading in zip(self.glides, self._readings, strict=True):
            if reading.score is not None:
                needle.to(reading.score)
        self._costs = {
            f"parts.{part.name}": known.cost_of(part, inputs.step, inputs.pulled, inputs.ablation)
            for part in components(self.shape)
        }

    def controls(self) -> Sequence[Control]:
        choices = (
            Action(
                f"parts.{ablation}",
                partial(actions.set_ablation, ablation=ablation),
                f"parts.{ablation}",
                group="ablation",
                lit=ablation == self.scene.inputs.ablation,
            )
            for ablation in Ablation
        )
        restore = Action(
            "parts.restore",
            partial(actions.pull_only, parts=frozenset()),
            "button.restore",
            group="pulling",
            enabled=bool(self.scene.inputs.pulled),
        )
        last: list[Item] = [*choices, Sized(restore, 160)]
        return [
            *self._toggles(),
            *row(self, last, BUTTONS_LEFT, CHOICES_TOP, BUTTONS_WIDTH),
        ]

    def _rack(self, layer: int) -> tuple[float, float]:
        """The left edge and the width of that layer's heads."""
        pitch = (BUTTONS_WIDTH + LAYER_GAP) / self.shape.n_layers
        return BUTTONS_LEFT + pitch * layer, pitch - LAYER_GAP

    def _toggles(self) -> list[Button]:
        buttons = []
        for layer in range(self.shape.n_layers):
            heads = (head for head in self.shape.heads if head.layer == layer)
            left, width = self._rack(layer)
            toggles = (self.toggle(head, str(head.number + 1)) for head in heads)
            buttons += row(self, toggles, left, HEADS_TOP, width)
        others = (
            self.toggle(part, part_name(part, self.words))
            for part in components(self.shape)
            if part not in self.shape.heads
        )
        return buttons + row(self, others, BUTTONS_LEFT, OTHERS_TOP, BUTTONS_WIDTH)

    def toggle(self, part: Component, label: str) -> Action:
        return Action(
            f"parts.{part.name}",
            partial(actions.toggle_pulled, part=part),
            literally(label),
            group="pulling",
            struck=part in self.scene.inputs.pulled,
        )

    def legend(self) -> Sequence[Control]:
        """The parts' own buttons name them, and show which are out."""
        return self._toggles()

    def draw_face(self, canvas: Canvas) -> None:
        for centre, reading in zip(CENTRES, self._readings, strict=True):
            canvas.kept(DIAL, centre.x(), centre.y(), partial(self._draw_gauge, reading), reading)
            name = self.words(f"gauge.{reading.test}")
            canvas.text(name, centre.x(), centre.y() + RADIUS + 27, TITLE, room=2 * RADIUS)
        for layer in range(self.shape.n_layers):
            (left, width), name = self._rack(layer), self.words("name.heads", layer=layer + 1)
            canvas.text(name, left + width / 2, HEADS_TOP - 9, GLOSS, room=width)
        for button in self._toggles():
            cost, figure = self._costs[button.name], "…"
            if cost is not None:
                entry = "gauge.cost_one" if abs(cost) == 1 else "gauge.cost"
                figure = self.words(entry, points=with_sign(-cost, 0))
            style = Style(20, theme.REMOVED if cost and cost > DEAR else theme.IVORY)
            middle, under = button.x + button.width / 2, button.y + button.height + 21
            canvas.text(figure, middle, under, style, room=button.width + 4)

    def _draw_gauge(self, reading: Reading, canvas: Canvas) -> None:
        _, ink, score, whole = reading
        canvas.sprite("gauge", 0, 0)
        if score is not None and whole is not None and score < whole:
            _draw_loss(canvas, score, whole)
        for tick in range(21):
            major, at = tick % 5 == 0, tick / 10 - 1
            canvas.shape(None, pen(ink, 3 if major else 1.4)).drawLine(
                on_dial(at, RADIUS * (0.72 if major else 0.79)), on_dial(at, RADIUS * 0.87)
            )
        if score is None:
            style = Style(24, theme.ENGRAVING, italic=True)
            canvas.text(self.words("label.measuring"), 0, 66, style, room=140)
        else:
            canvas.text(percent(score), 0, 78, Style(48, ink, bold=True))

    def moving_area(self) -> QRectF:
        return DIAL.translated(CENTRES[0]).united(DIAL.translated(CENTRES[1]))

    def draw_moving(self, canvas: Canvas) -> None:
        for centre, needle in zip(CENTRES, self.glides, strict=True):
            at = 2 * float(needle) - 1
            canvas.stamp(DIAL, centre.x(), centre.y(), dial_needle, at, RADIUS)


def _draw_loss(canvas: Canvas, score: float, whole: float) -> None:
    """A red band over the stretch that the needle has fallen."""
    reach, band = RADIUS * 0.77, pen(theme.REMOVED, RADIUS * 0.2)
    band.setCapStyle(Qt.PenCapStyle.FlatCap)
    start, span = 90 - (2 * whole - 1) * DIAL_SWEEP, 2 * (whole - score) * DIAL_SWEEP
    circle = QRectF(-reach, -reach, 2 * reach, 2 * reach)
    canvas.shape(None, band).drawArc(circle, round(16 * start), round(16 * span))
