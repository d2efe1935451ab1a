"""The plinth under the type. Where its enamel shows, it prints the text or the exhibit's name.

Its lip always shows, so a plaque there says what the English means.
"""

from PySide6.QtCore import QRectF

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has, has_crank
from attn_machine_assets.dimensions import CASE_PLINTH, CASE_PLINTH_PANEL
from attn_machine_ui.cabinet.base import CASE, CabinetPart
from attn_machine_ui.cabinet.storeys import LIP
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.lettering import Style, showable, width_of
from attn_machine_ui.narration.meanings import meaning_of_row
from attn_machine_ui.staging.fittings import stamp_plaque
from attn_machine_ui.staging.layout import WIDTH

LEFT = (WIDTH - CASE_PLINTH[0]) / 2
ENAMEL = QRectF(*CASE_PLINTH_PANEL)
MOST_PRINTED = 150  # characters
PRINT, LEGEND = Style(52, theme.IVORY), Style(30, theme.GILT, spacing=1)
MEANING = Style(21, theme.ENGRAVING, bold=True, spacing=1)


class Plinth(CabinetPart):
    depth = CASE
    stays_for_chat = True

    @property
    def is_in_sight(self) -> bool:
        return self.layout.shows_type

    @property
    def opacity(self) -> float:
        return float(self._standing)

    def take_reading(self, reading: Reading) -> None:
        state, scene = self.state, self.state.scene
        self._meaning = showable(meaning_of_row(state))
        if has_crank(scene) or beat_has(scene, Feature.DOORS) or not state.drawn_whole:
            text = "".join(state.shown).replace("\n", " ¶ ")
            self._line = showable("…" * (len(text) > MOST_PRINTED) + text[-MOST_PRINTED:]), PRINT
        elif scene.inputs.step != state.machine.steps[-1]:
            self._line = self.words("label.step", step=f"{scene.inputs.step:,}"), LEGEND
        else:
            self._line = state.venue.title or self.words("name.machine"), LEGEND

    def _depends(self) -> object:
        place = self.layout.frame.foot, self.staging.board.version
        return self.opacity and (self.opacity, self._line, self._meaning, place)

    def describe(self) -> dict[str, str]:
        is_shown = self.stands and self._meaning
        return {self.words("meaning.name"): self._meaning} if is_shown else {}

    def draw_body(self, surface: Surface) -> None:
        surface.sprite("case-plinth", LEFT, self.layout.frame.foot)

    def draw(self, surface: Surface) -> None:
        foot, (text, style) = self.layout.frame.foot, self._line
        if self._meaning:
            width = min(width_of(self._meaning, MEANING) + 60, ENAMEL.width())
            stamp_plaque(surface, self._meaning, WIDTH / 2, foot - 2, width, LIP, MEANING.size)
        floor = self.staging.rest.floor if self.printed else float(self.staging.board)
        if foot + ENAMEL.bottom() < floor:
            baseline = foot + ENAMEL.center().y() + 0.27 * style.size
            surface.text(text, WIDTH / 2, baseline, style, room=ENAMEL.width() - 30)
