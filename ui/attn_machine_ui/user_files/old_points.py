"""Earlier releases stored a close-up as a point of their picture. This names what stood there.

The figures here are those releases', and never change.
"""

from dataclasses import replace

from attn_machine.desk.sheet import Page
from attn_machine.exhibit import cards
from attn_machine.exhibit.close_up import CloseUp, Subject
from attn_machine.exhibit.scene import Focus, Scene
from attn_machine_ui.i18n.words import words_in
from attn_machine_ui.narration.ledger import ledger, so_far
from attn_machine_ui.staging.regions import (
    DESK,
    ON_THE_MACHINE,
    WORDS_BESIDE,
    Box,
    Point,
    close_up_at,
)
from attn_machine_ui.user_files.old_cards import REPLACED
from attn_machine_ui.user_files.old_stops import CARD_WAS_ASIDE, VIEW_THEN

_TALL_CARDS = "map", "gallery", "circuit", "mix"
_SHORT_CARDS = "score", "tube", "chart", "input", "writing", "memory", "word", "grow", "notebook"

# Release 0.2.0 wrote `close_up`. Its words stood overhead, and its row of type at the foot.
_OVERHEAD = {Subject.WORDS: Box(0, 0, 1920, 190), Subject.TYPE: Box(80, 800, 1840, 982)}
_REGIONS = {
    "whole": {Subject.WORDS: WORDS_BESIDE}
    | {subject: box.lowered(94) for subject, box in ON_THE_MACHINE.items()},
    "desk": {Subject.WORDS: WORDS_BESIDE, Subject.WORKS: DESK},
    "card": _OVERHEAD | {Subject.CARD: Box(140, 210, 1780, 760)},
    "plate": _OVERHEAD | {Subject.WORKS: Box(40, 300, 1880, 760)},
    "mlp": _OVERHEAD | {Subject.WORKS: Box(40, 300, 1880, 760)},
    "glasses": _OVERHEAD | {Subject.GLASSES: Box(40, 300, 1880, 760)},
    "drum": _OVERHEAD | {Subject.SIDE: Box(650, 210, 1270, 800)},
    "face": {
        Subject.WORDS: Box(0, 0, 1920, 190),
        Subject.TYPE: Box(80, 760, 1840, 982),
        Subject.WORKS: Box(80, 610, 1840, 760),  # The thread arched here.
        Subject.GLASSES: Box(440, 200, 1480, 610),
    },
}
_LAMP_BOARD = {Subject.SIDE: Box(80, 200, 780, 610), Subject.GLASSES: Box(800, 200, 1840, 610)}

# Release 0.1.0 wrote `zoom`. A beat's card stood under one of these frames of the whole machine.
_FRAMES = {
    "whole": Box(20, 0, 1910, 900),
    "bed": Box(368, 0, 1958, 900),
    "type": Box(345, 700, 1485, 890),
    "glasses": Box(610, 0, 1910, 244),
    "drum": Box(10, 500, 390, 900),
    "mlp": Box(430, 478, 1640, 608),
    "plate": Box(440, 386, 1580, 648),  # This is halfway between the two layers' plates.
}
_FRAMED = {
    **{beat: view for beat, view in VIEW_THEN.items() if view != "whole"},
    **dict.fromkeys(("size", "jump", "drills"), "whole"),
    **dict.fromkeys(("lookup", "waves", "twins"), "type"),
    **dict.fromkeys(("note", "circuit"), "plate"),
}
_COLUMNS = Box(660, 346, 1888, 730)  # These are the columns of the working, on the desk.


def with_old_close_up(scene: Scene, point: Point, replaced: str) -> Scene:
    """`replaced` names the card that the stop had, if a part of the cabinet stands in for it."""
    has_card = scene.staged_card or (replaced and scene.tour.beat not in CARD_WAS_ASIDE)
    view = "card" if has_card else VIEW_THEN.get(scene.tour.beat or "", "face")
    view = "whole" if scene.from_above else "desk" if scene.at_desk and view != "card" else view
    regions = {Subject.CONTROLS: Box(0, 982, 1920, 1080)} | _REGIONS[view]
    if view == "face" and scene.selection.lamps:
        regions |= _LAMP_BOARD
    return _looking_at(scene, _in_place_of(replaced, close_up_at(point, regions)))


