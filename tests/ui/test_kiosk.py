"""The kiosk's window. Time is the test's to keep, so nothing here waits."""

from dataclasses import replace
from functools import partial
from itertools import groupby
from random import Random

import pytest
from PySide6.QtCore import QSize, QSizeF, Qt
from PySide6.QtGui import QEventPoint
from PySide6.QtTest import QTest

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import card_actions
from attn_machine.exhibit.scene import Focus, Route
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.beats import BEATS
from attn_machine.exhibit.tour.books import SMALL_BEATS
from attn_machine.exhibit.unattended.attendant import Attendant, Rules
from attn_machine.exhibit.unattended.attract import NAMES
from attn_machine.exhibit.unattended.autoplay import Autoplay
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.model.shape import Head
from attn_machine.text import greeting
from attn_machine.text.word_filter import VEIL
from attn_machine_ui.action_table.machine import DRAWERS
from attn_machine_ui.exports.screen import screen_of
from attn_machine_ui.staging.staging import LOW_REACH
from attn_machine_ui.window.venues.kiosk_screen import KioskScreen
from tests.helpers import MENUS, as_long_as, change
from tests.ui.kiosks import open_in, pass_time
from tests.ui.visitor import Hands

# What has a large control on the console, or on its card, that does the same.
DENSE = (
    "name.",
    "tab.",
    "plate.",
    "tubes.",
    "mlp.",
    "dials",
    "baffle",
    "needles",
    "ghost's tag",
    "guesses",
    "doorway.",
    "thread",
    "row",
)
ALSO_IN_A_DRAWER = "handle.L", "parts.L", "line.", "one_letter", "run_on"
BESIDE_A_TITLE = {"beads.looked", "beads.brought", "tallest"}  # still out of reach, on two cards
DESK_CELLS = (
    "inputs.",
    "w_",
    "keys.",
    "values.",
    "queries.",
    "products.",
    "scores.",
    "scaled.",
    "terms.",
    "total.",
    "weights.",
    "weighted.",
    "context.",
)


@pytest.fixture
def open_kiosk(visit, machine):
    return partial(open_in, visit, machine)


@pytest.fixture
def kiosk(open_kiosk):
    return open_kiosk()


def test_it_opens_on_the_first_minute_and_finishes_a_name_after_one_more_tap(kiosk):
    assert kiosk.window.cursor().shape() == Qt.CursorShape.BlankCursor
    assert kiosk.caption().startswith("Type your name")
    for name in ("key.o", "key.m", "key.a", "key.r", "next"):  # its keyboard is out untouched
        kiosk.touch(name)
    kiosk.let_run()
    assert kiosk.scene.inputs.text == "hi omar, bye omar"
    assert kiosk.caption().startswith("It finished your name")
    for _ in range(3):
        kiosk.touch("next")
        assert "omar" in kiosk.scene.inputs.text
    kiosk.touch("door.inside")
    assert kiosk.scene.tour.beat == "inside"
    assert kiosk.counts == ["visits", *(f"minute_{n}" for n in (1, 2, 3, 4)), "door_1"]


def test_the_short_route_is_walked_to_its_end_and_counted(kiosk):
    kiosk.choose("short_tour")
    for _ in as_long_as(lambda: kiosk.scene.tour.beat):
        kiosk.touch("next")
    assert kiosk.says("The end. Keep playing")
    chapters = sorted({beat.chapter for beat in BEATS if beat.on_short_route})
    assert kiosk.counts == ["visits", "minute_1", *(f"chapter_{n}" for n in chapters)]


def test_the_whole_tour_by_touch_alone(kiosk):
    kiosk.choose("tour")
    for beat in (beat for beat in BEATS if not beat.passed_by):
        assert kiosk.scene.tour.beat == beat.name
        kiosk.touch("next")
    assert kiosk.says("The end. Keep playing")


