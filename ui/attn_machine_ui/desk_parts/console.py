"""The console at the desk: a lesson's own few controls, and the drawers that hold all of them."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QRectF

from attn_machine.desk.sheet import SWITCHES, Page, Switch
from attn_machine.desk.steps import steps_of
from attn_machine.exhibit.scene import Drawer
from attn_machine.exhibit.tour.desk_beats import Tool
from attn_machine_ui.action_table import desk
from attn_machine_ui.action_table.action import Action
from attn_machine_ui.action_table.menu import WORKSHEET
from attn_machine_ui.desk_parts.base import PENCIL, DeskPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Surface
from attn_machine_ui.drawing.lettering import Style, width_of
from attn_machine_ui.narration.entry import entry_of
from attn_machine_ui.staging.buttons import (
    CONSOLE_ROW,
    DRAWER_ROW,
    LARGE,
    LEGEND,
    Button,
    Fitting,
    Legend,
    draw_fittings,
    targets_of,
)
from attn_machine_ui.staging.fittings import tag
from attn_machine_ui.staging.layout import WIDTH
from attn_machine_ui.staging.part import CONTROLS, Layer, Target
from attn_machine_ui.staging.rows import SPARE, Item, Sized, row
from attn_machine_ui.staging.staging import has_console, open_drawer

MARGIN, GAP, KEY = 24, 10, 60
TABS_LEFT, TAB_WIDTH = 430, 178
# A lesson's controls leave room for one tab, so that they stay where they are when it appears.
TOOLS_LEFT, TOOLS_RIGHT = 618, 1360
STEPPER_WIDTH, SWITCH_WIDTH, NUDGE_WIDTH = 350, 520, 330
WORKING_WIDTH, ASKER_WIDTH, PAGES_WIDTH, WORKSHEET_WIDTH = 380, 410, 742, 260
SECOND_LEFT = 1250  # where a drawer's second set of controls starts
DISPLAY = QRectF(MARGIN + KEY + 6, DRAWER_ROW + 2, 400, LARGE - 4)
NAME_WIDTH = 196


class DeskConsole(DeskPart):
    def follow(self) -> None:
        makers = {
            Drawer.NUMBERS: self._pad,
            Drawer.STEPS: self._steps,
            Drawer.SWITCHES: self._all_switches,
            Drawer.PAGES: self._pages,
        }
        self._drawer = drawer = open_drawer(self.state)
        self._in_drawer: Sequence[Fitting] = makers[drawer]() if drawer in makers else []
        self._in_row: Sequence[Fitting] = []
        if has_console(self.state) and not self.state.scene.staged_card:
            tabs = (Sized(tab, TAB_WIDTH) for tab in desk.TABS)
            self._in_row = [*self._row(tabs, TABS_LEFT, 0, CONSOLE_ROW), *self._tools()]

    def _row(
        self,
        items: Iterable[Item],
        left: float,
        width: float,
        top: float = DRAWER_ROW,
        gap: float = GAP,
    ) -> list[Button]:
        return row(self, items, left, top, width, gap, LARGE)

    def _tools(self) -> list[Fitting]:
        """The lesson's own controls, except those that the open drawer shows already."""
        tools: Sequence[Tool] = self.lesson.tools if self.lesson else ()
        fittings: list[Fitting] = []
        left, alone = TOOLS_LEFT, len(tools) == 1
        for tool in tools:
            if tool == "steps":
                if self._drawer != Drawer.STEPS:
                    fittings += self._stepper(left, CONSOLE_ROW)
                left += STEPPER_WIDTH + 2 * GAP
            elif tool == "nudge":
                if self._drawer != Drawer.NUMBERS:
                    fittings += self._row(
                        [desk.LESS, desk.MORE], left + 120, NUDGE_WIDTH, CONSOLE_ROW
                    )
            elif self._drawer != Drawer.SWITCHES:
                width = SWITCH_WIDTH if alone else TOOLS_RIGHT - left
                fittings += self._switches([tool], left + 60 * alone, width, CONSOLE_ROW)
        return fittings

    def _between(
        self, back: Action, text: str, on: Action, left: float, width: float, top: float
    ) -> list[Fitting]:
        label = Legend(text, left + LARGE + GAP / 2, width - 2 * LARGE - GAP, top)
        return [*self._row([back, SPARE, on], left, width, top), label]

    def _stepper(self, left: float, top: float) -> list[Fitting]:
        words, step, steps = self.words, self.sheet.step, steps_of(self.sheet)
        text = words("desk.count", count=len(steps))
        if step:
            text = words(
                words.shortened("desk.step"), number=steps.index(step) + 1, count=len(steps)
            )
        text = text.partition("\n")[0]
        return self._between(desk.WORKING_BACK, text, desk.WORKING_ON, left, STEPPER_WIDTH, top)

    def _steps(self) -> list[Fitting]:
        asker = self.words("desk.asker")
        return [
            *self._stepper(TABS_LEFT, DRAWER_ROW),
            *self._row([desk.WORKING], TABS_LEFT + STEPPER_WIDTH + GAP, WORKING_WIDTH),
            *self._between(
                desk.WORD_BACK, asker, desk.WORD_ON, SECOND_LEFT, ASKER_WIDTH, DRAWER_ROW
            ),
        ]

    def _switches(
        self, names: Sequence[Switch], left: float, width: float, top: float
    ) -> list[Button]:
        """Each is a pair of buttons, and each button is as wide as its words need."""
        pairs = [[desk.switch(name, on) for on in (False, True)] for name in names]
        needs = {
            side.name: width_of(side.words_for(self.state).replace("\n", " "), LEGEND)
            for pair in pairs
            for side in pair
        }
        between = 2 * GAP
        spare = (width - between * (len(pairs) - 1) - sum(needs.values())) / len(needs)
        buttons: list[Button] = []
        for pair in pairs:
            sides = (Sized(side, max(KEY, round(needs[side.name] + spare))) for side in pair)
            buttons += self._row(sides, left, 0, top, gap=0)
            left = buttons[-1].x + buttons[-1].width + between
        return buttons

    def _all_switches(self) -> Sequence[Fitting]:
        return self._switches(SWITCHES, MARGIN, WIDTH - 2 * MARGIN, DRAWER_ROW)

    def _pages(self) -> Sequence[Fitting]:
        pages = map(desk.turn_to, (Page.ONE_WORD, Page.ALL_WORDS, Page.DIMENSIONS))
        return [
            *self._row(pages, TABS_LEFT, PAGES_WIDTH),
            *self._row([WORKSHEET], SECOND_LEFT, WORKSHEET_WIDTH),
        ]

    def _pad(self) -> Sequence[Fitting]:
        items = (
            Sized(desk.CELL_BACK, KEY),
            Sized(None, DISPLAY.width() + 4),
            Sized(desk.CELL_ON, KEY),
            SPARE,
            *(Sized(nudge, 88) for nudge in (desk.LESS, desk.MORE)),
            SPARE,
            *(Sized(desk.pad(symbol), KEY) for symbol in "1234567890.−"),
            Sized(desk.ERASE, 108),
            Sized(desk.SET, 88),
            SPARE,
            Sized(desk.RESTORE, 120),
        )
        return self._row(items, MARGIN, WIDTH - 2 * MARGIN, gap=4)

    def describe(self) -> dict[str, str]:
        return {self.words("desk.entry"): " ".join(entry_of(self.sheet, self.words))}

    def layers(self) -> list[Layer]:
        return [Layer(CONTROLS, self.draw, self.depends, self.targets)]

    def depends(self) -> object:
        shown = self._drawer == Drawer.NUMBERS and entry_of(self.sheet, self.words)
        return self._in_row, self._in_drawer, shown, self.staging.risen, self.staging.drawn_out

    def draw(self, surface: Surface) -> None:
        draw_fittings(surface, self._in_row, self.staging.risen)
        draw_fittings(surface, self._in_drawer, self.staging.drawn_out)
        if self._drawer == Drawer.NUMBERS:
            with surface.faded(self.staging.drawn_out):
                self._draw_display(surface)

    def _draw_display(self, surface: Surface) -> None:
        name, figure = entry_of(self.sheet, self.words)
        inside = DISPLAY.adjusted(12, 0, -12, 0)
        tag(surface, DISPLAY, theme.WHITE)
        for line, text in enumerate(name.splitlines()[:2]):
            baseline = inside.top() + 27 + 27 * line
            surface.text(text, inside.left(), baseline, Style(24, PENCIL), LEFT, NAME_WIDTH)
        style, room = Style(40, PENCIL, bold=True), inside.width() - NAME_WIDTH - 4
        surface.text(figure, inside.right(), inside.bottom() - 19, style, RIGHT, room)

    def targets(self) -> list[Target]:
        return targets_of((*self._in_row, *self._in_drawer))
