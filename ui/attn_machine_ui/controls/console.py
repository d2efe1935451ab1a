"""The console's one row: start over and the language, the drawers' tabs, and the way on."""

from PySide6.QtCore import QRectF

from attn_machine.exhibit.scene import Drawer, Route
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has
from attn_machine_ui.action_table import chat, game, lamp_board, machine, menu, window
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
    width_for,
)
from attn_machine_ui.staging.layout import HEIGHT, WIDTH
from attn_machine_ui.staging.part import BOARD, CONTROLS, Layer, Part, Room, Target
from attn_machine_ui.staging.rows import SPARE, Item, Sized, row, shows
from attn_machine_ui.staging.staging import has_console, has_seal, open_drawer

GAP = 10
# Each has a place of its own, as left and width, whichever of the others show.
RESTART, LANGUAGE, MENU = (24, 176), (210, 122), (342, LARGE)
MIDDLE, TAB_WIDTH = (430, 930), 178
LISTEN_WIDTH, DOORS_WIDTH = 200, 150
MORE, BACK, WAY_ON = (1378, 130), (1518, LARGE), (1596, 300)
# Free play has no Back, and shares its row out more closely.
TABS, NUMBERS, TURN_OVER, CLOSER_MORE = (424, 632), (1064, 266), (1338, 140), (1486, 102)
UNDER_THE_WORDS, BESIDE_THE_DESK = (40, 452), (24, DRAWER_ROW - 10)  # These are left and top.
END_WIDTH = 180


