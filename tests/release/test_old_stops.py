"""Stored stops show what they showed. Each point here was read off its release's pictures."""

import json
import subprocess
import sys
import tomllib
from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, QRectF, QSize

from attn_machine.exhibit import cards
from attn_machine.exhibit.close_up import Subject
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import lesson_stops, route
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.text.alphabet import QUEEN_EXAMPLE
from attn_machine_ui.cabinet import gauges
from attn_machine_ui.picture import Picture, Room
from attn_machine_ui.staging.layout import DRAWER_TOP
from attn_machine_ui.staging.regions import point_of
from attn_machine_ui.user_files.lessons import read_lesson
from attn_machine_ui.user_files.open_lesson import OpenLesson
from tests.helpers import keep_stop
from tests.release.added_in_0_2 import STORED as STORED_BY_0_2
from tests.release.pins import STORED

PART_FOR = {  # These parts of the cabinet have taken the place of cards.
    "gallery": Focus.JOBS, "circuit": Focus.COPYING, "gauge": Focus.PULLING, "lens": Focus.LENS,
    "cost": Focus.THICKET, "cache": Focus.THICKET, "pair": Focus.TWINS, "carry": Focus.TWINS,
    "aim": Focus.DIALS,
}  # fmt: skip
in_every_venue = pytest.mark.parametrize("venue", VenueKind)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "old.toml"


@pytest.fixture
def play(path, machine):
    def play(*stops, venue=VenueKind.LECTURE):
        """The keys of a stop are parted by semicolons."""
        path.write_text("".join(f"[[stop]]\n{stop.replace('; ', chr(10))}\n" for stop in stops))
        state = MachineState(machine, venue=Venue(venue, lesson=read_lesson(path, machine)))
        lesson_stops.go_to_stop(state, 0)
        return state

    return play


@pytest.fixture
def zoomed(play, qapp):
    def zoomed(stop, point, venue=VenueKind.LECTURE, key="zoom"):
        """Return the picture, and the quarter of it that fills the screen."""
        picture = Picture(play(f"{stop}; {key} = {list(point)}", venue=venue))
        back = picture.view(QSize(1920, 1080)).transform.inverted()[0]
        seen = back.mapRect(QRectF(0, 0, 1920, 1080))
        assert seen.width() == 960
        return picture, seen

    return zoomed


def box_of(picture, name):
    if name == "gauges":
        return QRectF(gauges.X, picture.case.rest.works.center().y(), 0, 0)
    if name == "barrel":
        return picture.case.rest.storeys[1]
    return next(target.box for target in picture.targets() if target.name == name)


@in_every_venue
@pytest.mark.parametrize(
    ("stop", "point", "on_machine"),
    [
        ("", (1090, 440), (1090, 440)),
        ("", (1320, 830), (1320, 830)),
        ("card = 'score'", (900, 500), (900, 500)),
        ("chapter = 2", (1200, 200), (896, 565)),
        ("chapter = 2", (1071, 512), (788, 767)),
        ("chapter = 3", (1200, 500), (1136, 516)),
        ("chapter = 8", (1150, 150), (1077, 104)),
        ("chapter = 10", (1100, 60), (741, 66)),
        ("chapter = 11; beat = 3", (1310, 477), (1110, 821)),
        ("experiment = 1", (1300, 270), (1105, 448)),
    ],
)
def test_a_place_on_the_whole_machine_stays_that_place(zoomed, venue, stop, point, on_machine):
    picture, seen = zoomed(stop, point, venue)
    x, y = on_machine[0], on_machine[1] + picture.staging.rest.floor - DRAWER_TOP
    middle = max(480, min(x, 1440)), max(270, min(y, 810))
    assert picture.room == Room.MACHINE
    assert seen.center().toTuple() == pytest.approx(middle, abs=25)


