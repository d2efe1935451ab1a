import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from pypdf import PdfReader
from PySide6.QtGui import QImage

from attn_machine.errors import InputError
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import beat_numbered
from attn_machine.measure.prose import PROSE
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head
from attn_machine.store.machine_file import load_machine
from attn_machine.text.alphabet import encode
from attn_machine.text.word_filter import VEIL
from attn_machine_ui.window.system import preflight
from tests.helpers import change
from tests.ui.visitor import as_array

COMMAND = [sys.executable, "-m", "attn_machine_ui"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="about Linux's displays and signals")


def test_inspect_gives_every_number(run, machine):
    status, out, _ = run(
        "inspect", "Don’t 1 ", "--json", "--step", 410, "--pull", "l1h2", "--pull", "L2H4"
    )
    told = json.loads(out)
    trace = forward(machine.weights_at(400), encode("don't  "), Edits([Head(0, 1), Head(1, 3)]))
    assert (status, told["text"], told["step"]) == (0, "don't  ", 400)
    assert [note.split()[0] for note in told["notes"]] == ["folded", "dropped"]
    assert told["probs"] == trace.probs[-1].tolist()
    assert told["logits"] == trace.logits[-1].tolist()
    assert told["scores"][1][2][0][5] == trace.blocks[1].attn.scores[2, 0, 5] != 0
    assert told["pattern"][0][3][5] == trace.blocks[0].attn.pattern[3, 5].tolist()
    assert np.array_equal(told["neurons"], [block.mlp.post for block in trace.blocks])


def test_inspect_takes_aims_and_gives_a_receipt(run):
    aims = [flag for head in (1, 2, 3) for flag in ("--aim", f"L2H{head}:17:2")]
    told = json.loads(run("inspect", "qzxv kplw qzxv kp", "--json", *aims)[1])
    assert (told["receipt"]["letter"], told["pattern"][1][0][16][1]) == ("z", 1)
    assert sum(line["amount"] for line in told["receipt"]["lines"]) == pytest.approx(
        max(told["logits"]), abs=1e-4
    )
    assert run("write", "qzxv kplw qzxv kp", "--letters", 1, "--temperature", 0, *aims)[1].endswith(
        "kpz\n"
    )


def test_render_makes_a_pdf_and_an_svg(run):
    scene = "--lesson", "45-minutes", "--stop", 20
    assert [run("render", name, *scene)[:3] for name in ("a.pdf", "a.svg")] == [(0, "", "")] * 2
    (page,) = PdfReader("a.pdf").pages
    assert (page.mediabox.upper_right, "Next" in page.extract_text()) == ((960, 540), True)
    assert len(ElementTree.parse("a.svg").findall(".//{*}path")) > 10


def test_inspect_names_the_best_guess_first(run):
    assert run("inspect", "the queen. the qu")[1].splitlines()[1].split()[0] == "e"


def test_a_flag_counts_on_either_side_of_the_command(run):
    assert run("--machine", "books-only", "inspect", "a") == run(
        "inspect", "a", "--machine", "books-only"
    )


def test_report(run, machine):
    told = json.loads(run("report", "--json")[1])
    assert told["parameters"] == 27_166
    assert min(told["copy"], told["own_word"]) > 0.88
    assert [head["name"] for head in told["heads"]] == [head.name for head in machine.shape.heads]
    assert {head["role"] for head in told["heads"]} >= {
        "previous",
        "two-back",
        "spaces",
        "induction",
    }
    assert min(head["copy_when_pulled"] for head in told["heads"]) < 0.35
    assert told["curve"] == [
        {"step": m.step, "loss": m.loss, "copy": m.copy} for m in machine.record
    ]
    assert "met     Copy test, with no drills" in run("report", "--machine", "books-only")[1]


def test_render_draws_what_the_window_shows(run, visitor):
    flags = "--text", "qzxv kp", "--letter", 6, "--lift", "L1H2", "--pull", "L2H1", "--lang", "zh"
    assert run("render", "OUT.PNG", *flags)[0] == 0
    change(
        visitor.state,
        text="qzxv kp",
        letter=5,
        lifted=Head(0, 1),
        pulled=frozenset({Head(1, 0)}),
        language="zh",
    )
    visitor.wait()
    visitor.window.picture.motion.time = 0
    assert np.array_equal(as_array(QImage("OUT.PNG")), visitor.pixels())


@pytest.fixture
def screen(run, tmp_path):
    def screen(*flags):
        assert run("render", "out.json", *flags) == (0, "", "")
        told = json.loads((tmp_path / "out.json").read_bytes())
        told["names"] = {control["name"] for control in told["controls"]}
        told["drawn"] = [line["text"] for line in told["texts"]]
        return told

    return screen


