"""In a lecture, the sign that says whether keys are a clicker's or go into the machine."""

from PySide6.QtCore import QRectF

from attn_machine.exhibit.state import MachineState
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.theme import THEMES
from attn_machine_ui.i18n.words import words_in
from attn_machine_ui.staging.layout import HEIGHT, WIDTH
from attn_machine_ui.staging.staging import has_seal

SIGN = QRectF(30, 2, 500, 30)
BESIDE_THE_GLASSES = 1090
TYPING = "#1f5fa8"


def podium_hint(state: MachineState) -> str:
    scene, words = state.scene, words_in(state.scene.surroundings.language)
    podium = scene.surroundings.podium
    if podium.dialled:
        return words("podium.dialled", number=podium.dialled)
    if podium.typing:
        return words("podium.typing")
    return words("podium.presenting")


def draw_podium_sign(canvas: Canvas, state: MachineState) -> None:
    around, hint = state.scene.surroundings, podium_hint(state)
    if around.podium.typing:
        canvas.shape(None, pen(TYPING, 10)).drawRect(QRectF(0, 0, WIDTH, HEIGHT))
    if around.podium.typing or around.podium.dialled:
        sign = QRectF(SIGN)
        if not (state.scene.at_desk or state.scene.from_above):  # It would hide the stop's number.
            sign.moveRight(BESIDE_THE_GLASSES)
        canvas.shape(colour(TYPING)).drawRoundedRect(sign, 5, 5)
        style = Style(24, theme.WHITE, bold=True)
        canvas.text(hint, sign.center().x(), sign.bottom() - 7, style, room=sign.width() - 16)
    elif not (around.podium.zoom or around.podium.console or state.scene.shows_a_slide):
        style = Style(20, THEMES[around.theme].invitation, italic=True)
        if state.scene.at_desk:  # which fills the top right corner
            canvas.text(hint, 40, 950, style, LEFT, room=470)
        elif not state.scene.from_above:  # The cabinet's glasses stand there.
            canvas.text(hint, BESIDE_THE_GLASSES, 20, style, RIGHT, room=310)
        elif not has_seal(state.scene):
            canvas.text(hint, WIDTH - 30, 54, style, RIGHT, room=310)
