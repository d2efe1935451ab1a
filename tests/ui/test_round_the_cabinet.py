"""The console, the keyboard, a screen reader and several fingers, on the cabinet."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QTouchEvent

from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.travel import TURN
from attn_machine.exhibit.changes import cabinet_actions, room_actions
from attn_machine.exhibit.scene import ONLY_DEEP, Focus
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import SMALL_BEATS
from attn_machine.model.shape import Head
from attn_machine_ui.window.access.news import News
from attn_machine_ui.window.access.touchables import is_unnamed, naming_of
from tests.ui.kiosks import open_in, pass_time
from tests.ui.places import dial_at, shrink
from tests.ui.visitor import Hands

WORDS_AND_GLASSES = QRectF(0, 0, 1920, 270)
PARTS = [focus for focus in Focus if focus not in (Focus.WHOLE, Focus.DESK, Focus.CHAT, *ONLY_DEEP)]


def open_part(visitor, focus):
    """On the example's beat if the part needs a card, and otherwise in free play."""
    if focus in (Focus.LENS, Focus.RECEIPT, Focus.TWINS):
        route.go_to(visitor.state, next(beat for beat in SMALL_BEATS if beat.focus == focus))
    else:
        route.open_up(visitor.state, visitor.state.machine)
        cabinet_actions.open_part(visitor.state, focus)
    visitor.wait()


def tab_stops(visitor):
    keys, names = visitor.window.keys, []
    keys.drop_focus()
    while not names or names[-1] not in names[:-1]:
        visitor.key("Tab", wait=False)
        names.append(keys.focused.name)
    return names[:-1]


def test_every_part_has_its_numbers_and_either_button_puts_them_away(visitor):
    shrink(visitor)
    for focus in PARTS:
        open_part(visitor, focus)
        if focus == Focus.THICKET:  # Its number is on the crank, and the switch takes the room.
            assert {"aside", "cache"} & set(visitor.names()) == {"cache"}
            continue
        for closes in (False, True):
            visitor.touch("aside")
            card = visitor.scene.staged_card
            visitor.touch(f"{card.name} card.close" if closes else "aside")
            assert (visitor.scene.staged_card, visitor.scene.selection.focus) == (None, focus)


def test_a_beats_card_is_always_one_touch_away(visitor):
    shrink(visitor)
    for beat in SMALL_BEATS:
        if beat.card and beat.aside and not beat.covered and beat.focus != Focus.DESK:
            route.go_to(visitor.state, beat)
            assert "aside" in visitor.names(), beat.name
    route.go_to(visitor.state, route.BEAT_NAMED["mix"])
    visitor.touch("aside")
    visitor.key("Escape")
    visitor.touch("aside")
    assert visitor.scene.staged_card == cards.Mix()


def test_turning_over_keeps_the_state_by_button_key_and_menu(visitor):
    visitor.type("e")
    visitor.open("heads")
    visitor.touch("head.L1H2")
    visitor.touch("pull")
    before, place = visitor.scene, visitor.where("turn_over")
    visitor.touch("turn_over")
    assert (visitor.scene.selection.focus, visitor.where("turn_over")) == (Focus.DIALS, place)
    visitor.key("F2")
    assert (visitor.scene.inputs, visitor.scene.selection) == (before.inputs, before.selection)
    route.go_to(visitor.state, route.BEAT_NAMED["mix"])
    visitor.choose("turn_over")
    assert (visitor.scene.from_above, visitor.scene.tour.beat) == (True, "mix")


def test_the_lens_leaves_the_glasses_alone_once_its_part_is_shut(visitor):
    guess = visitor.state.chances
    visitor.touch("tubes.0")
    visitor.touch("turn_over")
    visitor.key("End")
    assert (visitor.state.chances == guess).all()


def test_drawers_bring_out_what_they_work(visitor):
    open_part(visitor, Focus.FACE)
    for drawer, part in (("heads", "handle.L1H1"), ("training", "drum"), ("writing", "crank")):
        visitor.open(drawer)
        assert part in visitor.names()
    visitor.open("labels")
    visitor.touch("open.1")
    assert (visitor.case.reading.focus, visitor.case.reading.layer) == (Focus.MLP, 1)