def test_every_control_is_large_and_within_low_reach(kiosk):
    state, controls = kiosk.state, {}

    def look():
        kiosk.wait()
        controls.update(
            {
                (target.name, *target.box.topLeft().toTuple()): target
                for target in kiosk.window.picture.targets()
            }
        )

    for beat in SMALL_BEATS:
        if route.offers(state.venue, beat):
            route.go_to(state, beat)
            look()
    for lifted in (Head(0, 0), Head(1, 0)):
        for show in (
            card_actions.show_chart,
            card_actions.show_score,
            lambda state: card_actions.magnify(state, cards.Tube()),
        ):
            route.free_play(state)
            change(state, text="the queen. the qu", lifted=lifted)
            show(state)
            look()
    for drawer in DRAWERS:
        route.free_play(state)
        card_actions.toggle_drawer(state, drawer)
        look()
    for kind in (cards.Menu, cards.Chapters, cards.Experiments, cards.Languages, cards.Options):
        card_actions.toggle_overlay(state, kind())
        look()
    kiosk.window.attendant.ask_for_pin()
    look()
    assert len(controls) > 300
    small, high, unknown = set(), set(), set()
    for (name, *_), target in controls.items():
        if target.sign or target.label or name.startswith("key."):
            if name.startswith(DENSE) or name in ("arrows", "ghost", "drum"):
                continue
            if min(target.box.width(), target.box.height()) < 55:
                small.add(name)
            if target.box.bottom() - 55 < LOW_REACH and not name.startswith(ALSO_IN_A_DRAWER):
                high.add(name)
        else:
            surfaces = (
                "card",
                "panel",
                "board",
                "curtain",
                "type",
                "diagram",
                "desk plate",
                "desk words",
                "handles",
                "slots",
                "tubes",
                "keys",
            )
            if not name.startswith((*DENSE, *DESK_CELLS, "wall.")) and not name.endswith(surfaces):
                unknown.add(name)
    assert (small, unknown) == (set(), set())
    assert high <= BESIDE_A_TITLE


def test_a_countdown_can_be_cancelled_by_a_touch_that_does_nothing_else(kiosk):
    kiosk.touch("key.e")
    before = kiosk.scene
    pass_time(kiosk, 29)
    assert kiosk.scene == before
    pass_time(kiosk, 4)
    assert {"Are you still there?", "7"} <= set(kiosk.reads())
    kiosk.touch("key.x")
    assert kiosk.scene == before
    pass_time(kiosk, 29)
    assert kiosk.scene.surroundings.curtain == Curtain.NONE


def test_idle_resets_everything_even_in_the_middle_of_a_drag(kiosk):
    home = kiosk.scene
    for name in ("key.b", "key.o", "key.b", "language"):
        kiosk.touch(name)
    kiosk.choose("options", "options.projector", "options.still", "menu")
    kiosk.choose("free_play")
    kiosk.open("heads")
    kiosk.touch("pull")
    far, near, nearest = map(kiosk.on_drum, (320, 200, 60))
    kiosk.finger("press", far)
    kiosk.finger("move", near)
    assert kiosk.scene.inputs.step < 9000
    assert kiosk.scene.inputs.pulled
    pass_time(kiosk, 40)
    kiosk.finger("move", nearest)
    assert kiosk.scene.surroundings == replace(home.surroundings, curtain=Curtain.ATTRACT)
    assert (kiosk.scene.inputs, kiosk.scene.tour.word) == (home.inputs, "")
    kiosk.finger("release", nearest)
    kiosk.touch(nearest)
    assert kiosk.scene == home
    assert kiosk.counts.count("visits") == 2


