import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtTest import QTest

from attn_machine_ui.staging.layout import HEIGHT, WIDTH
from tests.helpers import change


@pytest.mark.parametrize("size", [(1280, 720), (1280, 1024), (2560, 1080), (3840, 2160)])
def test_any_window_holds_the_whole_picture_and_touches_land(visitor, size):
    visitor.window.resize(*size)
    picture = visitor.window.to_widget.mapRect(QRectF(0, 0, WIDTH, HEIGHT)).toRect()
    assert visitor.window.rect().contains(picture)
    assert picture.width() == size[0] or picture.height() == size[1]
    visitor.open("keyboard")
    visitor.touch("key.p")
    assert visitor.scene.inputs.text.endswith("qup")


def test_the_first_frame_after_a_key_has_moved_and_later_ones_glide(visitor):
    visitor.window.ticker.blockSignals(True)  # here the test keeps the time
    left, top = map(round, visitor.on_machine((680, 45)))
    glasses = np.s_[top : top + 105, left : left + 1040]
    before = visitor.pixels()[glasses]
    QTest.keyClicks(visitor.window, "x")
    frames = [visitor.pixels()[glasses]]
    visitor.window.advance(0.05)
    frames.append(visitor.pixels()[glasses])
    visitor.window.advance(1)
    after = visitor.pixels()[glasses]
    still_to_go = [np.abs(frame - after).sum() for frame in (before, *frames)]
    assert still_to_go[0] > still_to_go[1] > still_to_go[2] > 0


def test_motion_runs_by_itself_and_stops_when_nothing_moves(visitor, qtbot):
    QTest.keyClick(visitor.window, "e")
    assert visitor.window.picture.motion.moving
    qtbot.waitUntil(lambda: not visitor.window.picture.motion.moving)
    visitor.click("drawer.keyboard")
    visitor.click("clear")
    qtbot.waitUntil(lambda: not visitor.window.ticker.isActive())


@pytest.mark.parametrize("put_away", ["hide", "showMinimized"])
def test_a_hidden_window_does_no_work(visitor, put_away):
    assert visitor.window.ticker.isActive()
    getattr(visitor.window, put_away)()
    change(visitor.state, text="abc")
    assert not visitor.window.ticker.isActive()
    visitor.window.showNormal()
    assert visitor.window.ticker.isActive()
