"""The crank. It writes letters, or takes a motion forwards and backwards."""

import math

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.cabinet.arrangement import Bay
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.cabinet.travel import CRANKED, ENDLESS, TURN, comes_round, legs
from attn_machine.exhibit.changes import cabinet_actions, writing_actions
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.tour.books import has_crank
from attn_machine.model.generation import whole_pass_cost
from attn_machine_assets.dimensions import FACE_CRANK_DROP, FACE_CRANK_RADIUS, FACE_CRANK_THROW
from attn_machine_ui.cabinet.base import IN_FRONT, CabinetPart, around
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.drawing.sprites import sprite_box, sprite_image
from attn_machine_ui.staging.fittings import stamp_figure, tag
from attn_machine_ui.staging.part import Target

AXLE_X = 164
A_LETTER, A_NOTCH = math.tau / 6, math.tau / TURN
AT_REST = -0.7  # in radians, clockwise from the right


class Crank(CabinetPart):
    depth = IN_FRONT

    def set_up(self) -> None:
        self._angle = self.glide(AT_REST)
        self._writes, self._count, self._counted = False, "", ""
        self._finger, self._notch = 0.0, 0.0

    def is_wanted(self, reading: Reading) -> bool:
        return reading.arrangement.bay == Bay.CRANK

    def take_reading(self, reading: Reading) -> None:
        scene, count = self.state.scene, len(self.state.shown)
        self._writes = has_crank(scene) or reading.focus not in CRANKED
        turns = len(scene.inputs.taught.rates) if scene.inputs.taught else 0
        notches = scene.selection.notch + TURN * turns
        turned = A_LETTER * scene.writing.letters if self._writes else A_NOTCH * notches
        far = abs(AT_REST + turned - float(self._angle)) > 2 * math.tau
        (self._angle.jump if far else self._angle.to)(AT_REST + turned)
        scores = count if scene.writing.cache else whole_pass_cost(count)
        self._count = f"{scores:,}" if reading.focus == Focus.THICKET else ""
        self._counted = "cabinet.scored"
        if reading.focus in ENDLESS:
            self._count, self._counted = str(turns), "teaching.turns"

    def describe(self) -> dict[str, str]:
        return {self.words(self._counted): self._count} if self.stands and self._count else {}

    def _axle(self, foot: float) -> QPointF:
        return QPointF(AXLE_X, foot - FACE_CRANK_DROP)

    def _grip(self, axle: QPointF, angle: float) -> QPointF:
        return axle + QPointF(math.cos(angle), math.sin(angle)) * FACE_CRANK_THROW

    def draw(self, surface: Surface) -> None:
        frame, angle = self.layout.frame, float(self._angle)
        axle = self._axle(frame.foot)
        grip, degrees = self._grip(axle, angle), round(math.degrees(angle) / 2) * 2 % 360
        with surface.faded(clamp((frame.left - AXLE_X - 60) / 80)):
            surface.sprite("face-crank", axle.x(), axle.y())
            bounds = around(QPointF(), FACE_CRANK_RADIUS + 12)
            surface.stamp(bounds, axle.x(), axle.y(), _draw_wheel, degrees)
            surface.sprite("face-crank-grip", grip.x(), grip.y())
            if self._count:
                plate = QRectF(AXLE_X - 125, frame.foot - 200, 250, 112)
                tag(surface, plate, theme.ENAMEL)
                stamp_figure(
                    surface, self._count, AXLE_X, plate.top() + 62, Style(64, theme.SILK_CORE)
                )
                name = self.words(self._counted)
                surface.text(name, AXLE_X, plate.bottom() - 16, Style(26, theme.GILT), room=234)

    def targets(self) -> list[Target]:
        state, axle = self.state, self._axle(self.layout.rest.foot)
        return [
            Target(
                "crank",
                around(axle, FACE_CRANK_RADIUS + 34),
                self._take_hold,
                self._turn,
                focusable=True,
                enter_presses=True,
                step=None if self._writes else lambda by: cabinet_actions.step_travel(state, by),
                label=self.words("face.crank"),
                spot=self._grip(axle, float(self._angle.target)),
            )
        ]

    def _bearing(self, point: QPointF) -> float:
        arm = point - self._axle(self.layout.rest.foot)
        return math.atan2(arm.y(), arm.x())

    def _take_hold(self, point: QPointF) -> None:
        self._finger, self._notch = self._bearing(point), self.selection.notch
        if self._writes:
            writing_actions.write_a_word(self.state)
        else:
            cabinet_actions.travel_on(self.state)

    def _turn(self, point: QPointF) -> None:
        """The wheel follows the finger round. One that writes does so only forwards."""
        bearing = self._bearing(point)
        if not self._writes:
            self._notch += math.remainder(bearing - self._finger, math.tau) / A_NOTCH
            self._notch = clamp(self._notch, 0, TURN * legs(self.selection.focus, self.shape))
            self._finger = bearing
            cabinet_actions.travel_to(self.state, round(self._notch))
            if comes_round(self.selection.focus, round(self._notch)):
                self._notch = 0
        elif A_LETTER / 2 < (bearing - float(self._angle.target)) % math.tau < math.pi:
            writing_actions.stop_running(self.state)
            writing_actions.crank(self.state)


def _draw_wheel(canvas: Canvas, degrees: int) -> None:
    box, scale, painter = sprite_box("face-crank-arm"), canvas.view.scale, canvas.painter
    painter.save()
    painter.rotate(degrees)
    painter.drawImage(
        box, sprite_image("face-crank-arm", box.width() * scale, box.height() * scale)
    )
    painter.restore()
