"""Motion and light for everyone; outside a kiosk also exports, lessons and the list of keys."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes.room_actions import reduce_motion, set_theme
from attn_machine.exhibit.state import MachineState
from attn_machine_ui.action_table.action import Action, opening
from attn_machine_ui.action_table.window import EXPORT, KEEP, KEYS
from attn_machine_ui.cards.base.card import ChoicesCard
from attn_machine_ui.drawing.theme import THEMES
from attn_machine_ui.staging.buttons import Control
from attn_machine_ui.staging.card_sizes import SHORT

WORKSHEETS = Action("options.worksheet", opening(cards.Worksheet()), "options.worksheet")
TOOLS = EXPORT, WORKSHEETS, KEEP, KEYS


class OptionsCard(ChoicesCard[cards.Options]):
    height = SHORT

    def controls(self) -> Sequence[Control]:
        now = self.scene.surroundings
        motions = [
            _option(name, partial(reduce_motion, reduced=on), on == now.reduced_motion, "motion")
            for name, on in (("moving", False), ("still", True))
        ]
        themes = [_option(n, partial(set_theme, theme=n), n == now.theme, "themes") for n in THEMES]
        tools = [replace(tool, group="tools") for tool in TOOLS]
        first, second = (motions, themes) if self.state.venue.kiosk else (motions + themes, tools)
        return self.row_of(first, 84) + self.row_of(second, 160)


def _option(name: str, effect: Callable[[MachineState], None], lit: bool, group: str) -> Action:
    return Action(f"options.{name}", effect, f"options.{name}", group=group, lit=lit)
