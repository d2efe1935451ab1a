"""The doors that end the first minute. Each shows the part that it leads to."""

from functools import partial
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from attn_machine_assets.dimensions import CASE_PLINTH, FACE_DOOR_SIZE
from attn_machine_ui.action_table.action import holds
from attn_machine_ui.action_table.navigation import DOOR_WAYS, at_the_doors
from attn_machine_ui.cabinet.base import WORKS
from attn_machine_ui.drawing.canvas import Canvas, Surface, make_stamp
from attn_machine_ui.staging.buttons import Button
from attn_machine_ui.staging.fittings import copying_pen
from attn_machine_ui.staging.layout import CONSOLE_TOP, WIDTH
from attn_machine_ui.staging.part import PANEL, Context, Layer, Part, Room, Target
from attn_machine_ui.staging.rows import button
from attn_machine_ui.staging.sorts import draw_sort, sort_bounds

PITCH, LARGER = 580, 1.4
NARROWER = 0.79  # when four stand in a row
DOOR_WIDTH, DOOR_HEIGHT = (side * LARGER for side in FACE_DOOR_SIZE)
SILL = CONSOLE_TOP - CASE_PLINTH[1]  # They stand on the plinth, behind the type.
OVER_THE_TYPE = QRectF(-DOOR_WIDTH / 2, -DOOR_HEIGHT, DOOR_WIDTH, DOOR_HEIGHT - 130)
BUTTON_TOP, BUTTON_WIDTH, BUTTON_HEIGHT = SILL - 226, 330, 76
EMBLEM, EMBLEM_MIDDLE = QRectF(-200, -150, 400, 300), SILL - 365
LOOSE_SORTS = ("a", -100, 104, -14), ("c", 76, 100, 24), ("b", -24, -4, 12)  # x, y and tilt
LOOSE_SIZE = 90, 100


class Doors(Part):
    room = Room.CABINET

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._standing = self.motion.quick()
        self._across = 1.0
        self._doors: list[tuple[str, float, Button]] = []

    def follow(self) -> None:
        self._copying = tuple(moment.copy for moment in self.state.machine.record)
        self._standing.to(at_the_doors(self.state))
        if at_the_doors(self.state):
            names = [name for name, way in DOOR_WAYS.items() if holds(way.shows, self.state)]
            self._across = NARROWER if len(names) > 3 else 1
            pitch = PITCH * self._across
            xs = (WIDTH / 2 + pitch * (n - (len(names) - 1) / 2) for n in range(len(names)))
            size = BUTTON_WIDTH, BUTTON_HEIGHT
            self._doors = [
                (name, x, button(self, DOOR_WAYS[name], x - BUTTON_WIDTH / 2, BUTTON_TOP, *size))
                for name, x in zip(names, xs, strict=True)
            ]

    def layers(self) -> list[Layer]:
        return [
            Layer(WORKS, self._draw, self._depends, self._targets),
            Layer(PANEL, self._draw_buttons, self._depends),
        ]

    def _depends(self) -> object:
        return float(self._standing) and (float(self._standing), self._doors)

    def _draw(self, surface: Surface) -> None:
        if standing := float(self._standing):
            with surface.faded(standing):
                for name, x, _ in self._doors:
                    surface.sprite("face-door", x, SILL, LARGER * self._across, LARGER)
                    surface.stamp(EMBLEM, x, EMBLEM_MIDDLE, _draw_emblem, name, self._copying)

    def _draw_buttons(self, surface: Surface) -> None:
        if standing := float(self._standing):
            with surface.faded(standing):
                for *_, way in self._doors:
                    way.draw(surface)

    def _targets(self) -> list[Target]:
        if not at_the_doors(self.state):
            return []
        doorway = QTransform.fromScale(self._across, 1).mapRect(OVER_THE_TYPE)
        doorways = (
            Target(f"doorway.{name}", doorway.translated(x, SILL), way.target().press)
            for name, x, way in self._doors
        )
        return [*(way.target() for *_, way in self._doors), *doorways]


def _draw_emblem(canvas: Canvas, name: str, copying: tuple[float, ...]) -> None:
    if name == "learn":
        canvas.sprite("drum", 0, 72, 0.72, 0.72)
        xs = np.linspace(-52, 52, len(copying)).tolist()
        curve = [QPointF(x, 66 - 84 * share) for x, share in zip(xs, copying, strict=True)]
        canvas.shape(None, copying_pen()).drawPolyline(curve)
    elif name == "inside":
        canvas.sprite("face-crank-arm", -48, 28, 0.7, 0.7)
        canvas.sprite("face-crank-arm", 76, -42, 0.45, 0.45)
    elif name == "gpt2":
        for column, row in product(range(-2, 3), range(-1, 3)):
            canvas.sprite("lamp-lit", 50 * column, 50 * row - 20, 1.6, 1.6)
    else:
        for letter, x, y, angle in LOOSE_SORTS:
            tumbled = make_stamp(
                sort_bounds(*LOOSE_SIZE), 2 * canvas.view.scale, partial(_draw_loose, letter)
            )
            painter = canvas.painter
            painter.save()
            painter.translate(x, y)
            painter.rotate(angle)
            painter.drawImage(sort_bounds(*LOOSE_SIZE), tumbled.image)
            painter.restore()


def _draw_loose(letter: str, canvas: Canvas) -> None:
    draw_sort(canvas, "face-sort", letter, *LOOSE_SIZE)
