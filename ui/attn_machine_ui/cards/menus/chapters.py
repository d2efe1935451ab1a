"""The list of the tour's chapters, or of the desk's lessons."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.scene import Route
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.exhibit.tour.books import current_beat, number_of
from attn_machine_ui.action_table.action import Action, literally
from attn_machine_ui.cards.base.card import ChoicesCard
from attn_machine_ui.staging.buttons import PLAINLY_LETTERED, Control
from attn_machine_ui.staging.card_sizes import TALL
from attn_machine_ui.staging.rows import columns, row

COLUMN, ROW = 378, 66


class ChaptersCard(ChoicesCard[cards.Chapters]):
    height = TALL

    @property
    def _of_desk(self) -> bool:
        return self.scene.tour.route == Route.DESK

    def title(self) -> str:
        return self.words("button.lessons" if self._of_desk else "chapters.title")

    def controls(self) -> Sequence[Control]:
        venue = self.state.venue
        beats = route.beats_on(Route.DESK if self._of_desk else Route.WHOLE, venue)
        firsts = (beat for beat in beats if number_of(beat) == 1)
        chapters = [self._to_chapter(number, beat) for number, beat in enumerate(firsts, start=1)]
        routes = (
            Action(
                f"route.{way}",
                partial(route.begin, route=way),
                f"chapters.{way}",
                shows=not self._of_desk,
                group="routes",
                enabled=bool(route.beats_on(way, venue)),
            )
            for way in (Route.WHOLE, Route.SHORT)
        )
        return [
            *columns(self, chapters, QRectF(22, 74, COLUMN, ROW), 4, height=PLAINLY_LETTERED),
            *row(self, routes, 22, 350, 3 * COLUMN - 10, 10, PLAINLY_LETTERED),
        ]

    def _to_chapter(self, number: int, first: Beat) -> Action:
        name, beat = f"{first.book}.{first.chapter}", current_beat(self.scene)
        return Action(
            name,
            partial(route.go_to, beat=first),
            literally(self.words("chapters.entry", number=number, title=self.words(name))),
            group="chapters",
            lit=beat is not None and (beat.book, beat.chapter) == (first.book, first.chapter),
        )