@pytest.mark.parametrize("which", ["machine", "twin", "one_layer"])
def test_the_attract_loop_works_the_first_minute_for_each_name_and_counts_nothing(request, which):
    state = MachineState(request.getfixturevalue(which), venue=Venue(VenueKind.KIOSK))
    route.start_over(state)
    state.dice.seed(0)
    home, counts, scenes = state.scene, [], []
    attendant, autoplay = Attendant(state, Rules(30, 10), counts.append), Autoplay(state)
    attendant.advance(40)
    state.subscribe(lambda: scenes.append(state.scene))

    def names_finished():
        done = (s.tour.word for s in scenes if s.inputs.text == greeting.whole(s.tour.word))
        return [name for name, _ in groupby(done)]

    for _ in as_long_as(lambda: len(names_finished()) <= len(NAMES), most=300):
        for _ in range(10):
            attendant.advance(0.5)
            autoplay.advance(0.5)
    assert names_finished() == [*NAMES, NAMES[0]]
    for name in NAMES:
        own = [scene for scene in scenes if scene.tour.word == name]
        assert len({scene.inputs.aims for scene in own if scene.inputs.aims}) > 1
    assert {scene.selection.focus for scene in scenes} >= {Focus.THREAD, Focus.ROUTE, Focus.PULLING}
    assert {scene.surroundings.curtain for scene in scenes} == {Curtain.ATTRACT}
    assert counts == []
    attendant.touched()
    assert (state.scene, counts) == (home, ["visits", "minute_1"])


def test_the_attract_loop_invites_and_a_first_letter_wakes_it_and_is_kept(kiosk):
    pass_time(kiosk, 43)
    assert {"Can you fool a tiny AI?", "你能骗过一个小小的 AI 吗？"} <= set(kiosk.reads())
    assert kiosk.scene.tour.word.startswith("ma")
    assert kiosk.counts == []
    kiosk.type("Jo")
    assert (kiosk.scene.surroundings.curtain, kiosk.scene.inputs.text) == (Curtain.NONE, "hi jo")
    assert kiosk.counts == ["visits", "minute_1"]


def test_a_palm_a_hand_and_frantic_tapping_do_no_harm(kiosk, monkeypatch, documents):
    hand = QTest.touchEvent(kiosk.window, kiosk.screen, False)
    for number, key in enumerate("qwer"):
        hand.press(number, kiosk.where(f"key.{key}"), kiosk.window)
    hand.commit()
    for number, key in enumerate("qwer"):
        kiosk.finger("release", f"key.{key}", number)
    with monkeypatch.context() as patch:
        patch.setattr(QEventPoint, "ellipseDiameters", lambda _: QSizeF(240, 160))
        kiosk.touch("key.a")
    assert kiosk.scene.inputs.text == "hi "
    rng, opened = Random(1), set()
    for _ in range(250):
        within_reach = [t for t in kiosk.window.picture.targets() if t.focusable]
        menu = [t for t in within_reach if t.name == "menu" and not kiosk.scene.shows_a_menu]
        target = rng.choice(menu if menu and rng.random() < 0.5 else within_reach)
        for action in ("press", "release"):
            kiosk.finger(action, target.box.center().toTuple())
        opened.add(type(kiosk.scene.top_card))
    assert opened & set(MENUS) == {
        cards.Chapters,
        cards.Experiments,
        cards.Menu,
        cards.Options,
    }
    assert not opened & {cards.Grow, cards.Notebook}
    assert (kiosk.left, documents.exists()) == ([], False)


def test_two_fingers_that_wake_it_together_do_nothing_else(kiosk):
    keys = {1: kiosk.where("key.a").toTuple(), 2: kiosk.where("key.l").toTuple()}
    pass_time(kiosk, 41)
    Hands(kiosk).press(keys)
    assert (kiosk.scene.surroundings.curtain, kiosk.scene.inputs.text) == (Curtain.NONE, "hi ")


