"""Behind the Experiments door: each one's name, and a sentence that invites it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.scene import Route
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.exhibit.tour.books import number_of
from attn_machine_ui.action_table.action import Action, literally
from attn_machine_ui.cards.base.card import ChoicesCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas
from attn_machine_ui.staging.buttons import PLAINLY_LETTERED, Control
from attn_machine_ui.staging.card_sizes import TALL
from attn_machine_ui.staging.enamel import GLOSS
from attn_machine_ui.staging.rows import columns

COLUMN, ROW = 568, 87


class ExperimentsCard(ChoicesCard[cards.Experiments]):
    height = TALL

    def _placed(self) -> list[tuple[Beat, float, float]]:
        beats = route.beats_on(Route.EXPERIMENTS, self.state.venue)
        firsts = [beat for beat in beats if number_of(beat) == 1]
        return [
            (beat, 22 + COLUMN * (index // 4), 68 + ROW * (index % 4))
            for index, beat in enumerate(firsts)
        ]

    def title(self) -> str:
        return self.words("button.experiments")

    def controls(self) -> Sequence[Control]:
        def to(number: int, beat: Beat) -> Action:
            name = f"experiment.{beat.chapter}"
            label = self.words("chapters.entry", number=number, title=self.words(name))
            go = partial(route.go_to, beat=beat)
            return Action(name, go, literally(label), group="experiments")

        # Counted as the heading counts them, with no gap for those that stand in the menu.
        ways = (to(number, beat) for number, (beat, _, _) in enumerate(self._placed(), 1))
        return columns(self, ways, QRectF(22, 68, COLUMN, ROW), 4, height=PLAINLY_LETTERED)

    def draw_face(self, canvas: Canvas) -> None:
        for beat, left, top in self._placed():
            invitation = self.words(f"invitation.{beat.chapter}")
            style = GLOSS._replace(size=21, colour=theme.SMALL_PRINT)
            canvas.text(invitation, left + 10, top + 77, style, LEFT, COLUMN - 26)
