"""The first minute on a real kiosk, by touches that come through X11 or Wayland.

A twin of the kiosk in this process is worked with one tidy finger. It says where things are, and
the real screen must come to look like it.
"""

import csv
from contextlib import ExitStack

import numpy as np
import pytest
from PIL import Image

from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.unattended.attendant import Rules
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine_ui.user_files.settings import Settings
from attn_machine_ui.window.venues.kiosk import KioskWindow
from tests.platforms import displays
from tests.platforms.displays import COMMAND, HEIGHT, WIDTH, kiosk_log, screenshot
from tests.ui.visitor import Visitor, as_array
from tests.ui.x11 import eventually, running

PIN = "2468"
ON_THE_WALL, ON_THE_BOARD = (150, 420), (1480, 930)
BENCH, WRITTEN_BY_CHANCE = np.s_[910:960, 200:1700], np.s_[700:990]


class Kiosk:
    def __init__(self, process, display, glass, twin, folder):
        self.process, self.glass, self.twin = process, glass, twin
        self._display, self._folder = display, folder

    def where(self, place):
        return self.twin.where(place).toTuple()

    def pixels(self):
        return screenshot(self._display)

    def tap(self, name):
        self.glass.tap(self.where(name))
        self.twin.touch(name)

    def drag(self, name, *path):
        self.glass.press(self.where(name))
        self.twin.finger("press", name)
        for point in path:
            self.glass.move(point)
            self.twin.finger("move", point)
        self.glass.release(path[-1])
        self.twin.finger("release", path[-1])

    def shows(self, words, text=None, but_for=slice(0)):
        """The twin says this, and the real screen is the twin's, but for the moving beads."""
        twin, picture = self.twin, self.twin.window.picture
        twin.let_run()
        assert twin.says(words)
        assert text in (None, twin.scene.inputs.text)
        wanted, still = as_array(picture.frame), np.ones((HEIGHT, WIDTH), bool)
        still[but_for] = False
        for *_, region in picture.flows:
            left, top, right, bottom = region.boundingRect().getCoords()
            still[max(0, top) : bottom + 1, max(0, left) : right + 1] = False

        def alike():
            differs = np.abs(self.pixels() - wanted).max(axis=2) > 40
            return (differs & still).sum() < 20

        try:
            eventually(alike, f"the screen showed {words!r}: see {self._folder}")
        except pytest.fail.Exception:
            picture.frame.save(str(self._folder / "wanted.png"))
            Image.fromarray(np.uint8(self.pixels())).save(self._folder / "screen.png")
            raise


@pytest.fixture(params=["x11", "wayland"])
def kiosk(request, qtbot, machine, tmp_path):
    venue = Venue(VenueKind.KIOSK, models=(), word_filter=Settings().word_filter())
    state = MachineState(machine, venue=venue)
    route.start_over(state)
    window = KioskWindow(state, Rules(pin=PIN), lambda _: None)
    window.rounds.stop()
    qtbot.addWidget(window, before_close_func=KioskWindow.let_staff_out)
    window.resize(WIDTH, HEIGHT)
    window.show()

    settings, display = tmp_path / "kiosk.toml", displays.unused_display()
    settings.write_text(f'pin = "{PIN}"\ngpt2 = false')
    with ExitStack() as stack:
        glass = stack.enter_context(displays.touch_screen(display))
        environment = displays.on_x11(display)
        if request.param == "wayland":
            environment = stack.enter_context(displays.sway_in(display)).environment
        command = *COMMAND, "--kiosk", "--config", settings
        process = stack.enter_context(running(*command, env=environment))
        yield Kiosk(process, display, glass, Visitor(window), tmp_path)


def test_two_children_go_through_the_first_minute_while_a_hand_rests(kiosk, tmp_path):
    glass, twin = kiosk.glass, kiosk.twin
    kiosk.shows("Type your name", "hi ")
    glass.press(ON_THE_WALL, finger=8)
    glass.press(ON_THE_BOARD, finger=9)

    # Each key goes down before the last has come up.
    o, m, a, r = (kiosk.where(f"key.{letter}") for letter in "omar")
    glass.press(o, finger=1)
    glass.press(m, finger=2)
    glass.release(o, finger=1)
    glass.press(a, finger=1)
    glass.release(m, finger=2)
    glass.press(r, finger=2)
    glass.release(a, finger=1)
    glass.release(r, finger=2)
    for letter in "omar":
        twin.touch(f"key.{letter}")
    kiosk.shows("Type your name", "hi omar")

    # Two fingers that strike one button together press it once.
    x, y = kiosk.where("next")
    glass.press((x - 40, y), finger=1, pause=0)
    glass.press((x + 40, y), finger=2)
    glass.release((x - 40, y), finger=1)
    glass.release((x + 40, y), finger=2)
    twin.touch("next")
    kiosk.shows("It finished your name", "hi omar, bye omar")

    kiosk.tap("next")
    kiosk.shows("Drag the gold thread")
    guess, (x, y) = twin.state.trace.probs[-1].argmax(), kiosk.where("handle")
    kiosk.drag("handle", (x - 60, y), (x - 130, y), (x - 200, y))
    assert twin.state.trace.probs[-1].argmax() != guess
    kiosk.shows(twin.screen_read()["instruction"])

    kiosk.tap("next")
    kiosk.shows("crank")
    before = kiosk.pixels()[BENCH]
    kiosk.tap("crank")
    eventually(lambda: (kiosk.pixels()[BENCH] != before).any(), "the bench printed a new word")

    kiosk.tap("next")
    kiosk.shows("Choose a door", but_for=WRITTEN_BY_CHANCE)
    kiosk.tap("door.inside")
    kiosk.shows(twin.screen_read()["instruction"].split()[0])

    glass.press((30, 30))
    twin.window.attendant.ask_for_pin()
    kiosk.shows("Staff PIN")
    glass.release((30, 30))
    for digit in PIN:
        glass.tap(kiosk.where(f"pin.{digit}"))
    assert kiosk.process.wait(60) == 0
    assert (kiosk_log().count("started the exhibit"), "ended by staff" in kiosk_log()) == (1, True)
    with next((tmp_path / "state/attn-machine/log").glob("visits-*.csv")).open() as file:
        (day,) = csv.DictReader(file)
    counted = {name: int(times) for name, times in day.items() if name != "date" and int(times)}
    minute = [f"minute_{n}" for n in (1, 2, 3, 4)]
    assert counted == dict.fromkeys(["visits", *minute, "door_1"], 1)
