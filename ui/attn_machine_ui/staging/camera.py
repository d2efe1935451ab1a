"""The camera: the whole machine, or one part of it in the room between the words and the type."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from attn_machine.exhibit import cards
from attn_machine.exhibit.scene import Focus, Scene
from attn_machine.exhibit.state import MachineState
from attn_machine_ui.drawing.motion import Motion
from attn_machine_ui.drawing.view import View
from attn_machine_ui.staging.layout import BAY, DRAWER_TOP, HEIGHT, LAYER_LENGTH, WIDTH
from attn_machine_ui.staging.staging import SLIDE, Mode, Staging

ZOOM_STEP = 0.05  # few different zooms, so that their stamps can be used again
CLOSEST = 2.0
TRAVEL = 0.8  # seconds
GATHERING_SPEED = 0.12  # the share of a journey in which it starts, and that in which it stops
_FRAMES = {Focus.GUESSES: QRectF(610, 8, 1190, 232), Focus.DRUM: QRectF(24, 516, 350, 376)}
_MARGIN = 16  # between those and the edge of the window through which they are seen
_EVERYTHING = QRectF(-200, -200, WIDTH + 400, HEIGHT + 400)
# Where the lifted plate stands, for each layer.
_PLATES = QRectF(400, 470, 1140, 236), QRectF(480, 302, 1140, 236)
_FIRST_MLP = QRectF(430, 478, 1210, 130)
_TO_SECOND_MLP = LAYER_LENGTH + BAY // 2


def framed(scene: Scene) -> QRectF:
    """What a close-up shows."""
    focus, lifted = scene.selection.focus, scene.selection.lifted
    if focus == Focus.PLATE and lifted:
        return _PLATES[lifted.layer]
    if focus == Focus.MLP:
        drawn_apart = 0 if lifted is None else -83 if lifted.layer else 83
        if scene.shows(cards.Neuron) and scene.selection.open_mlps == {1}:
            drawn_apart = _TO_SECOND_MLP
        return _FIRST_MLP.translated(0.48 * drawn_apart, -drawn_apart)
    return _FRAMES[focus]


def _corners(area: QRectF) -> tuple[float, float, float, float]:
    return area.left(), area.top(), area.right(), area.bottom()


class Camera:
    def __init__(self, state: MachineState, motion: Motion, staging: Staging) -> None:
        self._state, self._staging = state, staging
        self.glide = motion.stately((1, 0, 0), TRAVEL)  # zoom, then shift across and down
        self._closeness = motion.stately(seconds=TRAVEL)
        self._window = motion.stately(_corners(_EVERYTHING), TRAVEL)

    def follow(self) -> None:
        rest, scene = self._staging.rest, self._state.scene
        unseen = float(self._staging.cover) > 0.99
        if self._staging.cover.target and not unseen:
            return  # the machine fades where it is
        window, aim = _EVERYTHING, (1.0, 0.0, rest.floor - DRAWER_TOP)
        if scene.at_desk:
            aim = 1, 0, 0  # clear of a drawer, which a touch on the desk can open
        elif rest.mode == Mode.CLOSE_UP:
            window = framed(scene).adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
            room = rest.room.adjusted(30, 14, -30, 14)
            fits = min(room.width() / window.width(), room.height() / window.height(), CLOSEST)
            zoom = fits // ZOOM_STEP * ZOOM_STEP
            shift = room.center() - window.center() * zoom
            aim = zoom, shift.x(), shift.y()
        if not self.glide.moving:  # a drawer pushes the machine up at its own pace
            self.glide.seconds = SLIDE if aim[0] == 1 == self.glide.target[0] else TRAVEL
        close = rest.mode == Mode.CLOSE_UP
        targets = (self.glide, aim), (self._closeness, close), (self._window, _corners(window))
        for glide, target in targets:
            (glide.jump if unseen else glide.to)(target)

    @property
    def closeness(self) -> float:
        """1 while all but one part has faded into the wall."""
        return float(self._closeness)

    @property
    def swift(self) -> bool:
        return GATHERING_SPEED < self.glide.progress < 1 - GATHERING_SPEED

    @property
    def window(self) -> QRectF:
        """Where in the picture that part is seen."""
        left, top, right, bottom = self._window.now.tolist()
        return self.transform.mapRect(QRectF(QPointF(left, top), QPointF(right, bottom)))

    @property
    def in_sight(self) -> QRectF | None:
        """The window of a close-up that is at rest."""
        moving = self.closeness < 1 or self._window.moving or self.glide.moving
        return None if moving else self.window

    @property
    def transform(self) -> QTransform:
        """From where things are on the machine to where they are in the picture."""
        return View(*self.glide.now.tolist()).transform

    def seen_in(self, view: View) -> View:
        return view.within(View(*self.glide.now.tolist()))
