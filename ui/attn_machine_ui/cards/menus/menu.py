"""Every other place in the exhibit, and on a route the tools that its beat has put away."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from attn_machine.exhibit import cards
from attn_machine.exhibit.game.table import round_number
from attn_machine_ui.action_table.machine import DRAWERS, TURN_OVER
from attn_machine_ui.action_table.menu import PLACES
from attn_machine_ui.cards.base.card import ChoicesCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.staging.buttons import PLAINLY_LETTERED, Control
from attn_machine_ui.staging.card_sizes import CARD_WIDTH
from attn_machine_ui.staging.rows import row, shows

# Each of these has a line that says where it leads, and each group begins a new row. The other
# ways stand in a row below them.
GROUPS = (
    ("minute", "short_tour", "tour"),
    ("chapters", "lessons", "experiments", "desk", "to_machine"),
    (
        "options",
        "chatbot",
        "gpt2",
        "to_small",
        "free_play",
        "desk_play",
        "turn_over",
        "grow",
        "notebook",
    ),
)
ACROSS, DESCRIBED_ROWS = 3, 4
MARGIN, GAP, CAPTION = 20, 10, 27
WIDTH, PITCH = CARD_WIDTH - 2 * MARGIN, PLAINLY_LETTERED + GAP
ABOUT = Style(22, theme.SMALL_PRINT)


class MenuCard(ChoicesCard[cards.Menu]):
    height = 2 * MARGIN + (DESCRIBED_ROWS + 2) * PITCH + DESCRIBED_ROWS * CAPTION - GAP
    titled = False

    @property
    def framed_height(self) -> float:
        feet = (
            each.target().box.bottom() + CAPTION * _is_described(each.name)
            for each in self._controls
        )
        return max(feet) + MARGIN

    def reads(self) -> Hashable:
        return tuple(self.controls())

    def controls(self) -> Sequence[Control]:
        ways = (*PLACES, TURN_OVER)
        places = {way.name: replace(way, group="places") for way in ways if shows(way, self)}
        on_a_beat = self.scene.tour.beat is not None and not self.scene.at_desk
        on_a_beat &= not round_number(self.scene)  # No tool may touch the machine in the game.
        tools = [
            replace(tab, name=f"tool.{drawer}", shows=on_a_beat, lit=None)
            for drawer, tab in DRAWERS.items()
        ]
        groups = [[places.pop(name) for name in group if name in places] for group in GROUPS]
        # A group has two rows at most. Only its second fills up, so the first keeps its places.
        described = (line for group in groups for line in (group[:ACROSS], group[ACROSS:]))
        lines = *described, list(places.values()), [tool for tool in tools if shows(tool, self)]

        buttons, top = [], MARGIN
        for line in filter(None, lines):
            buttons += row(self, line, MARGIN, top, WIDTH, GAP, PLAINLY_LETTERED)
            top += PITCH + CAPTION * _is_described(line[0].name)
        return buttons

    def draw_face(self, canvas: Canvas) -> None:
        for control in self._controls:
            if _is_described(control.name):
                box, about = control.target().box, self.words(f"menu.{control.name}")
                canvas.text(about, box.center().x(), box.bottom() + 21, ABOUT, room=box.width() - 8)


def _is_described(name: str) -> bool:
    return any(name in line for line in GROUPS)