def with_old_zoom(scene: Scene, point: Point, replaced: str) -> Scene:
    if scene.tour.beat == "writing" and not (scene.from_above or scene.staged_card):
        replaced = replaced or "writing"  # In release 0.1.0 the crank was on a card.
    (x, y), on_beat, card = point, scene.tour.beat is not None, _card_then(scene, replaced)
    if y >= 888:
        return _looking_at(scene, CloseUp(Subject.CONTROLS, x / 1920))
    if x < WORDS_BESIDE.right and (on_beat or y < WORDS_BESIDE.bottom):
        return _looking_at(scene, CloseUp(Subject.WORDS, 0, 0))
    # On a beat nothing stood beside the card, so a point there meant the card.
    if card and (card.distance_to(point) == 0 or (on_beat and y >= card.top)):
        shown = scene if replaced else scene.having(replace(scene.selection, aside=False))
        close_up = CloseUp(Subject.CARD, *card.shares_at(point))
        return _looking_at(shown, _in_place_of(replaced, close_up))
    selection = replace(scene.selection, overlay=None, aside=scene.selection.card is not None)
    if scene.at_desk:
        place = DESK.shares_at(_on_todays_paper(scene, point))
        return _looking_at(scene.having(selection), CloseUp(Subject.WORKS, *place))

    frame = _FRAMED.get(scene.tour.beat or "", "whole" if card else "bed")
    close_up = close_up_at(
        _on_the_machine(point, frame, card) if on_beat else point, ON_THE_MACHINE
    )
    if frame in ("plate", "mlp") and close_up.subject == Subject.WORKS:
        # The cabinet has the same part open, and at its full height.
        return _looking_at(scene.having(selection), CloseUp(Subject.WORKS, (x - 530) / 1386))
    if frame == "drum" or (frame == "glasses" and close_up.subject == Subject.GLASSES):
        subject = Subject.SIDE if frame == "drum" else Subject.GLASSES
        return _looking_at(scene.having(selection), CloseUp(subject))
    return _looking_at(scene.having(replace(selection, focus=Focus.WHOLE)), close_up)


def _looking_at(scene: Scene, close_up: CloseUp) -> Scene:
    around = scene.surroundings
    return scene.having(replace(around, podium=replace(around.podium, zoom=close_up)))


def _in_place_of(replaced: str, close_up: CloseUp) -> CloseUp:
    is_gone = replaced and close_up.subject == Subject.CARD
    return close_up._replace(subject=REPLACED[replaced].subject) if is_gone else close_up


def _card_then(scene: Scene, replaced: str) -> Box | None:
    card = scene.top_card if scene.tour.beat in CARD_WAS_ASIDE else scene.staged_card
    name, lifted = replaced or (card and card.name), scene.selection.lifted
    if not name:
        return None
    height = 244 if name in _SHORT_CARDS else 420 if name in _TALL_CARDS else 330
    if scene.tour.beat:
        left, top = 640, 872 - height
    elif isinstance(card, cards.Score | cards.Tube | cards.Chart):
        high = lifted is not None and lifted.layer == 0
        if isinstance(card, cards.Tube):
            high = card.stage < (3 if lifted and lifted.layer else 2)
        left, top = (530, 252) if high else (400, 529)
    else:
        left, top = 500, 884 - height
    return Box(left, top, left + 1170, top + height)


def _on_the_machine(point: Point, framed: str, card: Box | None) -> Point:
    """The frame was shown as large as fitted beside the words, and over the card."""
    frame, foot = _FRAMES[framed], (card.top if card else 888) - 8
    zoom = min(1386 / (frame.right - frame.left), (foot - 8) / (frame.bottom - frame.top), 2)
    zoom = zoom // 0.05 * 0.05
    (x, y), middle = frame.point_at(0.5, 0.5), (8 + foot) / 2
    if framed == "type":
        y, middle = frame.bottom, foot - 30
    elif framed == "glasses":
        y, middle = frame.top, 150
    return x + (point[0] - 1223) / zoom, y + (point[1] - middle) / zoom


def _on_todays_paper(scene: Scene, point: Point) -> Point:
    """The paper had every column from the first lesson on. Now those in use fill it."""
    if scene.sheet.page != Page.ONE_WORD or _COLUMNS.distance_to(point):
        return point
    table = ledger(scene.sheet, words_in("en"))
    used, every = (sum(c.numbers.shape[1] for c in part) for part in (so_far(table, scene), table))
    across, down = _COLUMNS.shares_at(point)
    return _COLUMNS.point_at(min(across * every / used, 1), down)