class Console(Part):
    room = Room.ANY

    def follow(self) -> None:
        state = self.state
        if state.scene.surroundings.curtain == Curtain.ATTRACT:
            self._buttons = []
        elif has_console(state):
            self._buttons = [*self._ways(), *self._aids()]
            if not state.scene.hides_drawers:
                self._buttons += (
                    self._end() if state.scene.tour.slide else self._middle() + self._end()
                )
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
            (ways.DEEPER, CLOSER_MORE if self._is_free_play else MORE),
            (ways.BACK, BACK),
            (ways.NEXT, WAY_ON),
            (ways.SHOW_ME, WAY_ON),
        )
        return [each for action, place in places for each in self._row([action], *place)]

    @property
    def _is_free_play(self) -> bool:
        scene = self.state.scene
        return scene.tour.beat is None and not scene.at_desk and not shows(ways.BACK, self)

    def _aids(self) -> list[Button]:
        """They stand beside the keyboard, or in the room that a menu leaves."""
        aids: list[Item] = [Sized(menu.LARGER_TEXT, RESTART[1]), Sized(menu.LISTEN, LISTEN_WIDTH)]
        if open_drawer(self.state) == Drawer.KEYBOARD:
            return self._row(aids, RESTART[0], 0, DRAWER_ROW)
        return self._row(aids, *MIDDLE) if self.state.scene.shows_a_menu else []

    def _end(self) -> list[Button]:
        """Far from the way on. Where there is no room for it, the menu still has it."""
        scene = self.state.scene
        crowded = open_drawer(self.state) and (
            scene.at_desk or scene.staged_card or self._is_free_play
        )
        if crowded or has_seal(scene) or scene.surroundings.editing:
            return []
        left, top = BESIDE_THE_DESK if scene.at_desk else self.staging.rest.corner.toTuple()
        return self._row([window.QUIT], left, END_WIDTH, top)

    def _middle(self) -> list[Button]:
        scene, drawer = self.state.scene, open_drawer(self.state)
        tabs = [tab for tab in machine.DRAWERS.values() if shows(tab, self)]
        play = [] if drawer == Drawer.TRAINING else [machine.PLAY]
        if drawer == Drawer.KEYBOARD:  # It fills the middle, so the others stand above the row.
            return [
                *self._row([Sized(tab, TAB_WIDTH) for tab in tabs], *MIDDLE),
                *self._numbers(RESTART[0], NUMBERS[1], DRAWER_ROW),
                *self._row(self._restore, MORE[0], WAY_ON[0] - MORE[0] - GAP, DRAWER_ROW),
                *self._row([ways.TO_DOORS, *play], *WAY_ON, DRAWER_ROW),
                *self._turn_over(),
            ]
        if scene.tour.beat is None and scene.in_chat:
            views = (*tabs, chat.SHOW_ALL, chat.LOOK_INSIDE)
            return self._row([self._fitting(view, 220) for view in views], *MIDDLE)
        if scene.tour.beat is None:
            return [
                *row(self, self._sharing(tabs, TABS[1]), TABS[0], CONSOLE_ROW, 0, 6, LARGE),
                *self._numbers(*NUMBERS),
                *self._turn_over(),
            ]
        return self._row(
            [
                Sized(ways.TO_DOORS, DOORS_WIDTH),
                *map(self._fitting, tabs),
                Sized(machine.ASIDE, NUMBERS[1]),
                *self._restore,
                SPARE,
                Sized(ways.ANOTHER_NAME, 340),
                Sized(ways.JUST_PLAY, 340),
                Sized(game.FRIEND, 340),
                Sized(game.PLAY_AGAIN, 300),
                Sized(ways.GO_DEEPER, 300),
                Sized(machine.TAGS, 340),
                Sized(machine.CACHE, 260),
                self._fitting(machine.TOGETHER),
                Sized(chat.SHOW_ALL, 380),
                *[Sized(chat.OPEN_CHAT, 300)] * scene.in_chat,
                Sized(lamp_board.SPACE, 380),
                *(Sized(trial, 236) for trial in lamp_board.TRIALS),
                SPARE,
                *(Sized(each, 260) for each in play),
            ],
            *MIDDLE,
        )

    def _fitting(self, action: Action, least: float = 150) -> Sized:
        return Sized(action, max(least, width_for(action.words_for(self.state))))

    def _sharing(self, tabs: list[Action], room: float) -> list[Sized]:
        """Each has the width of its label, and an equal share of what is left."""
        needed = [width_for(tab.words_for(self.state)) for tab in tabs]
        spare = (room - 6 * (len(tabs) - 1) - sum(needed)) / max(1, len(tabs))
        return [Sized(tab, round(own + spare)) for tab, own in zip(tabs, needed, strict=True)]

    def _numbers(self, left: float, width: float, top: float = CONSOLE_ROW) -> list[Button]:
        """At the end of a tour, "Keep playing" takes its place, and in a thicket the cache does."""
        if not shows(ways.PLAY_ON, self):
            has_switch = shows(machine.CACHE, self) and not self.state.scene.staged_card
            return self._row([machine.CACHE if has_switch else machine.ASIDE], left, width, top)
        if self.state.scene.from_above:
            (left, top), width = UNDER_THE_WORDS, WAY_ON[1]
        return self._row([ways.PLAY_ON], left, width, top)

    def _turn_over(self) -> list[Button]:
        """On a beat or a lesson's stop it is in the menu. A card has controls enough."""
        has_room = self._is_free_play and not self.state.scene.staged_card
        ways: list[Item] = [machine.TURN_OVER, chat.OPEN_CHAT] * has_room  # No machine has both.
        if open_drawer(self.state) == Drawer.KEYBOARD:
            return self._row(ways, MORE[0], 210, DRAWER_ROW)
        return self._row(ways, *TURN_OVER)

    @property
    def _restore(self) -> list[Item]:
        """Some screens have their own way to put things back. In free play it is the seal."""
        scene = self.state.scene
        has_its_own = (
            scene.tour.beat is None
            or scene.tour.route == Route.MINUTE
            or scene.at_desk
            or scene.staged_card
            or open_drawer(self.state) == Drawer.HEADS
            or beat_has(scene, Feature.TRIAL)
        )
        return [Sized(machine.RESTORE, 196)] if scene.inputs.is_tampered and not has_its_own else []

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
