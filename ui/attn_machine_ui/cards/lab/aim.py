"""Move a thread by hand: layer 2's threads above the letters, and a lifted layer 1's below."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.probes import readings
from attn_machine_ui.action_table.action import Action, literally
from attn_machine_ui.action_table.machine import RESTORE
from attn_machine_ui.cards.base.threads_card import ThreadsCard
from attn_machine_ui.drawing.canvas import LEFT, Canvas
from attn_machine_ui.narration.captions import head_name
from attn_machine_ui.staging.buttons import Control, Scale
from attn_machine_ui.staging.enamel import GLOSS
from attn_machine_ui.staging.rows import SPARE, Sized, row

BUTTONS_TOP = 264


class AimCard(ThreadsCard[cards.Aim]):
    needs_head = True
    foot, arches = 208, (66, 46)

    def take_reading(self) -> None:
        _, self._fetcher = self.state.circuit_heads()
        below = [] if self.head == self._fetcher else [(self.head, self.asker)]
        self.tie((self._fetcher, self.asker), *below)
        self._key = readings.most_attended(self.trace, self.head, self.asker)

    def touch(self, point: QPointF) -> None:
        if self.foot - 140 < point.y() < BUTTONS_TOP:
            self.drag(point)

    def drag(self, point: QPointF) -> None:
        actions.aim(self.state, self.slot_at(point))

    def spot(self) -> QPointF:
        return QPointF(
            self._x(min(1 if self.head == self._fetcher else 3, self.asker)), self.foot - 12
        )

    def scale(self) -> Scale:
        return Scale(self._key, self.asker + 1, partial(actions.aim, self.state))

    def controls(self) -> Sequence[Control]:
        fellows = len(self.state.aimed_together())

        def way(name: str, together: bool) -> Action:
            return Action(
                f"aim.{name}",
                partial(actions.aim_together, together=together),
                literally(self.words(f"aim.{name}", count=fellows)),
                shows=fellows > 1,
                group="aim.heads",
                lit=self.scene.selection.together == together,
            )

        restore = replace(RESTORE, name="aim.restore", label="aim.restore")
        items = Sized(way("alone", False), 300), Sized(way("together", True), 420), SPARE
        return row(self, (*items, Sized(restore, 300)), 20, BUTTONS_TOP, 1130)

    def draw_face(self, canvas: Canvas) -> None:
        self.draw_row(canvas, range(self.asker))
        if self.head != self._fetcher and len(self.state.aimed_together()) == 1:
            above, below = (head_name(head, self.words) for head in (self._fetcher, self.head))
            sides = self.words("aim.sides", above=above, below=below)
            canvas.text(sides, 24, BUTTONS_TOP + 36, GLOSS._replace(size=23), LEFT, room=800)
