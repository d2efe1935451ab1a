from random import Random

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from attn_machine.exhibit.scene import Running, opening_scene
from attn_machine.model.sampling import Sampling
from attn_machine_ui.action_table.machine import DRAWERS
from attn_machine_ui.picture import Picture
from tests.helpers import as_long_as, change
from tests.ui.visitor import as_array


def compose(visitor, preedit="", commit=""):
    event = QInputMethodEvent(preedit, [])
    event.setCommitString(commit)
    QApplication.sendEvent(visitor.window, event)
    visitor.wait()


@pytest.mark.parametrize(
    ("typed", "notice"),
    [
        ("你好", "“你 好” was turned away: the machine reads only the English letters a to z."),
        ("12", "“1 2” was turned away: the machine has no digits."),
        ("😀", "That was turned away: its only marks are space, full stop, comma and apostrophe."),
        ("<>", "“< >” was turned away: its only marks are space, full stop, comma and apostrophe."),
    ],
)
def test_what_cannot_be_read_is_turned_away_visibly(visitor, typed, notice):
    visitor.paste(typed)
    assert visitor.scene.inputs.text == "the queen. the qu"
    assert notice in visitor.reads()
    visitor.type("e")
    assert notice not in visitor.reads()


def test_folding_is_shown(visitor):
    visitor.retype("Don’t，")
    assert visitor.scene.inputs.text == "don't,"
    assert "Changed to fit the machine’s alphabet:  D → d    ’ → '    ， → ," in visitor.reads()


def test_a_trailing_space_changes_the_guess(visitor):
    visitor.retype("the")
    before = visitor.caption()
    visitor.key("Space")
    assert visitor.scene.inputs.text == "the "
    assert visitor.caption() != before


def test_a_pasted_book_leaves_its_last_64_letters(visitor):
    book = "It was the best of times.\r\n" * 40_000
    visitor.paste(book)
    assert visitor.scene.inputs.text == book.lower().replace("\r\n", " ")[-64:]


def test_shortcuts_type_nothing(visitor):
    visitor.key("R", Qt.KeyboardModifier.ControlModifier)
    visitor.key("F5")
    assert visitor.scene == opening_scene(visitor.state.machine)


def test_pinyin_composition_eats_no_letters(visitor):
    visitor.key("Delete")
    for preedit in ("n", "ni", "ni h", "ni ha", "ni h"):
        compose(visitor, preedit)
    assert visitor.scene.inputs.text == "nih"
    compose(visitor, commit="你好")
    assert visitor.scene.inputs.text == "nih"
    assert any("turned away" in line for line in visitor.reads())


def test_letters_that_an_input_method_commits_arrive_once(visitor):
    visitor.key("Delete")
    for preedit, commit in [
        ("c", ""),
        ("ca", ""),
        ("", ""),
        ("", "ca"),
        ("´", ""),
        ("", "é"),
        ("", "，"),
    ]:
        compose(visitor, preedit, commit)
    assert visitor.scene.inputs.text == "cae,"


def test_a_touch_acts_before_it_lifts(visitor):
    visitor.open("keyboard")
    visitor.finger("press", "key.e")
    assert visitor.scene.inputs.text.endswith("que")


def test_a_held_button_repeats(visitor, qtbot):
    visitor.open("keyboard")
    visitor.finger("press", "erase")
    qtbot.waitUntil(lambda: len(visitor.scene.inputs.text) <= 14)


def test_hiding_the_window_ends_a_drag(visitor):
    QTest.mousePress(visitor.window, Qt.MouseButton.LeftButton, pos=visitor.where("drum"))
    visitor.window.hide()
    visitor.window.show()
    QTest.mouseMove(visitor.window, visitor.where(visitor.on_drum(20)))
    assert visitor.scene.inputs.step == 9000
    QTest.mouseRelease(visitor.window, Qt.MouseButton.LeftButton)