@pytest.mark.qt_log_ignore("This plugin does not support")
@pytest.mark.parametrize(
    ("wanted", "is_there"), [(None, True), (1, True), (2, False), ("X", False)]
)
def test_it_is_put_back_on_its_screen_or_else_the_main_one(kiosk, qtbot, wanted, is_there):
    def keep_until_it_is_there():
        screen.keep()
        assert (window.isFullScreen(), window.size()) == (True, window.screen().size())
        qtbot.waitUntil(window.windowHandle().isExposed)
        screen.keep()

    window, log = kiosk.window, []
    screen = KioskScreen(window, wanted, log.append)
    keep_until_it_is_there()
    window.hide()  # Before its first frame is reported, this is only a slow start.
    keep_until_it_is_there()
    screen.note_appearance()
    assert len(log) == 2 - is_there
    assert log[0].startswith("showing on screen 1" if is_there else "there is no screen")
    for upset in (window.hide, window.showMinimized, lambda: window.resize(3000, 2000)) * 2:
        log.clear()
        upset()
        keep_until_it_is_there()
        assert log == ["the window was hidden or moved", "the window is back"]


@pytest.mark.parametrize(
    ("title", "signed"), [("", "The Attention Machine注意力机器"), ("Minds and Machines " * 4,) * 2]
)
def test_an_upright_screen_has_the_name_above_the_machine(open_kiosk, title, signed):
    picture = open_kiosk(title=title).window.picture
    for width, height, said in ((540, 960, signed), (600, 600, signed), (1260, 540, "")):
        top = height - min(height, width * 9 / 16)
        texts = screen_of(picture, QSize(width, height))["texts"]
        above = [line for line in texts if line["box"][1] + line["box"][3] < top]
        assert "".join(line["text"] for line in above).replace(" ", "") == said.replace(" ", "")
        assert all(0 < line["box"][0] < width - line["box"][2] for line in above)


def test_an_offensive_word_is_not_drawn_anywhere(kiosk):
    def is_veiled():
        drawn = [line.text for line in kiosk.lettering()]
        return VEIL in drawn and not any(word in "".join(drawn) for word in ("shit", "sshhiitt"))

    kiosk.type("shit")
    assert is_veiled()
    kiosk.key("Return")
    assert kiosk.scene.tour.naming  # it is not taken as a name
    kiosk.choose("experiments", "experiment.5")
    kiosk.type("shitx")
    assert is_veiled()
    kiosk.touch("next")
    assert "shit" not in kiosk.scene.inputs.text
    kiosk.choose("free_play")
    kiosk.key("Delete")
    kiosk.type("shit shit shi")
    assert "it guesses a hidden letter" in kiosk.caption()
    kiosk.open("labels")
    for name in ("show.score", "show.tube"):
        kiosk.touch(name)
        assert is_veiled()
    kiosk.key("Delete")
    kiosk.type("assume scunthorpe class")
    assert "".join(kiosk.state.shown) == "assume scunthorpe class"


def test_only_what_the_museum_offers_is_on_show(open_kiosk):
    kiosk = open_kiosk(
        title="<b>Minds</b> & Machines",
        languages=("en",),
        chapters=(2, 4),
        rooms=(Route.DESK,),
        models=(),
    )
    pass_time(kiosk, 40)
    assert "<b>Minds</b> & Machines" in kiosk.reads()
    assert not kiosk.says("名字")
    kiosk.key("Shift")
    kiosk.touch("menu")
    assert {"language", "experiments", "desk"} & set(kiosk.names()) == {"desk"}
    kiosk.touch("chapters")
    assert [name for name in kiosk.names() if name.startswith("chapter.")] == [
        "chapter.2",
        "chapter.4",
    ]
    kiosk.touch("route.whole")
    for _ in as_long_as(lambda: kiosk.scene.tour.beat):
        kiosk.touch("next")
    assert kiosk.counts == ["visits", "minute_1", "chapter_2", "chapter_4"]
    route.go_to(kiosk.state, route.BEAT_NAMED["matters"])
    kiosk.wait()
    assert {"door.inside", "door.break", "door.teach"} & set(kiosk.names()) == {"door.inside"}