def test_render_reports_what_a_desktop_opens_on_in_the_pixels_asked_for(screen):
    told = screen("--size", "960x540")
    assert told["instruction"] == "Type, and watch it guess"
    assert "“e”" in told["prose"]
    assert {"restart", "language", "menu", "drawer.heads", "show_me"} <= told["names"]
    (instruction,) = (line for line in told["texts"] if line["text"] == told["instruction"])
    assert 28 <= instruction["size"] < 40
    assert all(x + w <= 960 and y + h <= 540 for x, y, w, h in (c["box"] for c in told["controls"]))


def test_render_opens_a_kiosk_on_the_first_minute_unless_it_is_given_a_text(screen):
    told = screen("--kiosk")
    assert (told["instruction"], "key.q" in told["names"]) == ("Type your name", True)
    told = screen("--kiosk", "--text", "shit")
    assert ("show_me" in told["names"], VEIL in told["drawn"]) == (True, True)


def test_render_shows_a_lecture_without_its_console(screen):
    told = screen("--present", "--minute", 1)
    assert told["instruction"] == "A transformer guesses the next token"
    assert told["names"] == {"console"}


@pytest.mark.parametrize(
    ("number", "instruction", "marked"),
    [(2, "thread", "handle"), (3, "crank", "crank"), (4, "door", "door.inside")],
)
def test_render_shows_a_beat_of_the_first_minute(screen, number, instruction, marked):
    told = screen("--minute", number)
    assert instruction in told["instruction"]
    assert told["instruction"] in told["drawn"]
    assert told["marked"]["name"] == marked


def test_render_takes_a_size_and_a_theme(run):
    run("render", "out.png", "--size", "800x600", "--theme", "projector")
    pixels = as_array(QImage("out.png"))
    assert pixels.shape == (600, 800, 3)
    assert pixels[0].min() > 200


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["inspect", "123"], "no digits"),
        (["inspect", ""], "no letters"),
        (["inspect", "a", "--pull", "L3H1"], "L1H1 to L2H4"),
        (["inspect", "a", "--step", "-1"], "0 or more"),
        (["inspect", "a", "--machine", "gone.safetensors"], "does not exist"),
        (["--machine", "gone.safetensors"], "does not exist"),
        (["--letter", "18"], "no letter 18"),
        (["render", "a.jpg"], ".png"),
        (["render", "no/a.png"], "folder no does not exist"),
        (["render", "a.png", "--size", "99999x9"], "8192"),
        (["render", "a.png", "--lang", "fr"], "zh"),
        (["render", "a.png", "--chapter", "12"], "has 11"),
        (["render", "a.png", "--chapter", "3", "--beat", "9"], "chapter 3 has 4"),
        (["render", "a.png", "--beat", "1"], "needs --chapter"),
        (["render", "a.png", "--words", "nowhere"], "nowhere"),
        (["write", "12", "--letters", "3"], "no letters"),
        (["write", "a", "--letters", "3", "--temperature", "nan"], "0 or more"),
        (["write", "a", "--letters", "3", "--top-p", "2"], "from 0 to 1"),
        (["write", "a", "--letters", "3", "--top-k", "0"], "1 or more"),
        (["inspect", "abc", "--aim", "L1H1:2:3"], "the mask hides it"),
        (["inspect", "abc", "--aim", "L1H1:4:1"], "no letter 4"),
        (["inspect", "abc", "--aim", "L1H1"], "such as L2H4:17:2"),
        (["render", "a.png", "--desk", "11"], "has 10"),
        (["render", "a.png", "--desk", "1", "--chapter", "1"], "give one"),
        (["render", "a.png", "--stop", "1"], "needs --lesson"),
        (["--lesson", "gone"], "10-minutes, 45-minutes"),
        (["--config", "gone.toml"], "does not exist"),
        (["--kiosk", "--present"], "not allowed with"),
        (["render", "a.json", "--kiosk", "--present"], "not allowed with"),
        (["--kiosk", "render", "a.json", "--present"], "not allowed with"),
        (["render", "a.json", "--minute", "0"], "1 or more"),
        (["render", "a.json", "--minute", "5"], "has 4"),
        (["render", "a.json", "--minute", "1", "--beat", "2"], "no beat 2"),
        (["render", "a.json", "--minute", "1", "--chapter", "1"], "give one"),
        (["desk", "--worksheet", "a.png"], ".pdf"),
        (["train", "--out", "m", "gone.txt"], "gone.txt does not exist"),
        (["train", "--out", "m", "--books-only"], "needs at least one book"),
        (["train", "--out", "m", "--steps", "0"], "from 1"),
        (["train", "--out", "no/m"], "does not exist"),
    ],
)
def test_bad_input_exits_2_with_its_cause(run, arguments, cause, tmp_path):
    status, out, error = run(*arguments)
    assert (status, out) == (2, "")
    assert cause in error
    assert "Traceback" not in error
    assert not list(tmp_path.iterdir())


