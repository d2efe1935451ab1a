"""The bench under the row of type. Its enamel front prints what is written, or names the thread."""

from PySide6.QtCore import QRectF

from attn_machine.exhibit.last_action import Topic
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has, has_crank
from attn_machine_assets.dimensions import FACE_BENCH_PANEL
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.lettering import Style, showable
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.narration.captions import head_name
from attn_machine_ui.staging.layout import WIDTH
from attn_machine_ui.staging.part import FACE, Layer, Part
from attn_machine_ui.staging.staging import has_lamps, tells_of_heads

ENAMEL = QRectF(*FACE_BENCH_PANEL)
ASIDE = Style(30, "#cdc2a4")
MOST_PRINTED = 150  # characters
PRINT, LEGEND = Style(56, theme.IVORY), Style(30, theme.GILT, spacing=1)


class Bench(Part):
    def follow(self) -> None:
        state, scene, words = self.state, self.state.scene, self.words
        heads = len(state.thread_heads())
        if not state.drawn_whole:
            self._line = self._under_the_lamps()
        elif has_crank(scene) or beat_has(scene, Feature.DOORS):
            self._line = "".join(state.shown), PRINT
        elif scene.inputs.step != state.machine.steps[-1]:
            self._line = words("label.step", step=f"{scene.inputs.step:,}"), LEGEND
        elif heads > 1 and not scene.tour.naming and scene.surroundings.curtain != Curtain.ATTRACT:
            self._line = words("face.thread", count=heads), ASIDE
        else:
            self._line = state.venue.title or words("name.machine"), LEGEND

    def _under_the_lamps(self) -> tuple[str, Style]:
        state, words, heads = self.state, self.words, self.state.thread_heads()
        of_heads = has_lamps(state.scene) and state.scene.last_action.topic != Topic.TYPE
        if of_heads and len(heads) > 1:
            return words("face.thread", count=len(heads)), ASIDE
        if of_heads and heads and tells_of_heads(state.scene):
            (head,) = heads
            papers = f"{head.layer}.{head.number}"
            return words("face.head", head=head_name(head, words), papers=papers), ASIDE
        text = "".join(state.shown).replace("\n", " ¶ ")
        return showable(text if len(text) <= MOST_PRINTED else "…" + text[-MOST_PRINTED:]), PRINT

    def layers(self) -> list[Layer]:
        return [Layer(FACE - 0.3, self._draw, self._depends)]

    @property
    def _shown(self) -> float:
        return clamp(2 * float(self.staging.row_out) - 1) * float(self.staging.row_shown)

    def _depends(self) -> object:
        staging = self.staging
        return self._shown and (
            self._shown,
            self._line,
            staging.bench.version,
            staging.board.version,
        )

    def _draw(self, surface: Surface) -> None:
        foot, (text, style) = float(self.staging.bench.now[0]), self._line
        with surface.faded(self._shown):
            surface.sprite("face-bench", WIDTH / 2, foot)
            if foot + ENAMEL.bottom() < float(self.staging.board):
                baseline = foot + ENAMEL.center().y() + 0.27 * style.size
                surface.text(text, WIDTH / 2, baseline, style, room=ENAMEL.width() - 30)
