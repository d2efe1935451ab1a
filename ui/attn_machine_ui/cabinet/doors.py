"""The hub: the doors stand side by side, and each shows the parts that it leads to."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.tour import hub
from attn_machine_assets.dimensions import CASE_PLINTH, FACE_DOOR_SIZE
from attn_machine_ui.action_table.navigation import DOOR_WAYS, at_the_doors
from attn_machine_ui.cabinet.base import FAR, WORKS, around
from attn_machine_ui.cabinet.emblems import EMBLEM, draw_emblem, draw_tick
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.staging.buttons import Button, as_labels
from attn_machine_ui.staging.layout import CONSOLE_TOP, WIDTH
from attn_machine_ui.staging.part import PANEL, Context, Layer, Part, Room, Target
from attn_machine_ui.staging.rows import button

WALL, WIDEST, GAP = 1860, 500, 12  # The doors share this much of the wall.
SILL = CONSOLE_TOP - CASE_PLINTH[1]  # They stand on the plinth, behind the type.
LINTEL, TYPE_TOP = SILL - 620, SILL - 130
ARCH = 230  # of the sprite's height. Below this a door has only straight sides.
BUTTON_TOP, BUTTON_WIDTH, BUTTON_HEIGHT = SILL - 226, 280, 76
EMBLEM_MIDDLE = SILL - 395


class Door(NamedTuple):
    name: str
    x: float
    way: Button
    is_visited: bool


class Doors(Part):
    room = Room.CABINET

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._standing = self.motion.quick()
        self._width = float(WIDEST)
        self._doors: list[Door] = []
        self._copying: tuple[float, ...] = ()

    def follow(self) -> None:
        state = self.state
        self._standing.to(at_the_doors(state))
        if at_the_doors(state):
            self._copying = tuple(moment.copy for moment in state.machine.record)
            names = hub.doors_on_offer(state)
            pitch = min(WIDEST + GAP, WALL / len(names))
            self._width = pitch - GAP
            self._doors = [
                self._door(name, WIDTH / 2 + pitch * (n - (len(names) - 1) / 2))
                for n, name in enumerate(names)
            ]

    def _door(self, name: str, x: float) -> Door:
        left = x - BUTTON_WIDTH / 2
        way = button(self, DOOR_WAYS[name], left, BUTTON_TOP, BUTTON_WIDTH, BUTTON_HEIGHT)
        return Door(name, x, way, name in self.state.scene.tour.visited)

    def describe(self) -> dict[str, str]:
        opened = ", ".join(door.way.label for door in self._doors if door.is_visited)
        return {self.words("hub.opened"): opened} if opened and at_the_doors(self.state) else {}

    def layers(self) -> list[Layer]:
        return [
            Layer(WORKS, self._draw, self._depends, self._targets),
            Layer(PANEL, self._draw_buttons, self._depends),
        ]

    def _depends(self) -> object:
        return float(self._standing) and (float(self._standing), self._doors, self._copying)

    def _draw(self, surface: Surface) -> None:
        if standing := float(self._standing):
            with surface.faded(standing):
                for name, x, _, is_visited in self._doors:
                    self._draw_doorway(surface, x)
                    surface.stamp(EMBLEM, x, EMBLEM_MIDDLE, draw_emblem, name, self._copying)
                    if is_visited:
                        surface.stamp(around(QPointF(), 38), x, LINTEL + 14, draw_tick)

    def _draw_doorway(self, surface: Surface, x: float) -> None:
        """The arch stays round however narrow the door is, and only its sides are stretched."""
        width, height = FACE_DOOR_SIZE
        scale = self._width / width
        seam = round(LINTEL + ARCH * scale)
        with surface.clipped(QRectF(0, 0, FAR, seam)):
            surface.sprite("face-door", x, LINTEL + height * scale, scale, scale)
        with surface.clipped(QRectF(0, seam, FAR, FAR)):
            surface.sprite("face-door", x, SILL, scale, (SILL - seam) / (height - ARCH))

    def _draw_buttons(self, surface: Surface) -> None:
        if standing := float(self._standing):
            with surface.faded(standing):
                ways = [door.way for door in self._doors]
                for way in as_labels(ways) if self.printed else ways:
                    way.draw(surface)

    def _targets(self) -> list[Target]:
        if not at_the_doors(self.state):
            return []
        doorway = QRectF(-self._width / 2, LINTEL, self._width, TYPE_TOP - LINTEL)
        doorways = (
            Target(f"doorway.{name}", doorway.translated(x, 0), way.target().press)
            for name, x, way, _ in self._doors
        )
        return [*(door.way.target() for door in self._doors), *doorways]
