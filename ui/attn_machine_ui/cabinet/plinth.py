"""The plinth under the type. Where its enamel shows, it prints the text or the exhibit's name."""

from PySide6.QtCore import QRectF

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has, has_crank
from attn_machine_assets.dimensions import CASE_PLINTH, CASE_PLINTH_PANEL
from attn_machine_ui.cabinet.base import CASE, CabinetPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.lettering import Style, showable
from attn_machine_ui.staging.layout import WIDTH

LEFT = (WIDTH - CASE_PLINTH[0]) / 2
ENAMEL = QRectF(*CASE_PLINTH_PANEL)
MOST_PRINTED = 150  # characters
PRINT, LEGEND = Style(52, theme.IVORY), Style(30, theme.GILT, spacing=1)


class Plinth(CabinetPart):
    depth = CASE

    @property
    def is_in_sight(self) -> bool:
        return self.layout.shows_type

    @property
    def opacity(self) -> float:
        return float(self._standing)

    def take_reading(self, reading: Reading) -> None:
        state, scene = self.state, self.state.scene
        if has_crank(scene) or beat_has(scene, Feature.DOORS) or not state.drawn_whole:
            text = "".join(state.shown).replace("\n", " ¶ ")
            self._line = showable("…" * (len(text) > MOST_PRINTED) + text[-MOST_PRINTED:]), PRINT
        elif scene.inputs.step != state.machine.steps[-1]:
            self._line = self.words("label.step", step=f"{scene.inputs.step:,}"), LEGEND
        else:
            self._line = state.venue.title or self.words("name.machine"), LEGEND

    def _depends(self) -> object:
        shown = self.opacity and (self._line, self.layout.frame.foot, self.staging.board.version)
        return self.opacity, shown

    def draw_body(self, surface: Surface) -> None:
        surface.sprite("case-plinth", LEFT, self.layout.frame.foot)

    def draw(self, surface: Surface) -> None:
        foot, (text, style) = self.layout.frame.foot, self._line
        if foot + ENAMEL.bottom() < float(self.staging.board):
            baseline = foot + ENAMEL.center().y() + 0.27 * style.size
            surface.text(text, WIDTH / 2, baseline, style, room=ENAMEL.width() - 30)
