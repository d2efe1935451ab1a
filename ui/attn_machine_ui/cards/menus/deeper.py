"""More: the whole paragraph and finding, the formula, and the beats that "Next" passes by."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes.writing_actions import set_sampling
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import current_beat, has_crank
from attn_machine_ui.action_table.action import Action
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.cards.catalogue import deeper
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.lettering import Style, flow
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration.deeper import Deeper
from attn_machine_ui.staging.buttons import PLAINLY_LETTERED, Control, Scale, Slider
from attn_machine_ui.staging.card_sizes import CARD_WIDTH, TALL
from attn_machine_ui.staging.enamel import LABEL
from attn_machine_ui.staging.rows import row

TOP_P_STOPS = 20
WAY_WIDTH = 300
TRACKS = QRectF(900, 172, 230, 10), QRectF(900, 284, 230, 10)


class DeeperCard(CardPart[cards.Deeper]):
    height = TALL
    needs_letter = False
    steps = False
    beside_title = 830
    _shown: Deeper

    def take_reading(self) -> None:
        self._shown = deeper(self.state, self.words)

    def reads(self) -> Hashable:
        return self._shown, self._samples, self.scene.writing.sampling, self._larger

    def title(self) -> str:
        return self._shown.title

    def prose(self) -> Sequence[str]:
        return self._shown.paragraph, self._shown.finding

    @property
    def _larger(self) -> bool:
        return self.scene.surroundings.larger_text

    @property
    def _samples(self) -> bool:
        return has_crank(self.scene)

    def controls(self) -> Sequence[Control]:
        return [*self._ways_further(), *self._sliders()]

    def _ways_further(self) -> Sequence[Control]:
        beat, way = current_beat(self.scene), self.scene.tour.route
        ways = [
            Action(
                f"further.{other.name}",
                partial(route.go_to, beat=other, route=way),
                f"tour.{other.name}.title",
                group="further",
            )
            for other in (route.passed_by_in(beat, self.state.venue) if beat else ())
        ]
        width = min(WAY_WIDTH * len(ways), self.beside_title)
        return row(self, ways, CARD_WIDTH - 16 - width, 8, width, 8, PLAINLY_LETTERED)

    def _sliders(self) -> Sequence[Control]:
        sampling, symbols = self.scene.writing.sampling, self.shape.d_vocab
        top_k = Scale((sampling.top_k or symbols) - 1, symbols, self._set_top_k)
        top_p = Scale(sampling.top_p * TOP_P_STOPS - 1, TOP_P_STOPS, self._set_top_p)
        sliders = (
            Slider("top-k", TRACKS[0], top_k, "top-k", "cuts"),
            Slider("top-p", TRACKS[1], top_p, "top-p", "cuts", percent(sampling.top_p)),
        )
        return sliders if self._samples else ()

    def _set_top_k(self, stop: int) -> None:
        top_k = stop + 1 if stop + 1 < self.shape.d_vocab else None
        set_sampling(self.state, replace(self.scene.writing.sampling, top_k=top_k))

    def _set_top_p(self, stop: int) -> None:
        set_sampling(
            self.state, replace(self.scene.writing.sampling, top_p=(stop + 1) / TOP_P_STOPS)
        )

    def draw_face(self, canvas: Canvas) -> None:
        shown = self._shown
        blocks = (
            (shown.paragraph, Style(26, theme.IVORY)),
            (shown.finding, Style(26, theme.SILK)),
            (shown.formula, Style(25, theme.IVORY)),
            (shown.worked, Style(25, theme.SILK)),
            (shown.note, Style(24, theme.SMALL_PRINT)),
            (shown.sources, Style(22, theme.FADED, italic=True)),
        )
        area = QRectF(24, 66, 840 if self._samples else CARD_WIDTH - 48, self.height - 72)
        grown = [(text, style._replace(size=style.size + 12)) for text, style in blocks]
        canvas.paragraphs(flow(grown if self._larger else blocks, area, gap=0.35))
        if self._samples:
            sampling = self.scene.writing.sampling
            labels = (
                self.words("writing.top_k", count=sampling.top_k or self.shape.d_vocab),
                self.words("writing.top_p", share=percent(sampling.top_p)),
            )
            for track, label in zip(TRACKS, labels, strict=True):
                canvas.text(label, track.center().x(), track.top() - 26, LABEL, room=270)
