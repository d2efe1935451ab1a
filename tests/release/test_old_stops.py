"""Stops of release 0.1.0 show what they showed. Each point here was read off its pictures."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF

from attn_machine.exhibit import cards
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.text.alphabet import QUEEN_EXAMPLE
from attn_machine_ui.picture import Picture
from attn_machine_ui.user_files.lessons import read_lesson
from tests.helpers import keep_stop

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
        route.go_to_stop(state, 0)
        return state

    return play


@pytest.fixture
def zoomed(play, qapp):
    def zoomed(stop, point, venue):
        state = play(f"{stop}; zoom = {list(point)}", venue=venue)
        return Picture(state), QPointF(*state.scene.surroundings.podium.zoom)

    return zoomed


@in_every_venue
@pytest.mark.parametrize(
    ("stop", "point", "on_machine", "aside", "focus"),
    [
        ("", (1090, 440), (1090, 440), False, Focus.WHOLE),
        ("", (1320, 830), (1320, 830), False, Focus.WHOLE),
        ("card = 'score'", (900, 500), (900, 500), True, Focus.WHOLE),
        ("chapter = 2", (1200, 200), (896, 565), True, Focus.WHOLE),
        ("chapter = 3", (1200, 500), (1136, 516), False, Focus.WHOLE),
        ("chapter = 3; beat = 2", (1640, 470), (1317, 623), False, Focus.PLATE),
        ("chapter = 3; beat = 2", (1200, 60), (951, 281), False, Focus.WHOLE),
        ("chapter = 3; beat = 3", (1200, 330), (951, 614), True, Focus.PLATE),
        ("chapter = 6; beat = 2", (1000, 280), (832, 551), True, Focus.MLP),
        ("chapter = 6; beat = 3", (1000, 250), (1048, 95), False, Focus.GUESSES),
        ("chapter = 8", (1150, 150), (1077, 104), False, Focus.WHOLE),
        ("chapter = 9", (1000, 350), (210, 652), False, Focus.DRUM),
        ("chapter = 10", (1100, 60), (741, 66), True, Focus.WHOLE),
        ("experiment = 1", (1300, 270), (1105, 448), True, Focus.WHOLE),
    ],
)
def test_a_part_of_the_machine_is_in_sight(zoomed, venue, stop, point, on_machine, aside, focus):
    picture, now = zoomed(stop, point, venue)
    selection, sight = picture.state.scene.selection, picture.camera.in_sight
    assert now.toTuple() == pytest.approx(picture.camera.transform.map(*on_machine), abs=2)
    assert (selection.aside, selection.focus) == (aside, focus)
    assert not picture.staging.cover.target
    assert sight is None or sight.contains(now)


@in_every_venue
@pytest.mark.parametrize(
    ("stop", "point", "kind", "share"),
    [
        ("card = 'score'", (1480, 670), cards.Score, (0.923, 0.578)),
        ("card = 'score'; lift = 'L1H2'", (1115, 374), cards.Score, (0.5, 0.5)),
        ("card = 'tube'; item = 4", (985, 651), cards.Tube, (0.5, 0.5)),
        ("card = 'map'", (1085, 674), cards.Map, (0.5, 0.5)),
        ("chapter = 2", (1700, 760), cards.Input, (0.906, 0.541)),
        ("chapter = 2", (1900, 750), cards.Input, (1, 0.5)),
        ("chapter = 6; beat = 2", (1225, 707), cards.Addition, (0.5, 0.5)),
        ("chapter = 9; beat = 2", (1225, 750), cards.Chart, (0.5, 0.5)),
        ("chapter = 11; temperature = 1.5", (1590, 770), cards.Writing, (0.812, 0.582)),
        ("chapter = 3; deeper = true", (1225, 707), cards.Deeper, (0.5, 0.5)),
    ],
)
def test_a_place_on_a_card_stays_that_place(zoomed, venue, stop, point, kind, share):
    picture, now = zoomed(stop, point, venue)
    card = picture.staging.rest.card
    within = now - card.topLeft()
    assert type(picture.state.scene.staged_card) is kind
    assert (within.x() / card.width(), within.y() / card.height()) == pytest.approx(share, abs=0.01)


@in_every_venue
@pytest.mark.parametrize(
    ("stop", "point", "slot"),
    [
        ("card = 'score'", (950, 825), 10),
        ("chapter = 1", (1317, 763), 16),
        ("chapter = 2", (1071, 512), 7),
        ("chapter = 3; beat = 2", (810, 713), 4),
        ("chapter = 11; beat = 3", (1310, 477), 19),
    ],
)
def test_a_brass_letter_is_followed_into_the_row(zoomed, venue, stop, point, slot):
    picture, now = zoomed(stop, point, venue)
    assert picture.staging.rest.has_row
    assert picture.row.box(slot).contains(now)


@in_every_venue
def test_a_place_on_the_desk_stays_that_place(zoomed, venue):
    picture, now = zoomed("desk = 2", (900, 230), venue)
    assert now.toTuple() == picture.camera.transform.map(900, 230)


@in_every_venue
@pytest.mark.parametrize(
    ("stop", "point", "figure"),
    [
        ("desk = 2", (1310, 540), "scores.2.0"),
        ("desk = 2", (706, 460), "inputs.0.0"),
        ("desk = 3; beat = 3", (1550, 665), "weights.5.0"),
        ("desk = 4", (1310, 540), "scores.2.0"),
    ],
)
def test_a_figure_on_the_paper_is_followed_to_its_column(zoomed, venue, stop, point, figure):
    picture, now = zoomed(stop, point, venue)
    assert picture.target_at(now).name == figure


@pytest.mark.parametrize(
    ("stop", "beside"), [("", True), ("desk = 2", True), ("chapter = 4", False)]
)
def test_the_narration_is_followed_to_the_heading(zoomed, stop, beside):
    _, now = zoomed(stop, (250, 300), VenueKind.LECTURE)
    assert now.y() <= 270
    assert now.x() <= 480 if beside else now.x() == 960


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
    ],
)
def test_an_old_stop_that_is_kept_again_in_its_file_is_not_moved_twice(play, path, stop):
    state = play(stop)
    old, state.venue = state.scene, replace(state.venue, lesson=keep_stop(path, state))
    route.go_to_stop(state, 1)
    new = state.scene
    assert path.read_text().count("zoom") == stop.count("zoom")
    assert (new.inputs, new.selection, new.writing) == (old.inputs, old.selection, old.writing)
    assert new.surroundings.podium.zoom == old.surroundings.podium.zoom


def test_a_zoom_is_moved_with_no_application(play, path):
    play("chapter = 9; beat = 2; zoom = [1000, 760]")
    program = (
        "import json, pathlib, sys\n"
        "from attn_machine.store.machine_file import load_machine\n"
        "from attn_machine_ui.user_files.lessons import read_lesson\n"
        "assert 'PySide6' not in sys.modules\n"
        "(stop,) = read_lesson(pathlib.Path(sys.argv[1]), load_machine())\n"
        "assert sys.modules['PySide6.QtCore'].QCoreApplication.instance() is None\n"
        "print(json.dumps(stop.scene.surroundings.podium.zoom))"
    )
    env = os.environ | {"QT_QPA_PLATFORM": "none"}
    out = subprocess.check_output([sys.executable, "-c", program, path], env=env)
    assert json.loads(out) != [1000, 760]


@pytest.mark.parametrize("stop", ["chapter = 11", "card = 'writing'", "chapter = 11; beat = 2"])
def test_a_temperature_still_shapes_the_glasses(play, stop):
    assert play(f"{stop}; temperature = 1.5").chances.max() < play(stop).chances.max()


@pytest.mark.parametrize(
    ("stop", "card", "focus"),
    [
        ("card = 'writing'", cards.Writing(), Focus.WHOLE),
        ("chapter = 11; card = 'none'", None, Focus.WHOLE),
        ("chapter = 5; card = 'none'", None, Focus.PLATE),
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