def test_train_records_a_machine_that_opens_and_overwrites_nothing_unasked(run, tmp_path):
    (tmp_path / "book.txt").write_text(PROSE * 4)
    status, _, progress = run("train", "book.txt", "--out", "m.safetensors", "--steps", 30)
    assert status == 0
    assert "30/30" in progress
    trained, saved = load_machine("m.safetensors"), (tmp_path / "m.safetensors").read_bytes()
    assert trained.steps == [0, 25, 30]
    assert trained.record[-1].loss < trained.record[0].loss - 0.3
    assert run("render", "m.png", "--machine", "m.safetensors", "--size", "640x360")[0] == 0
    assert "--force" in run("train", "--out", "m.safetensors")[2]
    assert "one of the books" in run("train", "book.txt", "--out", "book.txt", "--force")[2]
    assert (tmp_path / "m.safetensors").read_bytes() == saved


@on_linux
def test_interrupted_training_keeps_what_it_recorded(tmp_path):
    with subprocess.Popen(
        [*COMMAND, "train", "--out", tmp_path / "m"], stderr=subprocess.PIPE
    ) as training:
        training.stderr.read(5)  # the progress bar has appeared
        training.send_signal(signal.SIGINT)
        training.communicate(timeout=60)
    assert training.returncode == 130
    assert load_machine(tmp_path / "m").steps[0] == 0


@on_linux
@pytest.mark.parametrize(
    ("display", "cause"),
    [({}, "there is no display"), ({"QT_QPA_PLATFORM": "xcb"}, "cannot open a window")],
)
def test_no_display_gives_a_plain_message(display, cause):
    names = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    environment = {name: value for name, value in os.environ.items() if name not in names} | display
    done = subprocess.run(COMMAND, env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert cause in done.stderr
    assert "DISPLAY=:0 attn-machine" in done.stderr


@on_linux
def test_a_missing_library_is_named_with_its_cure(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(preflight.shutil, "which", lambda _: None)
    monkeypatch.setitem(preflight.X11_LIBRARIES, "libnot-here.so.0", "libnot-here0")
    with pytest.raises(InputError, match=r"(?s)libnot-here\.so\.0.*apt-get install libnot-here0$"):
        preflight.check_system()


def test_write_counts_what_each_way_costs_and_writes_the_same(run):
    def written(*flags):
        return json.loads(run("write", "qzxv kplw qzxv kp", "--json", "--seed", 1, *flags)[1])

    best = written("--letters", 3, "--temperature", 0)
    assert (best["text"], best["dot_products"]) == ("lw ", 153 + 18 + 19)
    assert written("--letters", 3, "--no-cache")["dot_products"] == 153 + 171 + 190
    cached, whole = written("--letters", 50), written("--letters", 50, "--no-cache")
    assert cached["text"] == whole["text"]
    assert cached["dot_products"] == 153 + sum(range(18, 65)) + 2 * 2080
    assert written("--letters", 20, "--top-k", 1) == written("--letters", 20, "--temperature", 0)


@pytest.mark.parametrize("name", ["books-and-drills", "books-only"])
def test_render_draws_a_different_picture_for_each_chapter_and_language(run, name, tmp_path):
    pictures = set()
    for chapter in range(1, 12):
        for language in ("en", "zh"):
            flags = "--chapter", chapter, "--lang", language, "--machine", name, "--size", "320x180"
            assert run("render", "out.png", *flags)[0] == 0
            pictures.add((tmp_path / "out.png").read_bytes())
    assert len(pictures) == 22


def test_the_way_onward_can_be_followed_by_its_flags(screen, state):
    assert screen()["view"] == "whole"
    assert screen()["onward"] == ["--minute", "1", "--beat", "1"]
    assert screen("--minute", 1)["onward"] == ["--minute", "2", "--beat", "1"]
    doors = screen("--minute", 4)
    assert (doors["view"], doors["onward"][0]) == ("doors", "--door")
    for venue in ([], ["--present"]):  # A clicker would first turn the crank.
        beads = screen("--chapter", 5, *venue)
        route.go_to(state, route.BEAT_NAMED["mix"])
        route.step(state, 1)
        assert beads["view"] == "cabinet"
        assert beat_numbered(*map(int, beads["onward"][1::2])) == state.beat
    assert screen("--chapter", 11, "--beat", 5)["onward"] is None
    assert screen("--desk", 2)["view"] == "desk"
    Path("a.toml").write_text("[[stop]]\ncard = 'map'\n[[stop]]")
    first = screen("--lesson", "a.toml")
    assert (first["view"], first["onward"]) == ("card", ["--lesson", "a.toml", "--stop", "2"])
    assert screen(*first["onward"])["onward"] is None
