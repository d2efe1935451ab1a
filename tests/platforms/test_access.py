"""The real program with a real accessibility bus, screen reader, speech service and sound server.

Each test has its own of all of these. The sound card is a null sink, which can be recorded.
"""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
import pytest

from attn_machine_ui.i18n.words import words_in
from tests.ui.x11 import eventually, x_server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs AT-SPI")
CLIENT = "/usr/bin/python3", Path(__file__).with_name("atspi_client.py")
RATE = 16000  # samples a second
AUDIBLE = 500  # of 32,768
FIRST_WORDS = "Type your name. This machine guesses the next letter."
# Its log, written line by line, and without the details of each event, which slow it greatly.
ORCA_LOGS = """
import re
from orca import debug
debug.debugFile = open({path!r}, "w", buffering=1)
debug.debugLevel, debug.eventDebugFilter = debug.LEVEL_INFO, re.compile("none")
"""


def end(process):
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(5)
    process.kill()


class Desktop:
    def __init__(self, stack, home):
        self._stack, self.home = stack, home
        kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
        self.environment = kept | {
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home),
            "LANG": "C.UTF-8",
            "DISPLAY": stack.enter_context(x_server()),
        }
        bus = self.start("dbus-daemon --session --print-address", stdout=subprocess.PIPE)
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().decode().strip()
        self.start("openbox")
        self.start(
            "pulseaudio -n --exit-idle-time=-1 -L module-native-protocol-unix -L",
            "module-null-sink sink_name=ear norewinds=1",
        )
        eventually((home / "pulse/native").exists, "the sound server started")
        self.start("speech-dispatcher --run-single --timeout 0 --log-level 5 --log-dir", home)
        eventually((home / "speech-dispatcher/speechd.sock").exists, "the speech service started")
        self.run(
            "dbus-send --session --print-reply --dest=org.a11y.Bus /org/a11y/bus "
            "org.freedesktop.DBus.Properties.Set string:org.a11y.Status "
            "string:ScreenReaderEnabled variant:boolean:true"
        )

    def start(self, words, *more, **how):
        process = subprocess.Popen([*words.split(), *more], env=self.environment, **how)
        self._stack.enter_context(process)
        self._stack.callback(end, process)
        return process

    def run(self, words, *more):
        command = [*words.split(), *more]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True)

    def open_exhibit(self, *flags, still=True):
        settings = self.home / "settings.toml"
        settings.write_text(f"reduced_motion = {json.dumps(still)}")
        flags = "--config", settings, *flags
        exhibit = self.start("", sys.executable, "-m", "attn_machine_ui", *flags)
        self.find(r"Narration|解说")
        return exhibit

    def objects(self, pattern=""):
        """There are none if one went away while they were being listed."""
        return json.loads(self.run("", *CLIENT, "list", pattern).stdout or "[]")

    def find(self, pattern, *states):
        def found():
            return [each for each in self.objects(pattern) if set(states) <= set(each["states"])]

        return eventually(found, f"the bus had {pattern!r} {states}")[0]

    def work(self, pattern, *value):
        def worked():
            return self.run("", *CLIENT, "work", pattern, *value).returncode == 0

        eventually(worked, f"{pattern!r} was worked")

    def speech_log(self):
        return (self.home / "speech-dispatcher.log").read_text(errors="replace")

    def hear(self, words):
        eventually(lambda: words in self.speech_log(), f"{words!r} was sent to be spoken")


@pytest.fixture
def desktop():
    # A socket's path must be short, and pytest's folders are not.
    with TemporaryDirectory(ignore_cleanup_errors=True) as home, ExitStack() as stack:
        yield Desktop(stack, Path(home))


def test_the_first_minute_through_the_accessibility_bus_alone(desktop):
    desktop.open_exhibit("--kiosk", still=False)
    desktop.find(f"Narration: {FIRST_WORDS}")
    restart = desktop.find("Start over", "showing", "focusable")
    assert (restart["role"], restart["box"]) == ("push button", [22, 996, 180, 72])
    assert restart["actions"][0] == "Press"
    for letter in "omar":
        desktop.work(f"{letter}$")
    desktop.work("Let it try")
    desktop.find("Brass type: hi omar, bye omar")

    desktop.work("Next$")
    desktop.find("Narration: Drag the gold thread")
    thread = desktop.find("Where the gold thread looks, “a”")
    assert (thread["role"], thread["value"]) == ("slider", 6)
    desktop.work("Where the gold thread looks", "4")
    desktop.find("Where the gold thread looks, “o”")
    desktop.find("Next letter: “o”")

    desktop.work("Next$")
    desktop.work("Crank")
    desktop.find(r"Brass type: one day, omar said \S")
    desktop.work("Next$")
    desktop.work("Break it")
    desktop.work("Layer 2, head 3, chosen")
    desktop.find("Layer 2, head 3, pulled out")

    desktop.work("Menu")
    desktop.work("Larger text")
    desktop.find("Larger text", "checked")
    for each in desktop.objects():
        if each["role"] in ("push button", "toggle button", "check box", "slider", "label"):
            assert each["name"]
            assert min(each["box"][2:]) >= 20, each


