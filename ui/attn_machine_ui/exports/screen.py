"""What a screen says and offers, gathered from the picture as it was really drawn."""

import json
from typing import Any

from PySide6.QtCore import QRectF, QSize

from attn_machine.exhibit.cabinet.travel import last_notch
from attn_machine.exhibit.changes import cabinet_actions
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import lesson_stops
from attn_machine_ui.action_table.action import holds
from attn_machine_ui.action_table.navigation import DOOR_WAYS, NEXT, SHOW_ME, at_the_doors
from attn_machine_ui.drawing.stamps import Written
from attn_machine_ui.exports.pictures import Size, picture_of
from attn_machine_ui.i18n.words import words_in
from attn_machine_ui.picture import Picture
from attn_machine_ui.staging.part import CARDS, Layer
from attn_machine_ui.user_files.stop_starts import entries_naming

SAME_PLACE = 0.06  # of a text's size: an engraved letter is drawn twice, this far apart at most
WAYS_ON = NEXT, SHOW_ME, *DOOR_WAYS.values()
MOST_PRESSES = 4


def as_json(state: MachineState, size: Size) -> bytes:
    picture = picture_of(state)
    screen = screen_of(picture, QSize(*size)) | {"onward": _onward(picture.state)}
    return json.dumps(screen, ensure_ascii=False).encode()


def screen_of(picture: Picture, size: QSize) -> dict[str, Any]:
    """Sizes are in pixels, and a box is its left, top, width and height."""
    picture.refresh(size)
    heading = picture.heading
    to_pixels, mark = picture.view(size).transform, heading.mark
    words = words_in(picture.state.scene.surroundings.language)
    return {
        "view": _view(picture),
        "instruction": heading.script.instruction,
        "prose": heading.script.prose,
        "marked": mark and {"name": mark.name, "box": _box(to_pixels.mapRect(mark.box))},
        "texts": [
            {"text": text, "size": round(pixels, 1), "box": _box(box)}
            for text, pixels, box in once_each(_in_sight(picture, size))
        ],
        "controls": [
            {
                "name": target.name,
                "label": words(f"sign.{target.sign}") if target.sign else target.label,
                "group": target.group,
                "box": _box(to_pixels.mapRect(target.box)),
            }
            for target in picture.targets()
            if target.group
        ],
    }


def _in_sight(picture: Picture, size: QSize) -> list[Written]:
    """All that is written, but for what a card hides of the cabinet."""
    assert picture.compositor is not None
    written = picture.compositor.composition.written
    if picture.state.scene.staged_card is None:
        return written()
    card = picture.view(size).transform.mapRect(picture.staging.rest.card)
    behind = written(lambda layer: isinstance(layer, Layer) and layer.depth > CARDS + 1)
    hidden = [line for line in behind if card.intersects(line.box)]
    return [line for line in written() if line not in hidden]


def _view(picture: Picture) -> str:
    return "doors" if at_the_doors(picture.state) else picture.staging.rest.mode.name.lower()


def _onward(state: MachineState) -> list[str] | None:
    """Press the cream button on a copy, and return the flags of the screen that it leads to.

    Flags cannot name a screen on which a motion has gone on, a bet is uncovered or a name planted,
    so those steps are passed over.
    """
    state, start = state.snapshot(), _flags(state)
    for _ in range(MOST_PRESSES):
        cabinet_actions.travel_to(
            state, last_notch(state.scene.selection.focus, state.asker, state.machine.shape)
        )
        way = next(
            (way for way in WAYS_ON if holds(way.shows, state) and holds(way.way_on, state)), None
        )
        if way is None or not holds(way.enabled, state):
            return None
        way.perform(state, lambda *_: None)
        if (flags := _flags(state)) != start:
            return flags
    return None


def _flags(state: MachineState) -> list[str] | None:
    if lesson_stops.in_lesson(state):
        stop = (state.scene.surroundings.podium.stop or 0) + 1
        return ["--lesson", str(state.venue.lesson_file), "--stop", str(stop)]
    entries = entries_naming(state.beat) if state.beat else {}
    return [word for key, number in entries.items() for word in (f"--{key}", str(number))] or None


def once_each(written: list[Written]) -> list[Written]:
    kept: list[Written] = []
    for line in written:
        near = max(2, SAME_PLACE * line.size)
        if (
            kept
            and kept[-1].text == line.text
            and (kept[-1].box.center() - line.box.center()).manhattanLength() < near
        ):
            kept.pop()
        kept.append(line)
    return kept


def _box(box: QRectF) -> list[float]:
    return [round(side, 1) for side in (box.x(), box.y(), box.width(), box.height())]
