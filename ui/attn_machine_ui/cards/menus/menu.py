"""Every other place in the exhibit, and on a route the tools that its beat has put away."""

from collections.abc import Sequence
from dataclasses import replace

from attn_machine.exhibit import cards
from attn_machine_ui.action_table.machine import ASIDE, DRAWERS
from attn_machine_ui.action_table.menu import PLACES
from attn_machine_ui.cards.base.card import ChoicesCard
from attn_machine_ui.staging.buttons import PLAINLY_LETTERED, Control
from attn_machine_ui.staging.card_sizes import CARD_WIDTH
from attn_machine_ui.staging.rows import row, shows

# Each cell keeps its place, and holds whichever of its ways shows. The others stand in a row below.
GRID = (
    ({"minute"}, {"chapters", "lessons"}, {"gpt2"}),
    ({"short_tour"}, {"desk", "to_machine"}, {"free_play", "desk_play"}),
    ({"tour"}, {"experiments"}, {"options"}),
)
MARGIN, GAP = 24, 10
WIDTH, PITCH = CARD_WIDTH - 2 * MARGIN, PLAINLY_LETTERED + GAP


class MenuCard(ChoicesCard[cards.Menu]):
    height = 2 * MARGIN + (len(GRID) + 2) * PITCH - GAP
    titled = False

    @property
    def framed_height(self) -> float:
        return max(control.target().box.bottom() for control in self._controls) + MARGIN

    def controls(self) -> Sequence[Control]:
        places = [replace(way, group="places") for way in (*PLACES, ASIDE) if shows(way, self)]
        on_a_beat = self.scene.tour.beat is not None and not self.scene.at_desk
        tools = [
            replace(tab, name=f"tool.{drawer}", shows=on_a_beat, lit=None)
            for drawer, tab in DRAWERS.items()
        ]
        grid = [[[way for way in places if way.name in cell] for cell in line] for line in GRID]
        placed = {name for line in GRID for cell in line for name in cell}
        others = [way for way in places if way.name not in placed]
        lines = [*grid, [others], [[tool for tool in tools if shows(tool, self)]]]
        lines = [cells for cells in lines if any(cells)]

        buttons = []
        for number, cells in enumerate(lines):
            across, top = (WIDTH + GAP) / len(cells), MARGIN + PITCH * number
            for column, ways in enumerate(cells):
                left = MARGIN + across * column
                buttons += row(self, ways, left, top, across - GAP, GAP, PLAINLY_LETTERED)
        return buttons
