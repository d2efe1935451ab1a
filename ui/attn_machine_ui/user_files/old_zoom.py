"""A stop's `zoom` is a point in the picture of release 0.1.0. This finds what it showed in today's.

The figures here are that release's, and never change. Today's are asked of the stage itself.
"""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from attn_machine.desk.sheet import Page
from attn_machine.exhibit import cards
from attn_machine.exhibit.scene import Focus, Scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.store.machine import Machine
from attn_machine_assets.dimensions import BED_WIDTH, SORT_RISE
from attn_machine_ui.cards.catalogue import size_of
from attn_machine_ui.controls.heading import BESIDE, OVERHEAD
from attn_machine_ui.desk_parts.ledger import so_far
from attn_machine_ui.drawing.motion import Motion, clamp
from attn_machine_ui.i18n.words import words_in
from attn_machine_ui.narration.ledger import ledger
from attn_machine_ui.staging.camera import Camera, framed
from attn_machine_ui.staging.layout import HEIGHT, WIDTH, Bed, place
from attn_machine_ui.staging.row_layout import RowLayout
from attn_machine_ui.staging.staging import Mode, Staging
from attn_machine_ui.toml_files import Table

_PANEL, _CONSOLE, _FREE_PANEL_FOOT = 530, 888, 500
_TYPE = QRectF(place(0, SORT_RISE)[0], 776, BED_WIDTH, 84)  # on the machine
_COLUMNS = QRectF(660, 346, 1228, 384)  # of the working, on the desk
_SHORT = "score", "tube", "chart", "input", "writing", "memory", "word", "grow", "notebook"
_TALL = "map", "gallery", "circuit", "mix"
_FRAMES = {
    "whole": QRectF(20, 0, 1890, 900),
    "bed": QRectF(368, 0, 1590, 900),
    "type": QRectF(345, 700, 1140, 190),
    "guesses": QRectF(610, 0, 1300, 244),
    "drum": QRectF(10, 500, 380, 400),
    "mlp": QRectF(430, 478, 1210, 130),
}
_PLATES = QRectF(400, 470, 1140, 262), QRectF(480, 302, 1140, 262)
_BEATS_ON = {  # every other beat looked at the bed
    "whole": "size jump drills",
    "type": "lookup waves twins",
    "guesses": "glasses read_out",
    "drum": "drum",
    "mlp": "mlp neuron",
    "plate": "query score threads softmax baffle triangle mix stream gallery no_jobs note circuit "
    "rest carry_over",
}
_FOCUS = {beat: focus for focus, beats in _BEATS_ON.items() for beat in beats.split()}


def zoomed_as_before(
    scene: Scene, machine: Machine, point: tuple[float, float], given: Table
) -> Scene:
    """`scene` is what the stop's other keys, which are in `given`, describe."""
    scene, now = _follow(_Today(_as_it_was(scene, given), machine), QPointF(*point))
    zoom = round(clamp(now.x() / WIDTH) * WIDTH), round(clamp(now.y() / HEIGHT) * HEIGHT)
    around = scene.surroundings
    return scene.having(replace(around, podium=replace(around.podium, zoom=zoom)))


def _as_it_was(scene: Scene, given: Table) -> Scene:
    """With no drawer either, which would push the machine up in one venue and not in another."""
    selection = replace(scene.selection, aside=False)
    if scene.tour.beat == "writing" and "card" not in given:
        selection = replace(selection, card=cards.Writing())
    if scene.tour.beat == "gibberish" and "lift" not in given:
        selection = replace(selection, lifted=None)
    return scene if scene.at_desk else scene.having(replace(selection, drawer=None))


class _Today:
    """Where things come to rest in a scene."""

    def __init__(self, scene: Scene, machine: Machine) -> None:
        self.scene, self.state, motion = scene, MachineState(machine, scene), Motion()
        route.warm_up(self.state)
        staging = Staging(self.state, motion, size_of)
        self.bed = Bed(self.state, motion)
        self.camera = Camera(self.state, motion, staging)
        self.row = RowLayout(self.state, motion, staging)
        for each in (self.bed, staging, self.camera, self.row):
            each.follow()
        motion.settle()
        self.rest = staging.rest

    def find(self, on_machine: QPointF) -> QPointF | None:
        """None if that part of the machine is out of sight."""
        if self.rest.has_row and _TYPE.contains(on_machine):
            slot = min((on_machine.x() - _TYPE.left()) / self.bed.pitch, len(self.row.widths))
            return QPointF(self.row.middle(slot - 0.5), self.row.box(0).center().y())
        close = self.rest.mode == Mode.CLOSE_UP and framed(self.state.scene).contains(on_machine)
        in_sight = close or self.rest.mode in (Mode.WHOLE, Mode.DESK)
        return self.camera.transform.map(on_machine) if in_sight else None


