"""What a part of the picture is: layers to draw, and targets to touch."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Flag, auto

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPolygonF, QTransform

from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit.scene import Selection
from attn_machine.exhibit.state import MachineState
from attn_machine_ui.action_table.action import Action, Request
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.motion import Motion
from attn_machine_ui.drawing.silk import Beads
from attn_machine_ui.drawing.theme import THEMES, Theme
from attn_machine_ui.drawing.view import View
from attn_machine_ui.i18n.words import Words, words_of
from attn_machine_ui.staging.layout import Bed
from attn_machine_ui.staging.staging import Staging

# Layers are drawn from the greatest depth to the least, and touched in the opposite order.
BACKDROP = 100  # this deep, a layer never changes and has no words: it is part of the backdrop
FRONT = -10
FIXED = -15  # From here on, layers stay where they are when a drawer pushes the machine up.
PANEL = -18
CARDS = -20
BOARD = -25  # lies flat on the console's board
CONTROLS = -30
MARK = -35
CURTAIN = -40


class Room(Flag):
    MACHINE = auto()
    CABINET = auto()
    DESK = auto()
    SLIDE = auto()
    ANY = MACHINE | CABINET | DESK | SLIDE


def stretch_depth(stage: int) -> float:
    """The depth of a stretch of tube. The parts on the bed take their places between these."""
    return 10 * stage


@dataclass(frozen=True)
class Target:
    name: str
    area: QRectF | QPolygonF
    press: Callable[[QPointF], object]
    drag: Callable[[QPointF], object] | None = None
    # Tab stops here, and Enter presses the middle. The arrows call `step`, if there is one.
    focusable: bool = False
    step: Callable[[int], None] | None = None
    repeats: bool = False  # for as long as it is held
    enter_presses: bool = False  # Otherwise Enter takes a step of 0 on one that has steps.
    # For a screen reader: its words, or else the name of its sign.
    label: str = ""
    sign: str = ""
    group: str = ""  # only a control has one, which it shares with any like choices
    spot: QPointF | None = None  # where to point at it, if not at its middle
    control: object = None  # the button or slider that it belongs to, which knows its state

    def through(self, placing: QTransform) -> "Target":
        """Moved to where `placing` shows it."""
        back, area = placing.inverted()[0], self.area

        def unmoved(act: Callable[[QPointF], object]) -> Callable[[QPointF], object]:
            return lambda point: act(back.map(point))

        return replace(
            self,
            area=placing.mapRect(area) if isinstance(area, QRectF) else placing.map(area),
            press=unmoved(self.press),
            drag=self.drag and unmoved(self.drag),
            spot=None if self.spot is None else placing.map(self.spot),
        )

    @property
    def box(self) -> QRectF:
        return self.area if isinstance(self.area, QRectF) else self.area.boundingRect()

    def contains(self, point: QPointF) -> bool:
        if isinstance(self.area, QRectF):
            return self.area.contains(point)
        return self.area.containsPoint(point, Qt.FillRule.OddEvenFill)


@dataclass(frozen=True, eq=False)
class Layer:
    depth: float
    draw: Callable[[Surface], object]
    # All that `draw` reads and that can change, but for the machine, the words and the theme.
    depends: Callable[[], object] = tuple
    targets: Callable[[], list[Target]] = list


@dataclass(frozen=True)
class Context:
    """What all parts share."""

    state: MachineState
    motion: Motion
    bed: Bed
    staging: Staging
    targets: Callable[[], list[Target]]  # of the whole picture
    request: Request
    is_opening: Callable[[], bool]  # whether the cabinet's storeys are on the move
    printed: bool = False  # Nobody can touch a figure or a deck's page, so it has no controls.


class Part:
    room = Room.MACHINE

    def __init__(self, context: Context) -> None:
        self.state = context.state
        self.motion = context.motion
        self.bed = context.bed
        self.staging = context.staging
        self.shape = context.state.machine.shape
        self.printed = context.printed
        self._context = context

    def perform(self, action: Action) -> None:
        action.perform(self.state, self._context.request)

    @property
    def inputs(self) -> Inputs:
        return self.state.scene.inputs

    @property
    def selection(self) -> Selection:
        return self.state.scene.selection

    @property
    def words(self) -> Words:
        return words_of(self.state, self.printed)

    @property
    def theme(self) -> Theme:
        return THEMES[self.state.scene.surroundings.theme]

    def follow(self) -> None:
        """Set off towards the state's new values."""

    def layers(self) -> list[Layer]:
        raise NotImplementedError

    def describe(self) -> dict[str, str]:
        """For a screen reader: the name and present value of each thing that the part shows."""
        return {}

    def beads(self) -> Beads | None:
        """Beads move even when all else is still, so they are drawn apart from the layers."""
        return None

    @property
    def beads_view(self) -> View | None:
        """From the beads' units to the picture's. With None they are on the whole machine."""
        return None

    @property
    def in_front_of_beads(self) -> list[QRectF]:
        """Where in the picture they pass behind something."""
        return []
