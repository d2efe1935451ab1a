"""Backpropagation: the error runs down the tubes, and each part glows by its share of the blame."""

import numpy as np
from PySide6.QtCore import QRectF

from attn_machine.arrays import Floats
from attn_machine.exhibit.cabinet.arrangement import Kind
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.cabinet.travel import TURN, WORKED
from attn_machine.exhibit.measuring import learning
from attn_machine.exhibit.scene import Focus
from attn_machine.model.ablation import Mlp
from attn_machine.model.shape import Head
from attn_machine_ui.cabinet.base import FAR, CabinetPart
from attn_machine_ui.cabinet.storey_fronts import RAIL, RAILS
from attn_machine_ui.cabinet.tubes import SHARE, WIDEST
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.motion import clamp

TUBE_KNEE, PART_KNEE = 0.35, 5.0  # This much blame glows at half strength.
ERROR = "#ff3b30"


def glow_of(blame: Floats, knee: float) -> Floats:
    return np.asarray(blame / (blame + knee))


class BlameLight(CabinetPart):
    def set_up(self) -> None:
        self.tubes = np.zeros((0, 0), np.float32)  # [stretch, slot]
        self.parts: list[list[float]] = []  # [storey][head], or one figure for a barrel

    def is_wanted(self, reading: Reading) -> bool:
        return reading.focus == Focus.TEACHING and learning.is_on_its_text(self.inputs)

    def take_reading(self, reading: Reading) -> None:
        pupil = learning.pupil_of(self.state)
        assert pupil is not None
        self.tubes, blame = (
            glow_of(learning.blame_of_tubes(pupil), TUBE_KNEE),
            learning.blame_of_parts(pupil),
        )
        self.parts = []
        for storey in reading.storeys:
            heads = [Head(storey.layer, n) for n in range(self.shape.n_heads)]
            own = heads if storey.kind == Kind.HEADS else [Mlp(storey.layer)]
            self.parts.append(glow_of(np.array([blame[part] for part in own]), PART_KNEE).tolist())

    def draw(self, surface: Surface) -> None:
        """With reduced motion the crank has no half turns, so the blame shows all the time."""
        frame, notch = self.layout.frame, float(self.layout.notch)
        if self.state.scene.surroundings.reduced_motion and not notch:
            notch = WORKED
        works, fallen = frame.works, clamp(notch / (WORKED - 2))
        front = works.top() + works.height() * fallen
        with (
            surface.faded(clamp(notch) * clamp((TURN - notch) / (TURN - WORKED))),
            surface.clipped(QRectF(-FAR, -FAR, 2 * FAR, FAR + front)),
        ):
            for area, glows in zip(frame.stretches, self.tubes.tolist(), strict=True):
                for slot, glow in enumerate(glows):
                    x, radius = (
                        self.layout.middle(slot),
                        min(WIDEST, SHARE * self.layout.width(slot)),
                    )
                    _light(surface, QRectF(x - radius, area.top(), 2 * radius, area.height()), glow)
            for area, glows in zip(frame.storeys, self.parts, strict=True):
                height = RAIL if len(glows) == RAILS else area.height()
                for n, glow in enumerate(glows):
                    bar = QRectF(
                        area.left(), area.bottom() - height * (n + 1), area.width(), height
                    )
                    surface.fill(bar, colour(ERROR, round(235 * glow)))


def _light(surface: Surface, tube: QRectF, glow: float) -> None:
    spread = 10 * glow
    surface.fill(tube.adjusted(-spread, 0, spread, 0), colour(ERROR, round(90 * glow)))
    surface.fill(tube, colour(ERROR, round(255 * glow)))
    core = tube.adjusted(0.38 * tube.width(), 0, -0.38 * tube.width(), 0)
    surface.fill(core, colour(theme.GLINT, round(255 * glow**2)))