@in_every_venue
@pytest.mark.parametrize(
    ("stop", "key", "point", "focus", "target"),
    [
        ("chapter = 3; beat = 2", "zoom", (1640, 470), Focus.QUERY, "query"),
        ("chapter = 3; beat = 3", "zoom", (1640, 330), Focus.QUERY, "query"),
        ("chapter = 6; beat = 2", "zoom", (1000, 280), Focus.MLP, "barrel"),
        ("chapter = 9", "zoom", (1000, 350), Focus.DRUM, "drum"),
        ("chapter = 4", "close_up", (900, 600), Focus.DIALS, "dials"),
        ("chapter = 6; beat = 2", "close_up", (960, 530), Focus.MLP, "barrel"),
        ("chapter = 9", "close_up", (960, 450), Focus.DRUM, "drum"),
        ("minute = 2", "close_up", (620, 720), Focus.THREAD, "handle"),
        ("chapter = 11; temperature = 1.5", "zoom", (1590, 770), Focus.FACE, "crank"),
        ("chapter = 10", "close_up", (340, 485), Focus.PULLING, "gauges"),
    ],
)
def test_a_part_is_followed_into_the_cabinet(zoomed, venue, stop, key, point, focus, target):
    picture, seen = zoomed(stop, point, venue, key)
    scene = picture.state.scene
    assert (scene.selection.focus, scene.staged_card) == (focus, None)
    assert seen.contains(box_of(picture, target).center())


@pytest.mark.parametrize(
    ("stop", "key", "point"),
    [
        ("chapter = 6; beat = 3", "zoom", (1000, 250)),
        ("chapter = 1; beat = 2", "close_up", (300, 480)),
        ("minute = 2", "close_up", (580, 400)),
        ("chapter = 8; beat = 3", "close_up", (960, 400)),
    ],
)
def test_the_glasses_are_followed_to_the_top_of_the_cabinet(zoomed, stop, key, point):
    picture, seen = zoomed(stop, point, key=key)
    picture.refresh(QSize(1920, 1080))
    chance = next(
        t
        for t in picture.compositor.composition.written()
        if t.text[-1:] == "%" and len(t.text) < 5 and t.box.top() > 0
    )
    assert picture.state.scene.surroundings.podium.zoom.subject == Subject.GLASSES
    assert QRectF(0, 0, 1920, 1080).contains(chance.box)
    assert seen.top() < 20


@in_every_venue
@pytest.mark.parametrize(
    ("stop", "key", "point", "kind", "share"),
    [
        ("card = 'score'", "zoom", (1480, 670), cards.Score, (0.923, 0.578)),
        ("card = 'score'; lift = 'L1H2'", "zoom", (1115, 374), cards.Score, (0.5, 0.5)),
        ("card = 'tube'; item = 4", "zoom", (985, 651), cards.Tube, (0.5, 0.5)),
        ("card = 'map'", "zoom", (1085, 674), cards.Map, (0.5, 0.5)),
        ("chapter = 2", "zoom", (1700, 760), cards.Input, (0.906, 0.541)),
        ("chapter = 2", "zoom", (1900, 750), cards.Input, (1.077, 0.5)),
        ("chapter = 6; beat = 2", "zoom", (1225, 707), cards.Addition, (0.5, 0.5)),
        ("chapter = 9; beat = 2", "zoom", (1225, 750), cards.Chart, (0.5, 0.5)),
        ("chapter = 3; deeper = true", "zoom", (1225, 707), cards.Deeper, (0.5, 0.5)),
        ("chapter = 3; beat = 3", "close_up", (1640, 485), cards.Score, (0.915, 0.5)),
    ],
)
def test_a_place_on_a_card_stays_that_place(zoomed, venue, stop, key, point, kind, share):
    picture, seen = zoomed(stop, point, venue, key)
    scene, card = picture.state.scene, picture.staging.rest.card
    subject, *place = scene.surroundings.podium.zoom
    assert (type(scene.staged_card), subject) == (kind, Subject.CARD)
    assert place == pytest.approx(share, abs=0.01)
    assert seen.contains(
        card.topLeft() + QPointF(share[0] * card.width(), share[1] * card.height())
    )


