"""The installed program in a real X window, driven from outside as a visitor would drive it."""

import json
import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageGrab

from tests.ui.x11 import x_server, xdotool

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb")
ROOT = Path(__file__).parents[2]
# The type, the lifted plate, the glasses and the controls: not the beads, words or marker.
STEADY = [
    (380, 870, 1400, 940),
    (560, 535, 1560, 600),
    (680, 80, 1740, 270),
    (630, 990, 1920, 1080),
]
TAB_OF_L2H4 = 1655, 616
WITHOUT_TORCH = (
    "import sys; sys.modules['torch'] = None; import attn_machine_ui.commands.cli as cli; "
    "assert cli.__file__.startswith(sys.path[1]), cli.__file__; sys.exit(cli.main())"
)


@pytest.fixture(scope="module")
def display():
    with x_server() as name:
        yield name


@pytest.fixture(scope="module")
def installed(tmp_path_factory, display):
    """Starts the program from an unpacked wheel, outside the checkout, with torch shut out."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")

    def start(*arguments, **variables):
        variables |= {
            "DISPLAY": display,
            "QT_QPA_PLATFORM": "xcb",
            "PYTHONPATH": str(folder / "site"),
        }
        return subprocess.Popen(
            [sys.executable, "-c", WITHOUT_TORCH, *map(str, arguments)],
            cwd=folder,
            env=os.environ | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    return start


def wait_for_picture(display, path):
    with Image.open(path) as image:
        wanted = image.convert("RGB")
    for _ in range(150):
        screen = ImageGrab.grab(xdisplay=display).convert("RGB")
        gaps = [
            np.abs(np.asarray(screen.crop(box), int) - np.asarray(wanted.crop(box)))
            for box in STEADY
        ]
        if max(gap.max() for gap in gaps) < 8:
            return
        time.sleep(0.3)
    screen.save(path.with_name("screen.png"))
    pytest.fail(f"the screen never came to look like {path}")


@pytest.fixture(scope="module")
def pictures(installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    first, then = folder / "first.png", folder / "then.png"
    installed("render", first).communicate()
    installed("render", then, "--text", "the queen. the queen", "--lift", "L2H4").communicate()
    return first, then


@pytest.mark.parametrize("ratio", ["1", "1.5"])
def test_the_window_answers_keys_and_clicks(installed, display, pictures, ratio):
    first, then = pictures
    with installed(QT_SCALE_FACTOR=ratio) as exhibit:
        try:
            wait_for_picture(display, first)
            xdotool("mousemove", *TAB_OF_L2H4, "click", 1, display=display, check=True)
            xdotool("type", "eEn", display=display, check=True)
            wait_for_picture(display, then)
        finally:
            exhibit.terminate()
        assert exhibit.stderr.read() == ""


def test_inspect_works_from_the_wheel(installed):
    out, _ = installed("inspect", "the queen. the qu", "--json").communicate()
    assert np.argmax(json.loads(out)["probs"]) == 4


def test_bench_reports_every_figure(installed):
    out, error = installed("bench", "--json", "--size", "960x540", "--rounds", 3).communicate()
    told = json.loads(out)
    assert (told["platform"], told["size"], error) == ("xcb", "960x540", "")
    assert told["rss_mb"] > 0
    assert all(told[f"{name}_stall_ms"] > 0 for name in ("room", "language", "size"))
    for name in ("forward", "blit", "key", "key64", "face_key", "drum", "camera", "glide", "idle"):
        assert 0 < told[f"{name}_ms"] <= told[f"{name}_ms_p95"]


def test_a_short_soak_meets_no_exception_and_no_qt_warning(installed):
    soak = installed("bench", "--json", "--soak-events", 400, "--size", "960x540")
    out, error = soak.communicate()
    told = json.loads(out)
    assert (soak.returncode, told["first_faults"], error) == (0, [], "")
    assert told["events"] == sum(told["events_by_kind"].values()) >= 400
    assert told["most_fingers"] >= 3
