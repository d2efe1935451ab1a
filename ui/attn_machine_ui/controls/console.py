"""The console's one row: start over and the language, the drawers' tabs, and the way on."""

from PySide6.QtCore import QRectF

from attn_machine.exhibit.scene import Drawer
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.exhibit.tour.books import current_beat
from attn_machine_ui.action_table import lamp_board, machine, menu, window
from attn_machine_ui.action_table import navigation as ways
from attn_machine_ui.action_table.action import Action
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.staging.buttons import (
    CONSOLE_ROW,
    DRAWER_ROW,
    LARGE,
    Button,
    draw_fittings,
    targets_of,
)
from attn_machine_ui.staging.layout import HEIGHT, WIDTH
from attn_machine_ui.staging.part import BOARD, CONTROLS, Layer, Part, Room, Target
from attn_machine_ui.staging.rows import SPARE, Item, Sized, row
from attn_machine_ui.staging.staging import has_console, has_seal, open_drawer

GAP = 10
# Each has a place of its own, as left and width, whichever of the others show.
RESTART, LANGUAGE, MENU = (24, 176), (210, 122), (342, LARGE)
MIDDLE, TAB_WIDTH = (430, 930), 178
LISTEN_WIDTH = 200
MORE, BACK, WAY_ON = (1378, 130), (1518, LARGE), (1596, 300)
UNDER_THE_WORDS, OVER_THE_LAMPS = (40, 452), (40, 110)  # these two are left and top
TOP_RIGHT, BESIDE_THE_DESK, END_WIDTH = (1726, 16), (24, DRAWER_ROW - 10), 180


class Console(Part):
    room = Room.BOTH

    def follow(self) -> None:
        state = self.state
        if state.scene.surroundings.curtain == Curtain.ATTRACT:
            self._buttons = []
        elif has_console(state):
            self._buttons = [*self._ways(), *self._aids()]
            self._buttons += [] if state.scene.hides_drawers else [*self._middle(), *self._end()]
        else:
            self._buttons = self._row([window.CONSOLE], WIDTH - LARGE - 12, LARGE, CONSOLE_ROW + 4)

    def _row(
        self, items: list[Item], left: float, width: float, top: float = CONSOLE_ROW
    ) -> list[Button]:
        return row(self, items, left, top, width, GAP, LARGE)

    def _ways(self) -> list[Button]:
        places: tuple[tuple[Action, tuple[float, float]], ...] = (
            (menu.RESTART, RESTART),
            (menu.language_button(self.state), LANGUAGE),
            (menu.MENU, MENU),
            (ways.DEEPER, MORE),
            (ways.BACK, BACK),
            (ways.NEXT, WAY_ON),
            (ways.SHOW_ME, WAY_ON),
        )
        left, top = UNDER_THE_WORDS if self.state.drawn_whole else OVER_THE_LAMPS
        buttons = [each for action, place in places for each in self._row([action], *place)]
        return buttons + self._row([ways.PLAY_ON], left, WAY_ON[1], top)

    def _aids(self) -> list[Button]:
        """They stand beside the keyboard, or in the room that a menu leaves."""
        aids: list[Item] = [Sized(menu.LARGER_TEXT, RESTART[1]), Sized(menu.LISTEN, LISTEN_WIDTH)]
        if open_drawer(self.state) == Drawer.KEYBOARD:
            return self._row(aids, RESTART[0], 0, DRAWER_ROW)
        return self._row(aids, *MIDDLE) if self.state.scene.shows_a_menu else []

    def _end(self) -> list[Button]:
        """Far from the way on. Where there is no room for it, the menu still has it."""
        scene = self.state.scene
        crowded = open_drawer(self.state) and (scene.at_desk or scene.staged_card)
        if crowded or has_seal(scene) or scene.surroundings.editing:
            return []
        left, top = BESIDE_THE_DESK if scene.at_desk else TOP_RIGHT
        return self._row([window.QUIT], left, END_WIDTH, top)

    def _middle(self) -> list[Button]:
        tabs: list[Item] = [Sized(tab, TAB_WIDTH) for tab in machine.DRAWERS.values()]
        scene, drawer = self.state.scene, open_drawer(self.state)
        beat = current_beat(scene)
        # An experiment offers to put its card aside. In the tour, only the menu does.
        wanted = scene.selection.aside or (beat is not None and beat.book == "experiment")
        aside: list[Item] = [Sized(machine.ASIDE, 260)] if wanted else []
        play: list[Item] = [] if drawer == Drawer.TRAINING else [Sized(machine.PLAY, 300)]
        if drawer == Drawer.KEYBOARD:  # it fills the middle, so the others stand above the row
            over = self._row(aside, RESTART[0], 0, DRAWER_ROW) + self._row(
                play, *WAY_ON, DRAWER_ROW
            )
            return self._row(tabs, *MIDDLE) + over
        if beat is None:
            return self._row(tabs, *MIDDLE)
        return self._row(
            [
                *tabs,
                *aside,
                SPARE,
                Sized(ways.ANOTHER_NAME, 340),
                Sized(ways.JUST_PLAY, 340),
                Sized(machine.TAGS, 340),
                Sized(lamp_board.SPACE, 380),
                *(Sized(trial, 400) for trial in lamp_board.TRIALS),
                SPARE,
                *play,
            ],
            *MIDDLE,
        )

    def layers(self) -> list[Layer]:
        return [
            Layer(BOARD, lambda _: None, targets=self._bare_board),
            Layer(CONTROLS, self._draw, lambda: (self._buttons, self._shown), self._targets),
        ]

    @property
    def _shown(self) -> float:
        """The one button that brings a lecture's console up is always there."""
        return self.staging.risen if has_console(self.state) else 1

    def _draw(self, surface: Surface) -> None:
        draw_fittings(surface, self._buttons, self._shown)

    def _targets(self) -> list[Target]:
        return targets_of(self._buttons)

    def _bare_board(self) -> list[Target]:
        """It keeps touches from whatever stands behind it."""
        area = QRectF(-WIDTH, float(self.staging.board.target), 3 * WIDTH, HEIGHT)
        return [Target("board", area, lambda _: None)]
