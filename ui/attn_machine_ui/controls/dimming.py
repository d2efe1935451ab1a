"""Shows what the camera has closed in on through a brass-edged window in the wall."""

from PySide6.QtCore import QRectF

from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.staging.part import DIMMING, Layer, Part, Target

FAR = 4000  # beyond the edge of any screen
# The moulding, from the wall inwards: how far out each band reaches, how far in, and its colour.
BANDS = (7, -2, theme.DARK_BRASS), (5, 0, theme.BRASS), (4, 3, theme.GLINT)


class Dimming(Part):
    def layers(self) -> list[Layer]:
        return [Layer(DIMMING, self._draw, self._depends, self._targets)]

    def _depends(self) -> object:
        return self.camera.closeness and (self.camera.closeness, self.camera.window)

    def _draw(self, surface: Surface) -> None:
        """In plain fills, which cost next to nothing while the camera moves."""
        if alpha := round(255 * self.camera.closeness):
            for outer, inner, ink in ((FAR, 0, self.theme.wall), *BANDS):
                for side in _around(self.camera.window, outer, inner):
                    surface.fill(side, colour(ink, alpha))

    def _targets(self) -> list[Target]:
        """What cannot be seen cannot be touched."""
        sight = self.camera.in_sight
        hidden = () if sight is None else _around(sight, FAR, 0)
        return [Target(f"wall.{n}", area, lambda _: None) for n, area in enumerate(hidden)]


def _around(window: QRectF, outer: float, inner: float) -> tuple[QRectF, ...]:
    """The four sides of a band that lies between these distances from the window's edge."""
    hole, width = window.adjusted(-inner, -inner, inner, inner), outer - inner
    return (
        QRectF(hole.left() - width, hole.top() - width, hole.width() + 2 * width, width),
        QRectF(hole.left() - width, hole.bottom(), hole.width() + 2 * width, width),
        QRectF(hole.left() - width, hole.top(), width, hole.height()),
        QRectF(hole.right(), hole.top(), width, hole.height()),
    )