@pytest.mark.parametrize(
    ("drawer", "controls"),
    [
        ("keyboard", {"erase", "clear", "space"}),
        ("heads", {"head.L1H1", "head.L2H4", "pull"}),
        ("training", {"slider", "drum.back", "play", "show.chart"}),
        ("writing", {"one_letter", "run_on", "temperature"}),
        ("labels", {"asker.back", "open.1", "show.score", "show.tube"}),
    ],
)
def test_every_control_is_reached_by_tab(visitor, drawer, controls):
    visitor.open(drawer)
    stops = (target for target in visitor.window.picture.targets() if target.focusable)
    wanted = {target.name for target in stops if getattr(target.control, "enabled", True)}
    assert controls | {"ghost", "drum", "guesses", "language", "menu", f"drawer.{drawer}"} <= wanted
    reached, before = set(), visitor.pixels()
    for _ in wanted:
        visitor.key("Tab", wait=False)
        reached.add(visitor.window.keys.focused.name)
    assert reached == wanted
    assert (visitor.pixels() != before).any()


def test_enter_opens_a_drawer_and_works_what_is_in_it(visitor):
    keys = visitor.window.keys
    for name in ("drawer.heads", "pull"):
        for _ in as_long_as(lambda name=name: not keys.focused or keys.focused.name != name):
            visitor.key("Tab", Qt.KeyboardModifier.ShiftModifier, wait=False)
        visitor.key("Return")
    assert visitor.scene.inputs.pulled == {visitor.scene.selection.lifted}


@pytest.mark.parametrize(("press", "opens"), [("click", False), ("touch", True)])
def test_the_drawn_keyboard_opens_by_itself_only_after_a_touch(visitor, press, opens):
    getattr(visitor, press)("show_me")
    assert visitor.says("Type your name")
    assert ("key.b" in visitor.names()) == opens
    visitor.click("drawer.keyboard")
    assert ("key.b" in visitor.names()) != opens


def test_arrows_choose_the_letter_and_the_head(visitor):
    first = visitor.scene.selection.lifted
    visitor.key("Left")
    visitor.key("Down")
    heads = visitor.state.machine.shape.heads
    assert (visitor.state.asker, visitor.scene.selection.lifted) == (
        15,
        heads[heads.index(first) - 1],
    )


def test_every_target_answers_a_touch(visitor):
    opening, tried = opening_scene(visitor.state.machine), {"board"}
    pulled = frozenset({opening.selection.lifted})
    for drawer in (None, *DRAWERS):
        visitor.state.show(opening)
        # A first touch is itself noted in the scene, which would pass for an answer.
        change(visitor.state, step=500, letter=9, pulled=pulled, drawer=drawer, by_touch=True)
        change(visitor.state, sampling=Sampling(0.5))
        visitor.wait()
        before = visitor.scene
        for name in [name for name in visitor.names() if name not in tried]:
            visitor.touch(name)
            assert visitor.scene != before, name
            tried.add(name)
            visitor.state.show(before)
            visitor.wait()
    assert {"drum", "menu", "key.q", "pull", "slider", "run_on", "show.tube"} <= tried


def test_random_input_ends_in_the_picture_that_its_scene_gives_afresh(visitor):
    rng, window = Random(0), visitor.window
    for _ in range(90):
        point, kind = (rng.uniform(0, 1920), rng.uniform(0, 1080)), rng.random()
        if kind < 0.1:
            QTest.keyClick(window, Qt.Key.Key_PageDown)
        elif kind < 0.6:
            visitor.finger("press", point)
            visitor.finger("move", (point[0] + rng.choice([0, 0, -300, 300]), point[1]))
            visitor.finger("release", point)
        elif kind < 0.9:
            QTest.keyClick(
                window,
                rng.choice(
                    [Qt.Key.Key_A, Qt.Key.Key_1, Qt.Key.Key_Delete, Qt.Key.Key_Left, Qt.Key.Key_Up]
                ),
            )
        else:
            QTest.keyClicks(window, "the queen " * rng.randint(1, 7))
        window.advance(rng.uniform(0, 0.2))
        window.repaint()
    change(visitor.state, running=Running.NOTHING)
    visitor.wait()
    window.picture.motion.time = 0
    afresh = as_array(Picture(visitor.state).image(window.pixels))
    assert np.abs(visitor.pixels() - afresh).max() == 0
