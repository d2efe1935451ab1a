"""Two gauges, for copying and for ordinary English, beside buttons that pull parts out."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt

from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.scene import Kind
from attn_machine.model.ablation import Component, components
from attn_machine_ui.action_table.action import Action, literally
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.staging.buttons import Control
from attn_machine_ui.staging.enamel import TITLE
from attn_machine_ui.staging.fittings import DIAL_SWEEP, dial_needle, on_dial

RADIUS = 116
DIAL = QRectF(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS)
CENTRES = QPointF(138, 172), QPointF(386, 172)
BUTTONS_LEFT, BUTTONS_WIDTH = 526, 624


class Reading(NamedTuple):
    test: str
    ink: str
    score: float | None
    whole: float | None  # with nothing pulled


class GaugesCard(CardPart[Kind]):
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

    def toggle(self, part: Component, label: str) -> Action:
        return Action(
            f"{self.kind.name}.{part.name}",
            partial(actions.toggle_pulled, part=part),
            literally(label),
            group="pulling",
            struck=part in self.scene.inputs.pulled,
        )

    def pull_only(self, name: str, parts: frozenset[Component], possible: bool = True) -> Action:
        return Action(
            f"{self.kind.name}.{name}",
            partial(actions.pull_only, parts=parts),
            f"button.{name}",
            group="pulling",
            enabled=possible and parts != self.scene.inputs.pulled,
        )

    def legend(self) -> list[Control]:
        """The parts' own buttons, which name them and show which are out."""
        names = {f"{self.kind.name}.{part.name}" for part in components(self.shape)}
        return [control for control in self.controls() if control.name in names]

    def draw_face(self, canvas: Canvas) -> None:
        for centre, reading in zip(CENTRES, self._readings, strict=True):
            canvas.kept(DIAL, centre.x(), centre.y(), partial(self._draw_gauge, reading), reading)
            name = self.words(f"gauge.{reading.test}")
            canvas.text(name, centre.x(), centre.y() + RADIUS + 27, TITLE, room=2 * RADIUS)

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
