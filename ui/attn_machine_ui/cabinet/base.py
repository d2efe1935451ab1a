"""What the parts of the cabinet share."""

from collections.abc import Callable, Hashable

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine_assets.dimensions import CASE_CUT
from attn_machine_ui.cabinet.layout import CaseLayout
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.motion import Glide
from attn_machine_ui.staging.part import Context, Layer, Part, Room, Target

# These are the cabinet's depths, from the back wall forwards.
TUBES, FITTINGS, WORKS, CASE, IN_FRONT = -15.1, -15.3, -15.5, -15.8, -16.0
VELVET = "#071612"
FAR = 3000


class CabinetPart(Part):
    """A part fades in when it is wanted, and only then follows the state."""

    room = Room.CABINET
    depth = WORKS
    stays_for_chat = False
    behind = 0.01  # Its body stands this much deeper.

    def __init__(self, context: Context, layout: CaseLayout) -> None:
        super().__init__(context)
        self.layout = layout
        self._glides: list[Glide] = []
        self._standing = self.glide()
        self._readings = 0
        self.set_up()

    def set_up(self) -> None:
        """Make the part's glides, and whatever it will draw from."""

    def is_wanted(self, reading: Reading) -> bool:
        return True

    def take_reading(self, reading: Reading) -> None:
        """Keep all that `draw` needs, for it goes on drawing while the part fades out."""

    def draw(self, surface: Surface) -> None:
        """Draw what shows the numbers."""

    def draw_body(self, surface: Surface) -> None:
        """Draw what a key does not change. It goes behind the rest, and is seldom drawn again."""

    def body_look(self) -> Hashable:
        """Return all that the body depends on, besides where the case and its slots are."""
        return None

    def strip(self, surface: Surface, y: float, reach: float, draw: Callable[..., None]) -> None:
        """`draw` takes a surface and a y. Unless the slots are sliding, what it draws is merged."""
        layout, frame = self.layout, self.layout.frame
        if layout.is_sliding:
            draw(surface, y)
        else:
            bounds = QRectF(frame.inner_left - 8, -reach, frame.works.width() + 16, 2 * reach)
            surface.kept(bounds, 0, y, draw, (layout.edges.tobytes(), frame.left, frame.right))

    def targets(self) -> list[Target]:
        return []

    def glide(self, start: ArrayLike = 0.0) -> Glide:
        self._glides.append(self.motion.quick(start))
        return self._glides[-1]

    @property
    def is_in_sight(self) -> bool:
        return self.layout.shows_works

    @property
    def is_in_reach(self) -> bool:
        """A card stands in front of the works."""
        return not self.state.scene.staged_card

    @property
    def stands(self) -> bool:
        return bool(self._standing.target)

    def follow(self) -> None:
        is_cleared_away = self.state.scene.in_chat and not self.stays_for_chat
        wanted = self.is_in_sight and not is_cleared_away and self.is_wanted(self.layout.reading)
        self._standing.to(wanted)
        if wanted:
            self._readings += 1
            self.take_reading(self.layout.reading)

    def layers(self) -> list[Layer]:
        return [
            Layer(self.depth + self.behind, self._draw_body, self._body_depends),
            Layer(self.depth, self._draw, self._depends, self._targets),
        ]

    def _body_depends(self) -> object:
        return self.opacity and (self.opacity, self.layout.geometry, self.body_look())

    def _draw_body(self, surface: Surface) -> None:
        if opacity := self.opacity:
            with surface.faded(opacity):
                self.draw_body(surface)

    @property
    def version(self) -> Hashable:
        glides = tuple(glide.version for glide in self._glides)
        return self._readings, self.layout.version, self.layout.notch.version, glides

    @property
    def opacity(self) -> float:
        """Seen from further back, the cabinet is one small picture among its relatives."""
        return 0 if float(self.layout.stepped_back) else float(self._standing)

    def _depends(self) -> object:
        return self.opacity and (self.opacity, self.version)

    def _draw(self, surface: Surface) -> None:
        if opacity := self.opacity:
            with surface.faded(opacity):
                self.draw(surface)

    def _targets(self) -> list[Target]:
        in_reach = self.stands and self.is_in_reach and not self.layout.stepped_back.target
        return self.targets() if in_reach else []


def send(glide: Glide, target: ArrayLike) -> None:
    """Set an array gliding, even if it has grown or shrunk. What is new starts from 0."""
    wanted = np.asarray(target, np.float32)
    if wanted.shape != glide.now.shape:
        start = np.zeros_like(wanted)
        if wanted.ndim == glide.now.ndim:
            shared = tuple(
                slice(min(pair)) for pair in zip(start.shape, glide.now.shape, strict=True)
            )
            start[shared] = glide.now[shared]
        glide.jump(start)
    glide.to(wanted)


def cut_down(surface: Surface, sprite: str, whole: tuple[int, int], area: QRectF) -> None:
    """Show a long part shorter without squeezing it, by leaving out some of its plain middle."""
    across = _halves(area.left(), area.right(), whole[0], area.right() - CASE_CUT - 10)
    down = _halves(area.top(), area.bottom(), whole[1], area.center().y())
    for left, right, x in across:
        for top, bottom, y in down:
            with surface.clipped(QRectF(QPointF(left, top), QPointF(right, bottom))):
                surface.sprite(sprite, x, y)


def _halves(start: float, end: float, whole: int, cut: float) -> list[tuple[float, float, float]]:
    """Each half has the two ends of what shows, and the place of the sprite's origin."""
    if end - start >= whole:
        return [(-FAR, FAR, start)]
    return [(-FAR, cut, start), (cut, FAR, end - whole)]


def around(centre: QPointF, reach: float) -> QRectF:
    return QRectF(centre.x() - reach, centre.y() - reach, 2 * reach, 2 * reach)
