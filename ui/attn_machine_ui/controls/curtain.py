"""What hangs in front of everything: the idle countdown, the invitation, the PIN pad, or black."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.changes import room_actions
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.exhibit.tour.books import DOOR_NAMES
from attn_machine_ui.action_table import window
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Surface
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.i18n.words import languages, words_in
from attn_machine_ui.staging.buttons import Button
from attn_machine_ui.staging.enamel import frame
from attn_machine_ui.staging.fittings import tag
from attn_machine_ui.staging.layout import CONSOLE_TOP, HEIGHT, WIDTH
from attn_machine_ui.staging.part import CURTAIN, Layer, Part, Room, Target
from attn_machine_ui.staging.rows import row

EVERYWHERE = QRectF(-4000, -4000, 10000, 10000)
PANEL = QRectF(560, 520, 800, 330)
QUESTION, DOTS, SECONDS, CARRY_ON = (
    PANEL.top() + down for down in (70, 150, 200, 286)
)  # baselines
DIGITS = QRectF(PANEL.left() + 42, PANEL.top() + 180, 714, 72)
CANCEL_WIDTH, PANEL_ROOM = 282, 740
HOOKS = QRectF(48, 24, 1030, 236)  # They stand one under another, beside the glasses.
BANNER = QRectF(0, CONSOLE_TOP, WIDTH, HEIGHT - CONSOLE_TOP)
BANNER_LANGUAGES = 3


class Invitation(NamedTuple):
    """The attract loop speaks each language in these two places."""

    language: str
    hook: QRectF
    banner: QRectF


class Curtains(Part):
    room = Room.ANY

    def layers(self) -> list[Layer]:
        return [Layer(CURTAIN, self._draw, self._depends, self._targets)]

    def _depends(self) -> object:
        return self.state.scene.surroundings, self.staging.rest.has_row, self._hook

    def describe(self) -> dict[str, str]:
        scene = self.state.scene
        counting = scene.surroundings.curtain == Curtain.COUNTDOWN
        return (
            {self.words("curtain.still_there"): str(scene.surroundings.seconds_left)}
            if counting
            else {}
        )

    def _draw(self, surface: Surface) -> None:
        around, words, middle = self.state.scene.surroundings, self.words, PANEL.center().x()
        if around.curtain == Curtain.NONE:
            return
        if around.curtain == Curtain.ATTRACT:
            self._draw_invitation(surface)
            return
        blank = around.curtain == Curtain.BLANK
        surface.fill(EVERYWHERE, colour(theme.BLACK, 255 if blank else 170))
        if blank:
            return
        frame(surface, PANEL)
        counting = around.curtain == Curtain.COUNTDOWN
        question = words("curtain.still_there" if counting else "curtain.pin")
        surface.text(question, middle, QUESTION, Style(46, theme.IVORY), room=PANEL_ROOM)
        if counting:
            surface.text(str(around.seconds_left), middle, SECONDS, Style(130, theme.GILT))
            advice = words("curtain.carry_on")
            surface.text(advice, middle, CARRY_ON, Style(32, theme.IVORY), room=PANEL_ROOM)
            return
        surface.text("• " * around.digits_entered, middle, DOTS, Style(70, theme.GILT))
        for button in self._pad():
            button.draw(surface)

    @property
    def _hook(self) -> str:
        """Name the entry that asks passers-by about what is on show."""
        beat = self.state.beat
        behind_a_door = beat is not None and beat.book == "door"
        return f"hook.{DOOR_NAMES[beat.chapter]}" if beat and behind_a_door else "curtain.hook"

    def _invitations(self) -> list[Invitation]:
        offered = (self.state.venue.languages or languages())[:BANNER_LANGUAGES]
        pitch, width = HOOKS.height() / len(offered), BANNER.width() / len(offered)
        return [
            Invitation(
                language,
                QRectF(HOOKS.left(), HOOKS.top() + pitch * n, HOOKS.width(), pitch),
                QRectF(width * n, BANNER.top(), width, BANNER.height()),
            )
            for n, language in enumerate(offered)
        ]

    def _draw_invitation(self, surface: Surface) -> None:
        for language, hook, banner in self._invitations():
            words, style = words_in(language), Style(72, self.theme.heading)
            if self.staging.rest.has_row:
                y = hook.center().y() + 22
                surface.text(words(self._hook), hook.left(), y, style, LEFT, hook.width())
            plate = banner.adjusted(24, 14, -24, -12)
            tag(surface, plate, theme.ENAMEL)
            x, y, room = plate.center().x(), plate.center().y() + 16, plate.width() - 40
            surface.text(words("curtain.begin"), x, y, Style(48, theme.IVORY), room=room)

    def _pad(self) -> list[Button]:
        cancel_left = DIGITS.center().x() - CANCEL_WIDTH / 2
        return [
            *row(self, window.DIGITS, DIGITS.left(), DIGITS.top(), DIGITS.width()),
            *row(self, [window.CANCEL_PIN], cancel_left, DIGITS.bottom(), CANCEL_WIDTH),
        ]

    def _raise(self) -> None:
        room_actions.raise_curtain(self.state)

    def _accept(self, point: QPointF) -> None:
        """A touch on an invitation chooses its language."""
        for language, hook, banner in self._invitations():
            if hook.contains(point) or banner.contains(point):
                room_actions.set_language(self.state, language)

    def _targets(self) -> list[Target]:
        curtain = self.state.scene.surroundings.curtain
        if curtain == Curtain.PIN:
            return [
                *(button.target() for button in self._pad()),
                Target("curtain", EVERYWHERE, lambda _: None),
            ]
        if curtain == Curtain.NONE:
            return []
        press = self._accept if curtain == Curtain.ATTRACT else lambda _: self._raise()
        return [Target("curtain", EVERYWHERE, press)]