def _follow(today: _Today, point: QPointF) -> tuple[Scene, QPointF]:
    scene, old = today.scene, today.state.scene
    card, on_beat = _old_card(old), old.tour.beat is not None
    if point.y() >= _CONSOLE:
        return scene, point
    if point.x() < _PANEL and (on_beat or point.y() < _FREE_PANEL_FOOT):
        words = BESIDE.get(today.rest.mode, OVERHEAD)
        return scene, QPointF(words.center().x(), words.top())
    # On a beat of release 0.1.0, nothing stood beside the card, so a point there meant the card.
    if card.contains(point) or (on_beat and old.top_card and point.y() >= card.top()):
        return scene, _same_place(point, card, today.rest.card)

    if old.at_desk and old.sheet.page == Page.ONE_WORD and _COLUMNS.contains(point):
        point = _same_place(point, _columns_in_use(old), _COLUMNS)
    on_machine = _old_camera(old, card).inverted()[0].map(point)
    aside = replace(scene.selection, overlay=None, aside=scene.selection.card is not None)
    for selection in (aside, replace(aside, focus=Focus.WHOLE)):
        if today.find(on_machine) is None:
            today = _Today(scene.having(selection), today.state.machine)
    return today.scene, today.find(on_machine) or point


def _same_place(point: QPointF, old: QRectF, new: QRectF) -> QPointF:
    across, down = (point.x() - old.left()) / old.width(), (point.y() - old.top()) / old.height()
    return new.topLeft() + QPointF(clamp(across) * new.width(), clamp(down) * new.height())


def _columns_in_use(scene: Scene) -> QRectF:
    """The paper had every column from the first lesson on. Now those in use fill it."""
    table = ledger(scene.sheet, words_in("en"))
    used, every = (sum(c.numbers.shape[1] for c in part) for part in (so_far(table, scene), table))
    return _COLUMNS.adjusted(0, 0, _COLUMNS.width() * (used / every - 1), 0)


def _old_card(scene: Scene) -> QRectF:
    card, lifted = scene.top_card, scene.selection.lifted
    if card is None:
        return QRectF()
    height = 244 if card.name in _SHORT else 420 if card.name in _TALL else 330
    if scene.tour.beat:
        left, top = 640, 872 - height
    elif isinstance(card, cards.Score | cards.Tube | cards.Chart):
        high = lifted is not None and lifted.layer == 0
        if isinstance(card, cards.Tube):
            high = card.stage < (3 if lifted and lifted.layer else 2)
        left, top = (530, 252) if high else (400, 529)
    else:
        left, top = 500, 884 - height
    return QRectF(left, top, 1170, height)


def _old_frame(scene: Scene, focus: str) -> QRectF:
    lifted = scene.selection.lifted
    if focus == "plate":
        return _PLATES[lifted.layer] if lifted else _FRAMES["bed"]
    if focus == "mlp":
        drawn_apart = 0 if lifted is None else -83 if lifted.layer else 83
        if scene.shows(cards.Neuron) and scene.selection.open_mlps == {1}:
            drawn_apart = 251
        return _FRAMES["mlp"].translated(0.48 * drawn_apart, -drawn_apart)
    return _FRAMES["whole" if focus == "bed" and scene.top_card else focus]


def _old_camera(scene: Scene, card: QRectF) -> QTransform:
    """From the machine, or the desk, to the picture."""
    if scene.tour.beat is None or scene.at_desk:
        return QTransform()
    focus = _FOCUS.get(scene.tour.beat, "bed")
    frame = _old_frame(scene, focus)
    room = QRectF(QPointF(_PANEL, 8), QPointF(1916, (card.top() or _CONSOLE) - 8))
    zoom = min(room.width() / frame.width(), room.height() / frame.height(), 2.0) // 0.05 * 0.05
    shift = room.center() - frame.center() * zoom
    if focus == "guesses":
        shift.setY(min(shift.y(), 150))
    elif focus == "type":
        shift.setY(room.bottom() - 30 - frame.bottom() * zoom)
    elif focus == "plate" and card.isEmpty():
        shift.setY(min(shift.y(), room.bottom() - 860 * zoom))
    elif focus == "drum":
        shift.setX(room.left() + 60)
    return QTransform(zoom, 0, 0, zoom, shift.x(), shift.y())