@in_every_venue
@pytest.mark.parametrize(
    ("stop", "point", "slot"),
    [
        ("chapter = 4", (1650, 900), 16),
        ("chapter = 4", (460, 900), 1),
        ("chapter = 1", (960, 830), 10),
    ],
)
def test_a_brass_letter_is_followed_into_the_cabinets_row(zoomed, venue, stop, point, slot):
    picture, seen = zoomed(stop, point, venue, "close_up")
    assert seen.contains(picture.case.box(slot))


@in_every_venue
@pytest.mark.parametrize(
    ("stop", "key", "point", "figure"),
    [
        ("desk = 2", "zoom", (1310, 540), "scores.2.0"),
        ("desk = 2", "zoom", (706, 460), "inputs.0.0"),
        ("desk = 3; beat = 3", "zoom", (1550, 665), "weights.5.0"),
        ("desk = 4", "zoom", (1310, 540), "scores.2.0"),
        ("desk = 2", "close_up", (1820, 540), "scores.2.0"),
    ],
)
def test_a_figure_on_the_paper_is_followed_to_its_column(zoomed, venue, stop, key, point, figure):
    picture, _ = zoomed(stop, point, venue, key)
    now = point_of(picture.state.scene.surroundings.podium.zoom, picture.regions())
    assert picture.target_at(QPointF(*now)).name == figure


@pytest.mark.parametrize("stop", ["", "desk = 2", "chapter = 4"])
def test_the_narration_is_followed_to_the_heading(zoomed, stop):
    assert zoomed(stop, (250, 300))[1].topLeft() == QPointF()


@pytest.mark.parametrize(
    "stop",
    [
        "zoom = [900, 500]",
        "chapter = 1; zoom = [1400, 740]",
        "chapter = 8; zoom = [1150, 150]",
        "chapter = 3; beat = 3; zoom = [1200, 60]",
        "chapter = 6; beat = 2; zoom = [1300, 720]",
        "chapter = 11; temperature = 1.5; zoom = [1200, 300]",
        "chapter = 11; card = 'none'",
        "chapter = 5; close_up = [400, 400]",
    ],
)
def test_an_old_stop_that_is_kept_again_in_its_file_is_not_moved_twice(play, path, stop):
    state = play(stop)
    old, state.venue = state.scene, replace(state.venue, lesson=keep_stop(path, state))
    assert path.read_text().count("zoom") == stop.count("zoom")
    for index in (0, 1):
        lesson_stops.go_to_stop(state, index)
        new = state.scene
        assert (new.inputs, new.selection, new.writing) == (old.inputs, old.selection, old.writing)
        was, now = old.surroundings.podium.zoom, new.surroundings.podium.zoom
        assert (now and now.name) == (was and was.name)


def test_a_zoom_is_moved_without_qt(play, path):
    play("chapter = 9; beat = 2; zoom = [1000, 760]")
    program = (
        "import pathlib, sys\n"
        "from attn_machine.store.machine_file import load_machine\n"
        "from attn_machine_ui.user_files.lessons import read_lesson\n"
        "(stop,) = read_lesson(pathlib.Path(sys.argv[1]), load_machine())\n"
        "assert 'PySide6' not in sys.modules\n"
        "print(stop.scene.surroundings.podium.zoom.name)"
    )
    assert subprocess.check_output([sys.executable, "-c", program, path]).split() == [
        b"card",
        b"left",
    ]


def shown_by(scene):
    """Sum up a stop as `views.json` does, which release 0.2.0 wrote for its stored lessons."""
    card, head = scene.staged_card, scene.selection.lifted
    return [scene.inputs.text, card and card.name, scene.from_above, head and head.name]


STORED_LESSONS = [
    *(STORED / f"{name}-minutes.toml" for name in (10, 45)),
    *(STORED_BY_0_2 / f"{name}-minutes.toml" for name in (10, 45, 75)),
]