@pytest.mark.parametrize(("beat", "way_back"), [(None, "seal"), ("threads", "restore")])
def test_a_turned_dial_or_a_pulled_head_can_be_put_back(visitor, beat, way_back):
    open_part(visitor, Focus.DIALS)
    if beat:
        route.go_to(visitor.state, route.BEAT_NAMED[beat])
        visitor.wait()
    whole = visitor.scene.inputs
    for tamper in (
        lambda: visitor.touch(dial_at(visitor, 2)),
        lambda: visitor.state.update(replace(whole, pulled=frozenset({Head(0, 1)}))),
    ):
        assert way_back not in visitor.names()
        tamper()
        assert not visitor.target(way_back).box.intersects(WORDS_AND_GLASSES)
        visitor.touch(way_back)
        assert visitor.scene.inputs == whole


def test_keys_work_every_part_and_a_reader_and_listen_tell_of_it(visitor):
    shrink(visitor)
    picture, worked = visitor.window.picture, set()
    room_actions.reduce_motion(visitor.state, True)
    for focus in PARTS:
        open_part(visitor, focus)
        stops = tab_stops(visitor)
        parts = [t for t in picture.targets() if not t.control and not is_unnamed(t, visitor.state)]
        assert {part.name for part in parts} <= set(stops), focus
        for name in {part.name for part in parts} - worked:
            open_part(visitor, focus)
            target, news = visitor.target(name), News(picture, with_the_machine=False)
            naming, before = naming_of(target, picture), visitor.scene
            assert naming.name
            assert bool(naming.scale) == bool(target.step), name
            news.take()
            visitor.window.keys.focus_on(name)
            is_at_its_start = naming.scale and naming.scale.place == 0
            visitor.key("Right" if is_at_its_start else "Left" if target.step else "Return")
            assert visitor.scene.having(before.last_action) != before, name
            assert news.take().text, name
            if target.step:
                assert naming_of(visitor.target(name), picture)[:2] != naming[:2], name
            worked.add(name)
    assert {"query", "large dial", "crank", "lens", "twins", "towers", "handle.L2H1"} <= worked


def test_tab_follows_a_letter_upwards_and_enter_does_what_a_touch_does(visitor):
    open_part(visitor, Focus.DIALS)
    order = ["row", "ghost", "baffle", "dial", "large dial", "handle.L1H1", "storey.0", "storey.3"]
    assert [name for name in tab_stops(visitor) if name in order] == order
    visitor.window.keys.focus_on("dial")
    for is_turned in (True, False):
        visitor.key("Return")
        assert bool(visitor.scene.inputs.turns) == is_turned
    open_part(visitor, Focus.ROUTE)
    room_actions.reduce_motion(visitor.state, True)
    visitor.window.keys.focus_on("crank")
    visitor.key("Return")
    assert (visitor.scene.selection.notch, visitor.window.autoplay.busy) == (TURN, False)


def test_a_dial_answers_only_the_finger_that_took_hold_last(visitor, monkeypatch):
    open_part(visitor, Focus.DIALS)
    hands, first, second = Hands(visitor), dial_at(visitor, 2), dial_at(visitor, 11)
    monkeypatch.setattr(QTouchEvent, "timestamp", lambda _: hands.clock)
    hands.press({1: first})
    hands.press({2: second})
    held = visitor.scene.inputs
    hands.move(1, (first[0], first[1] - 40))
    assert visitor.scene.inputs == held
    hands.move(2, (second[0], second[1] - 40))
    assert {turn.key for turn in visitor.scene.inputs.turns - held.turns} == {11}


def test_a_kiosk_ignores_a_hand_on_the_dials_and_resets_in_the_middle_of_a_turn(visit, machine):
    kiosk = open_in(visit, machine)
    home = kiosk.scene
    open_part(kiosk, Focus.DIALS)
    hands, (x, y) = Hands(kiosk), dial_at(kiosk, 2)
    hands.press({finger: dial_at(kiosk, 2 + finger) for finger in range(4)})
    hands.release(*range(4))
    assert not kiosk.scene.inputs.turns
    kiosk.finger("press", (x, y))
    assert kiosk.scene.inputs.turns
    pass_time(kiosk, 41)
    kiosk.finger("move", (x, y - 60))
    kiosk.finger("release", (x, y - 60))
    kiosk.touch((900, 500))
    assert (kiosk.scene.inputs, kiosk.scene.selection) == (home.inputs, home.selection)
