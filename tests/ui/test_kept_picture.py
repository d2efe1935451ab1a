"""The window keeps its picture and mends only what changed. It must never show anything stale."""

from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import (
    actions,
    cabinet_actions,
    card_actions,
    room_actions,
    text_actions,
)
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import SMALL_BEATS
from attn_machine.exhibit.tour.minute import MINUTE
from attn_machine.measure.prose import PROSE
from attn_machine.probes.readings import weights_of
from attn_machine_ui.cabinet.base import CabinetPart
from attn_machine_ui.drawing.glass import TubeRow, loudness_of
from attn_machine_ui.picture import Picture
from tests.helpers import as_long_as, change
from tests.machines import resized, with_pieces
from tests.ui.visitor import as_array

KEYS = [
    "Left",
    "Right",
    "Up",
    "Down",
    "Home",
    "End",
    "Backspace",
    "Delete",
    "Escape",
    "PageDown",
    "PageUp",
    "Return",
]
LEAVE_THE_WINDOW = ("grow.", "notebook.", "export.", "worksheet.", "options.keep")


def fresh(visitor):
    picture = Picture(visitor.state.snapshot())
    picture.refresh(visitor.window.pixels)
    return picture


def on_the_display(window):
    """What the window has really painted, for `grab` would paint all of it again."""
    QApplication.processEvents()
    return window.screen().grabWindow(window.winId()).toImage()


def doings(visitor, rng, machines):
    state, window = visitor.state, visitor.window

    def touch(focusable):
        targets = [
            target
            for target in window.picture.targets()
            if target.focusable == focusable and not target.name.startswith(LEAVE_THE_WINDOW)
        ]
        box = rng.choice(targets).box
        point = box.left() + rng.random() * box.width(), box.top() + rng.random() * box.height()
        for action in ("press", "release"):
            visitor.finger(action, point)

    def control():
        touch(focusable=True)

    def part():
        touch(focusable=False)

    def letter():
        QTest.keyClick(window, rng.choice("abcequ 17."))

    def key():
        visitor.key(rng.choice(KEYS), wait=False)

    def passage():
        start = rng.randrange(500)
        text_actions.type_text(state, PROSE[start : start + rng.randrange(50)])

    def beat():
        route.go_to(state, rng.choice(list(SMALL_BEATS)))

    def free_play():
        route.free_play(state)

    def minute():
        route.go_to(state, rng.choice(MINUTE))

    def time():
        for _ in range(6):
            window.autoplay.advance(1.5)

    def machine():
        actions.use_machine(state, rng.choice(machines))

    def size():
        window.resize(*rng.choice([(960, 540), (1100, 700), (1280, 600)]))
        for _ in as_long_as(window._resizing.isActive):
            QTest.qWait(20)

    def theme():
        room_actions.set_theme(state, rng.choice(["gallery", "projector"]))

    def language():
        room_actions.set_language(state, rng.choice(["en", "zh"]))

    def curtain():
        room_actions.hang(state, rng.choice(list(Curtain)), rng.randrange(9), rng.randrange(4))

    return {
        control: 10, part: 7, letter: 5, key: 6, passage: 1, beat: 3, free_play: 1, machine: 2,
        size: 1, theme: 1, language: 1.5, curtain: 0.3, minute: 2, time: 1,
    }  # fmt: skip


@pytest.mark.parametrize("seed", range(3))
def test_after_any_action_the_kept_picture_equals_a_fresh_one(visitor, machine, twin, seed):
    rng, window = Random(seed), visitor.window
    window.ticker.blockSignals(True)  # here the test keeps the time
    machines = machine, twin, resized(machine, d_model=48, d_mlp=64), with_pieces(machine)
    weights, done = doings(visitor, rng, machines), []
    by_name = {doing.__name__: doing for doing in weights}
    script = [by_name[name] for name in ("machine", "theme", "language", "size")]
    script += rng.choices(list(weights), list(weights.values()), k=56)
    rng.shuffle(script)
    for doing in [by_name["size"], *script]:
        doing()
        done.append(doing.__name__)
        for _ in range(rng.randrange(3)):  # frames in motion must leave nothing behind
            QApplication.processEvents()
            window.advance(rng.random() / 4)
        visitor.wait()
        shown, other = on_the_display(window), fresh(visitor)
        assert window.picture.frame == other.frame, done
        other.motion.time = window.picture.motion.time
        if not window.keys.focused:
            assert shown.convertToFormat(QImage.Format.Format_RGB32) == other.image(
                window.pixels
            ), done


