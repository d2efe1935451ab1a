"""Where the picture's own units land on a screen or a page."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtGui import QTransform


@dataclass(frozen=True)
class View:
    """The one transform from the picture's units to device pixels."""

    scale: float
    left: float = 0
    top: float = 0

    @cached_property
    def transform(self) -> QTransform:
        """It is shared, so it must not be changed in place."""
        return QTransform(self.scale, 0, 0, self.scale, self.left, self.top)

    def within(self, inner: "View") -> "View":
        """For a drawing that is scaled and moved by `inner`. It starts on a whole pixel."""
        return View(
            self.scale * inner.scale,
            round(self.left + inner.left * self.scale),
            round(self.top + inner.top * self.scale),
        )