def test_orca_names_the_controls_and_reads_the_narration(desktop):
    log, own = desktop.home / "orca.log", desktop.home / ".local/share/orca"
    own.mkdir(parents=True)
    (own / "orca-customizations.py").write_text(ORCA_LOGS.format(path=str(log)))
    log.touch()

    def after(doing, words):
        earlier = len(log.read_bytes())
        doing()

        def spoken():
            later = log.read_bytes()[earlier:].decode(errors="replace")
            return any(words in line for line in re.findall("SPEECH OUTPUT: .*", later))

        eventually(spoken, f"Orca said {words!r}")

    def keys(names):
        return lambda: desktop.run(f"xdotool key {names}")

    after(lambda: desktop.start("/usr/bin/python3 /usr/bin/orca"), "Screen reader on")
    after(desktop.open_exhibit, "Type, and watch it guess")
    after(keys("Tab"), "Start over push button")
    desktop.find("Start over", "focused")
    after(keys("Tab Tab"), "Menu")
    after(keys("Tab Tab"), "Show me how push button")
    after(keys("Return"), FIRST_WORDS)
    after(keys("o"), "next: “u”")
    after(keys("m a r"), "next: “d”")
    after(keys("Return"), "The text reads: hi omar, bye omar")
    after(keys("Next"), "Drag the gold thread to fool it")
    after(keys("ctrl+k"), "Kept as a stop")
    # Orca drops the events of a program that is slow to answer, as while the editor is being built.
    desktop.run("xdotool key ctrl+l")
    desktop.find("Add this view", "showing")
    after(keys("F6"), "The lesson’s stops: 1")
    after(keys("Tab"), "Rename… push button")
    after(keys("Tab"), "New or open… push button")


@pytest.mark.parametrize(
    ("language", "voice"), [("en", "English (America)"), ("zh", "Mandarin, latin as Pinyin")]
)
def test_listen_makes_sound_and_there_is_none_before_it_or_after(desktop, language, voice):
    words, recording = words_in(language), desktop.home / "heard.raw"

    def loudness():
        """Of each tenth of a second so far."""
        samples = np.fromfile(recording, np.int16).astype(int)
        tenths = samples[: len(samples) // (RATE // 10) * (RATE // 10)].reshape(-1, RATE // 10)
        return np.abs(tenths).max(axis=1)

    record = f"parec -d ear.monitor --latency-msec=50 --format=s16le --channels=1 --rate={RATE}"
    with recording.open("wb") as file:
        desktop.start(record, stdout=file)
    desktop.open_exhibit("--kiosk", "--lang", language)
    left, top, width, height = desktop.find(words("sign.listen"))["box"]
    touch = f"xdotool mousemove {left + width // 2} {top + height // 2} click 1"
    eventually(lambda: len(loudness()) >= 20, "two seconds were recorded")
    assert loudness().max() == 0

    desktop.run(touch)
    eventually(lambda: (loudness() > AUDIBLE).sum() >= 15, "a second and a half was spoken")
    assert words("tour.name.try") in desktop.speech_log()
    assert (
        voice.lower() in re.findall("set self synthesis_voice .*", desktop.speech_log().lower())[-1]
    )

    desktop.run(touch)
    eventually(lambda: not loudness()[-10:].any(), "it fell silent")
    desktop.work(words("button.our_name"))
    desktop.find(words("button.another_name"))
    quiet_since = len(loudness())
    time.sleep(1)
    assert not loudness()[quiet_since:].any()
    assert words("minute.finished") not in desktop.speech_log()


def test_listen_comes_back_when_its_process_has_died_and_leaves_none_behind(desktop):
    exhibit = desktop.open_exhibit()

    def voices():
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(exhibit.pid).children()
            return [child for child in children if "voice_child" in " ".join(child.cmdline())]
        return []

    desktop.work("Menu")
    desktop.find("Listen")
    (first,) = voices()
    first.kill()
    (second,) = eventually(lambda: [v for v in voices() if v != first], "another was started")
    desktop.work("Listen")
    desktop.hear("Touch your choice. Where to? The first minute.")
    exhibit.kill()
    eventually(
        lambda: not second.is_running() or second.status() == psutil.STATUS_ZOMBIE, "it ended"
    )
