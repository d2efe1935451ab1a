"""How staff, and nobody else, leave a kiosk."""

import subprocess
import sys
import time
from functools import partial

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QTouchEvent

from attn_machine.exhibit.surroundings import Curtain
from attn_machine_ui.i18n.words import use_curators_words, words_in
from attn_machine_ui.kiosk import reporting
from tests.ui.kiosks import open_in, pass_time
from tests.ui.visitor import Hands

Held = Qt.KeyboardModifier
CHORD = Held.ControlModifier | Held.AltModifier | Held.ShiftModifier
KNOCK_AT_ONCE = """
import os
from attn_machine_ui.commands import cli, kiosk
def knock(window):
    window.staff_left.connect(lambda: os._exit(kiosk.reporting.STAFF_EXIT))
    window.corners.knocked.emit()
    os._exit(0)
kiosk.run_window = knock
cli.main(["--kiosk"])
os._exit(1)
"""


@pytest.fixture
def open_kiosk(visit, machine):
    return partial(open_in, visit, machine)


@pytest.fixture
def kiosk(open_kiosk):
    return open_kiosk()


def test_no_key_leads_out_but_the_staffs_chord(kiosk):
    control, state = Qt.KeyboardModifier.ControlModifier, kiosk.window.windowState()
    for key in ("W", "Q", "S", "C", "K", "V"):
        kiosk.key(key, control)
    for key in ("Escape", "F1", "F11"):
        kiosk.key(key)
    assert not kiosk.window.close()
    assert (kiosk.left, kiosk.scene.top_card, kiosk.window.windowState()) == ([], None, state)
    kiosk.key("Q", CHORD)
    assert kiosk.left


def test_staff_hold_a_corner_and_enter_the_pin(kiosk, qtbot):
    def enter(pin):
        kiosk.finger("press", (30, 30))
        qtbot.waitUntil(lambda: not kiosk.window.corners.hold.isActive())
        kiosk.finger("release", (30, 30))
        for digit in pin if kiosk.scene.surroundings.curtain == Curtain.PIN else "":
            kiosk.touch(f"pin.{digit}")

    kiosk.touch((30, 30))
    assert not kiosk.window.corners.hold.isActive()
    kiosk.window.corners.hold.setInterval(1)
    for pin in ("1111", "2222", "3333", "2468"):  # the pad is locked after three wrong ones
        enter(pin)
    assert not kiosk.left
    pass_time(kiosk, 61)
    enter("2468")
    assert kiosk.left


def test_with_no_pin_staff_hold_the_corners_in_turn_though_a_hand_rests(
    open_kiosk, qtbot, monkeypatch
):
    kiosk, left, right, elsewhere = open_kiosk(pin=""), (30, 30), (1890, 30), (150, 420)
    hands, hold = Hands(kiosk), kiosk.window.corners.hold
    monkeypatch.setattr(QTouchEvent, "timestamp", lambda _: hands.clock)
    hold.setInterval(1)
    hands.press({9: (1480, 930)})
    for place in (left, left, left, right, elsewhere, left, right, left):
        assert (kiosk.left, kiosk.scene.surroundings.curtain) == ([], Curtain.NONE)
        hands.press({1: place})
        qtbot.waitUntil(lambda: not hold.isActive())
        hands.release(1)
    assert kiosk.left


@pytest.mark.parametrize(
    ("running_for", "shown_for", "lets_out"),
    [(0, 119, True), (0, 121, False), (100, 19, True), (100, 21, False), (3600, 0, False)],
)
def test_the_corners_lead_out_only_for_two_minutes_from_the_start_and_the_chord_always(
    open_kiosk, qtbot, running_for, shown_for, lets_out
):
    kiosk = open_kiosk(pin="", running_for=running_for)
    hold = kiosk.window.corners.hold
    hold.setInterval(1)
    kiosk.window.make_round(shown_for)
    kiosk.key("Shift")  # It may have been showing its attract loop.
    with qtbot.waitSignal(kiosk.window.corners.knocked):
        for corner in ((30, 30), (1890, 30), (30, 30)):
            kiosk.finger("press", corner)
            qtbot.waitUntil(lambda: not hold.isActive())
            kiosk.finger("release", corner)
    assert len(kiosk.left) == lets_out
    kiosk.key("Q", CHORD)
    assert len(kiosk.left) == lets_out + 1


@pytest.mark.parametrize(("running_for", "status"), [(-3600, reporting.STAFF_EXIT), (3600, 0)])
def test_the_exhibit_counts_those_minutes_from_its_supervisors_start(
    monkeypatch, running_for, status
):
    """A start that lies in the future leaves time enough for the slowest computer."""
    monkeypatch.setenv(reporting.SUPERVISED, reporting.Start.AGAIN)
    monkeypatch.setenv(reporting.STARTED_AT, str(time.monotonic() - running_for))
    assert subprocess.run([sys.executable, "-c", KNOCK_AT_ONCE]).returncode == status


def test_a_hand_in_the_corner_does_not_put_the_pad_before_a_visitor_at_play(kiosk):
    hands = Hands(kiosk)
    hands.press({1: (30, 30)})
    assert kiosk.window.corners.hold.isActive()
    hands.press({2: "key.a"})
    assert (kiosk.window.corners.hold.isActive(), kiosk.scene.inputs.text) == (False, "hi a")


def test_the_chord_is_known_by_its_keys_places(kiosk, monkeypatch):
    def send(kind, place, key, held=Held.NoModifier, text=""):
        QGuiApplication.sendEvent(kiosk.window, QKeyEvent(kind, key, held, place, 0, 0, text))

    monkeypatch.setattr(sys, "platform", "linux")
    down, up, both = QEvent.Type.KeyPress, QEvent.Type.KeyRelease, CHORD & ~Held.ShiftModifier
    shift, q = (50, Qt.Key.Key_unknown), (24, ord("Й"))  # Alt+Shift has switched to Russian
    send(down, *shift, both)
    send(up, *shift, both)
    send(down, *q, both, "й")
    assert not kiosk.left
    send(down, *shift, both)
    send(down, *q, both, "й")
    assert kiosk.left


def test_on_a_mac_the_chord_is_not_the_log_out_and_keys_are_named_for_command(kiosk, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    use_curators_words(None)
    assert [words_in(language)("keys.undo") for language in ("en", "zh")] == ["Cmd+Z"] * 2
    kiosk.key("Q", CHORD)
    assert not kiosk.left
    kiosk.key("Q", CHORD & ~Held.ControlModifier | Held.MetaModifier)
    assert kiosk.left


@pytest.mark.parametrize(
    ("held", "closes"), [(Held.NoModifier, True), (Held.ControlModifier, False)]
)
def test_it_closes_for_a_shutdown_but_not_for_command_q(kiosk, qapp, monkeypatch, held, closes):
    told = []
    kiosk.window.closed_by_system.connect(lambda: told.append(True))
    monkeypatch.setattr(QGuiApplication, "queryKeyboardModifiers", lambda: held)
    kiosk.window._expect_shutdown()  # only Qt can make the session manager that its signal carries
    assert (kiosk.window.close(), bool(told), kiosk.left) == (closes, closes, [])
