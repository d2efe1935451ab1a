"""The crank that makes the machine write: a touch writes a word, and a turn writes six letters."""

import math

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.changes import writing_actions
from attn_machine.exhibit.tour.books import has_crank
from attn_machine_assets.dimensions import FACE_CRANK_DROP, FACE_CRANK_RADIUS, FACE_CRANK_THROW
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.sprites import sprite_box, sprite_image
from attn_machine_ui.staging.part import FACE, Context, Layer, Part, Target
from attn_machine_ui.staging.staging import Mode

AXLE_X = 1700
A_LETTER = math.tau / 6
AT_REST = -0.7  # radians, clockwise from the right


class Crank(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._angle, self._standing = self.motion.quick(AT_REST), self.motion.quick()

    def follow(self) -> None:
        scene = self.state.scene
        self._standing.to(has_crank(scene) and self.staging.rest.mode == Mode.FACE)
        letters = scene.writing.letters
        (self._angle.to if letters else self._angle.jump)(AT_REST + A_LETTER * letters)

    def layers(self) -> list[Layer]:
        return [Layer(FACE - 0.1, self._draw, self._depends, self._targets)]

    def _depends(self) -> object:
        return float(self._standing) and (float(self._standing), float(self._angle), self._axle)

    @property
    def _axle(self) -> QPointF:
        return QPointF(AXLE_X, float(self.staging.bench.now[0]) - FACE_CRANK_DROP)

    def _grip(self, angle: float) -> QPointF:
        return self._axle + QPointF(math.cos(angle), math.sin(angle)) * FACE_CRANK_THROW

    def _around(self, reach: float) -> QRectF:
        return QRectF(-reach, -reach, 2 * reach, 2 * reach).translated(self._axle)

    def _draw(self, surface: Surface) -> None:
        if standing := float(self._standing):
            axle, grip = self._axle, self._grip(float(self._angle))
            with surface.faded(standing):
                surface.sprite("face-crank", axle.x(), axle.y())
                surface.once(self._around(FACE_CRANK_RADIUS + 12), self._draw_wheel)
                surface.sprite("face-crank-grip", grip.x(), grip.y())

    def _draw_wheel(self, canvas: Canvas) -> None:
        box, scale, painter = sprite_box("face-crank-arm"), canvas.view.scale, canvas.painter
        painter.save()
        painter.translate(self._axle)
        painter.rotate(math.degrees(float(self._angle)))
        painter.drawImage(
            box, sprite_image("face-crank-arm", box.width() * scale, box.height() * scale)
        )
        painter.restore()

    def _targets(self) -> list[Target]:
        if not self._standing.target:
            return []
        return [
            Target(
                "crank",
                self._around(FACE_CRANK_RADIUS + 50),
                lambda _: writing_actions.write_a_word(self.state),
                self._turn,
                focusable=True,
                label=self.words("face.crank"),
                spot=self._grip(float(self._angle.target)) + QPointF(4, 6),
            )
        ]

    def _turn(self, point: QPointF) -> None:
        """The grip follows the finger round, and writes a letter at each notch."""
        arm = point - self._axle
        ahead = (math.atan2(arm.y(), arm.x()) - float(self._angle.target)) % math.tau
        if A_LETTER / 2 < ahead < math.pi:
            writing_actions.stop_running(self.state)
            writing_actions.crank(self.state)
