"""The tray at the foot of the page, which holds each step's choices, and the glasses' touches."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.changes import chat_actions
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine.exhibit.chat.talk import Tray
from attn_machine.exhibit.state import MachineState
from attn_machine.probes.readings import Guess
from attn_machine_ui.action_table import chat as choices
from attn_machine_ui.cabinet.base import IN_FRONT
from attn_machine_ui.cabinet.case import stand_top
from attn_machine_ui.cabinet.chat.base import ChatPart
from attn_machine_ui.cabinet.glasses import PITCH, XS
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.staging.buttons import LARGE, Button, draw_fittings, targets_of
from attn_machine_ui.staging.fittings import stamp_figure, tag
from attn_machine_ui.staging.part import Target
from attn_machine_ui.staging.rows import SPARE, Item, Sized, row

GAP, SLIP = 10, 104
ROWS: dict[Tray, list[list[Item]]] = {
    Tray.QUESTIONS: [[*choices.FRAMES], [*choices.SUBJECTS]],
    Tray.LINES: [[SPARE, *(Sized(line, 420) for line in choices.LINES), SPARE]],
    Tray.STORIES: [[*choices.STORIES]],
    Tray.NAME: [[SPARE, Sized(choices.COVER, 420), SPARE]],
    Tray.BRIDGE: [[Sized(choices.ASK_AGAIN, 250), Sized(choices.CARD, 330)]],
    Tray.FREE: [[choices.NEW_CHAT, *choices.TWIN, choices.POOL, choices.AS_LINE, *choices.ONWARD]],
}


class ChatTray(ChatPart):
    depth = IN_FRONT

    def set_up(self) -> None:
        self._buttons: list[Button] = []
        self._years: tuple[str, ...] = ()

    def take_chat(self, chat: ChatReading) -> None:
        area = self.galley.tray.adjusted(20, 18, -20, 0)
        self._buttons = [
            button
            for n, items in enumerate(ROWS.get(chat.tray, []))
            for button in row(
                self, items, area.left(), area.top() + n * (LARGE + 8), area.width(), GAP, LARGE
            )
        ]
        self._years = chat.view.earlier * (chat.tray == Tray.BRIDGE)

    def describe(self) -> dict[str, str]:
        is_shown = self.stands and self._years
        return {self.words("chat.earlier"): ", ".join(self._years)} if is_shown else {}

    def draw(self, surface: Surface) -> None:
        tray = self.galley.tray
        if (self._buttons and not self.printed) or self._years or self.chat.tray == Tray.CURVE:
            surface.fill(tray, colour(theme.WOOD))
            surface.fill(QRectF(tray.left(), tray.top(), tray.width(), 4), colour(theme.BRASS))
        draw_fittings(surface, [] if self.printed else self._buttons, 1)
        for n, year in enumerate(reversed(self._years)):
            slip = QRectF(tray.right() - 12 - (SLIP + 12) * (n + 1), tray.top() + 40, SLIP, 50)
            tag(surface, slip)
            style = Style(38, theme.ENGRAVING, bold=True)
            stamp_figure(surface, year, slip.center().x(), slip.bottom() - 13, style)
        if self._years:
            style, x = Style(24, theme.GILT), tray.right() - 22
            stamp_figure(surface, self.words("chat.earlier"), x, tray.top() + 32, style, 1)

    def targets(self) -> list[Target]:
        foot, chat = stand_top(self.layout.rest) + 64, self.chat
        glasses = (
            Target(
                "other_glass" if guess == chat.other_guess else f"glass.{rank + 1}",
                QRectF(x - PITCH / 2, 0, PITCH, foot),
                partial(_choose, self.state, guess),
                focusable=True,
                label=f"{self.words.symbol(guess.symbol)} {percent(guess.chance)}",
                spot=QPointF(x, foot - 180),
            )
            for rank, (x, guess) in enumerate(zip(XS, chat.guesses, strict=False))
        )
        return [*targets_of(self._buttons), *glasses]


def _choose(state: MachineState, guess: Guess, _: QPointF) -> None:
    chat_actions.choose_glass(state, guess)