@pytest.mark.parametrize("lesson", STORED_LESSONS, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_a_stored_stop_has_the_text_card_view_and_head_that_its_notes_speak_of(machine, lesson):
    views = json.loads((STORED_BY_0_2 / "views.json").read_text())
    then = views[lesson.relative_to(STORED.parent).as_posix()]
    stops = [stop for stop in read_lesson(lesson, machine) if not stop.awaits]
    for stop, view in zip(stops, then, strict=True):
        if card := view[1] in PART_FOR and view[1]:
            part = Focus.THREAD if card == "aim" else PART_FOR[card]  # It is that beat's own.
            assert stop.scene.selection.focus == part
            view[1] = None
    assert [shown_by(stop.scene) for stop in stops] == then


def test_the_lens_and_the_twins_keep_what_was_chosen_on_their_cards(play):
    for start in ("card = 'lens'", "experiment = 3"):
        selection = play(f"{start}; item = 3").scene.selection
        assert (selection.focus, selection.notch) == (Focus.LENS, 3)
    for start in ("card = 'carry'", "experiment = 8; beat = 2"):
        scene = play(f"{start}; changed = 6; becomes = 3; item = 3; column = 7").scene
        assert (scene.selection.card, scene.staged_card) == (cards.Crossing(5, 2, 2, 7), None)


def test_a_stop_that_only_names_its_beat_opens_it_on_the_cabinet(play):
    scene = play("chapter = 5; title = 'Values'").scene
    assert (scene.staged_card, scene.selection.focus) == (None, Focus.BEADS)


@pytest.mark.parametrize("edit", ["keep", "reword"])
def test_old_stops_show_the_same_after_their_file_is_raised_to_todays_format(machine, path, edit):
    path.write_text(
        (STORED_BY_0_2 / "45-minutes.toml").read_text("utf-8") + "[[stop]]\nchapter = 5\n", "utf-8"
    )
    before = read_lesson(path, machine)
    state = MachineState(machine, venue=Venue(lesson=before, lesson_file=path))
    lesson = OpenLesson(state)
    lesson_stops.go_to_stop(state, len(before) - 1)
    if edit == "keep":
        state.update(replace(state.scene.selection, notch=3))
        lesson.keep()
    else:
        lesson.reword("notes", "en", "Watch the beads.")
    assert tomllib.loads(path.read_text("utf-8"))["format"] == 3
    after = read_lesson(path, machine)[: len(before)]
    assert [stop.scene for stop in after] == [stop.scene for stop in before]


@pytest.mark.parametrize("stop", ["chapter = 11", "card = 'writing'", "chapter = 11; beat = 2"])
def test_a_temperature_still_shapes_the_glasses(play, stop):
    assert play(f"{stop}; temperature = 1.5").chances.max() < play(stop).chances.max()


@pytest.mark.parametrize(
    ("stop", "card", "focus"),
    [
        ("card = 'writing'", None, Focus.FACE),
        *((f"card = '{name}'", None, focus) for name, focus in PART_FOR.items()),
        ("chapter = 11; card = 'none'", None, Focus.WHOLE),
        ("chapter = 5; card = 'none'", None, Focus.BEADS),
        ("chapter = 6; beat = 2", None, Focus.MLP),
        ("chapter = 6; beat = 2; column = 7", cards.Addition(column=7, mlp=0), Focus.MLP),
        ("chapter = 6; beat = 2; card = 'chart'", cards.Chart(), Focus.MLP),
        ("chapter = 8; mlps = [2]", None, Focus.WHOLE),
    ],
)
def test_what_a_stop_asks_for_has_the_stage(play, stop, card, focus):
    scene = play(stop).scene
    assert (scene.staged_card, scene.selection.focus) == (card, focus)


@pytest.mark.parametrize("key", ["letter = 6", "aim = ['L2H4:17:2']", "zoom = [900, 500]"])
def test_places_in_the_first_chapter_are_counted_in_its_old_text(play, key):
    assert play(f"chapter = 1; beat = 2; {key}").scene.inputs.text == QUEEN_EXAMPLE


@pytest.mark.parametrize("beat", ["chapter = 3; letter = 17", "experiment = 1", "desk = 2"])
def test_a_word_is_passed_over_where_it_was_then(play, beat):
    worded, plain = play(f"{beat}; word = 'al'", "chapter = 4"), play(beat, "chapter = 4")
    for _ in range(2):
        assert worded.scene == plain.scene
        route.step(worded, 1)
        route.step(plain, 1)