def test_the_dials_label_follows_a_change_of_machine(visitor, twin):
    def label():
        return [line for line in visitor.reads() if line.startswith("score dials")]

    visitor.open("labels")
    (before,) = label()
    actions.use_machine(visitor.state, twin)
    (after,) = label()
    assert after != before


def test_a_machine_of_another_width_gets_a_picture_of_its_own(visitor, machine):
    visitor.open("labels")
    card_actions.magnify(visitor.state, cards.Tube())
    actions.use_machine(visitor.state, resized(machine, d_model=16))
    area = visitor.window.picture.staging.rest.card.adjusted(0, 80, 0, 0)
    assert sum("." in figure for figure in visitor.reads(area)) >= 16
    assert np.array_equal(as_array(visitor.window.picture.frame), as_array(fresh(visitor).frame))


@pytest.fixture
def picture(qapp, state):
    picture = Picture(state)
    picture.refresh(QSize(1920, 1080))
    return picture


def redrawn_until_rest(picture):
    """The parts whose layers were drawn, and the share of the picture that each frame composed."""
    owners = {
        layer: type(part).__name__ for part, layers in picture.layers.items() for layer in layers
    }
    layers, shares = set(), []
    for _ in range(60):
        damage = picture.refresh(QSize(1920, 1080))
        layers.update(picture.compositor.redrawn)
        shares.append(sum(rect.width() * rect.height() for rect in damage) / 1920 / 1080)
        picture.advance(1 / 60)
    assert not picture.motion.moving
    return sorted(owners[layer] for layer in layers), shares


def test_a_frame_in_which_nothing_changed_draws_no_part(picture, state):
    state.update()
    assert redrawn_until_rest(picture) == ([], [0] * 60)


def test_a_key_redraws_only_the_layers_that_it_changes(picture, state):
    text_actions.type_text(state, "e")
    parts, shares = redrawn_until_rest(picture)
    assert parts == [
        "BrassType", *["Heading"] * 2, "LiftedPlate", *["Mlps"] * 3, "NamePlates",
        *["Racks"] * 2, "ReadOut", *["Threads"] * 2, *["Tubes"] * 6,
    ]  # fmt: skip
    assert max(shares) < 0.5


def test_a_key_in_the_cabinet_leaves_its_case_and_racks_alone(picture, state):
    change(state, text="the queen")
    cabinet_actions.open_part(state, Focus.DIALS)
    picture.motion.settle()
    picture.refresh(QSize(1920, 1080))
    bodies = {layers[0] for part, layers in picture.layers.items() if isinstance(part, CabinetPart)}
    text_actions.type_text(state, "s")
    for _ in range(30):
        picture.advance(1 / 60)
        picture.refresh(QSize(1920, 1080))
        assert not bodies & set(picture.compositor.redrawn)


def test_a_key_redraws_no_tube_that_stayed_as_it_was(picture, state, monkeypatch):
    def loudness():
        return loudness_of(weights_of(state.trace, state.scene.selection.lifted, state.asker))

    change(state, text="the queen")
    redrawn_until_rest(picture)
    before = loudness()
    drawn, draw = set(), TubeRow.draw

    def noting(row, image, tiles):
        drawn.update(tiles)
        draw(row, image, tiles)

    monkeypatch.setattr(TubeRow, "draw", noting)
    text_actions.type_text(state, "s")
    redrawn_until_rest(picture)
    louder_or_quieter = {slot for slot in range(9) if before[slot] != loudness()[slot]}
    assert drawn == {8, 9} | louder_or_quieter  # with the one that stops asking, and the new one
    assert len(drawn) <= 6


def test_the_stamps_kept_for_later_stay_within_their_budget(picture, state):
    cabinet_actions.open_part(state, Focus.DIALS)
    picture.refresh(QSize(1920, 1080))
    budget, stamps = 2_000_000, picture.compositor.stamps
    stamps._spare = budget - sum(
        each.image.sizeInBytes() + 1000 for each in stamps._recent.values()
    )
    for start in range(0, 400, 25):
        change(state, text=PROSE[start : start + start // 10 + 5])
        picture.motion.settle()
        picture.refresh(QSize(1920, 1080))
    assert budget / 2 < sum(stamp.image.sizeInBytes() for stamp in stamps._recent.values()) < budget
