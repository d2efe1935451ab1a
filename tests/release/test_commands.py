"""The commands, their flags, their JSON and their exit statuses."""

import json
import re
import shlex
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QImage
from safetensors.numpy import load_file

import attn_machine
from tests.release.pins import MACHINE, STORED, assert_holds, assert_prints, flags_of

OUTPUTS = json.loads((STORED / "outputs.json").read_text("utf-8"))
STATE = "--machine --step --pull --aim"
PICTURE = (
    f"{STATE} --text --letter --lift --chapter --desk --experiment --beat --lesson --stop "
    "--config --lang --words --theme"
)
FLAGS = {
    "": f"--version --kiosk --present {PICTURE}",
    "inspect": f"--json {STATE}",
    "write": f"--letters --temperature --top-k --top-p --seed --no-cache --json {STATE}",
    "render": f"--size {PICTURE}",
    "report": "--json --machine",
    "desk": "--json --seed --worksheet --projected --paper --lang --words",
    "train": "--out --steps --seed --books-only --force",
    "export-gpt2": "--machine --step --pull",
    "bench": "--json --size --rounds --soak --seed",
    "settings": "",
    "doctor": "--config --lesson --machine --words",
    "install-desktop": "--autostart --config --remove",
}


@pytest.mark.parametrize("command", FLAGS)
def test_each_command_offers_its_flags(run, command):
    assert set(FLAGS[command].split()) <= flags_of(run, command)


def test_version(run):
    assert run("--version") == (0, f"attn-machine {attn_machine.__version__}\n", "")


@pytest.mark.parametrize("call", OUTPUTS)
def test_json_keeps_its_keys_and_figures(run, call):
    shutil.copy(MACHINE, ".")
    assert_prints(run, call, OUTPUTS[call])


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("inspect 'the qu' --machine books-only", "MLP2"),
        ("--machine books-only inspect 'the qu'", "books-only"),
        ("write 'the queen. the qu' --letters 2 --temperature 0", "the queen. the quee"),
        (f"report --machine {shlex.quote(str(MACHINE))}", "27,166"),
        ("desk", "0.2379"),
    ],
)
def test_each_answers_in_words_too(run, call, said):
    status, out, _ = run(*shlex.split(call))
    assert status == 0
    assert said in out


def test_each_flag_changes_the_picture(picture):
    calls = [
        "", "--machine books-only", "--step 0", "--pull L1H2", "--text abc", "--letter 5",
        "--lift L1H4", "--lift L1H4 --aim L1H4:17:2", "--chapter 3", "--chapter 3 --beat 2",
        "--desk 3", "--experiment 3", "--lesson 10-minutes", "--lesson 10-minutes --stop 3",
        "--lesson 45-minutes --stop 20", "--lang zh", "--theme projector",
    ]  # fmt: skip
    drawn = {picture(*call.split()): call for call in calls}
    assert list(drawn.values()) == calls
    defaults = "--machine books-and-drills --lang en --theme gallery"
    assert drawn[picture(*defaults.split())] == ""


def test_render_writes_each_format(run):
    for name, size in [("a.png", "8192x90"), ("a.pdf", "320x180"), ("a.svg", "320x180")]:
        assert run("render", name, "--size", size)[0] == 0
    assert QImage("a.png").size().toTuple() == (8192, 90)
    assert len(PdfReader("a.pdf").pages) == 1
    assert ElementTree.parse("a.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize(("flags", "full_screen"), [([], False), (["--present"], True)])
def test_the_window_opens(open_window, flags, full_screen):
    assert open_window(lambda window: window.isFullScreen(), *flags) == full_screen


def test_the_worksheet_follows_its_flags(run):
    def worksheet(*flags):
        assert run("desk", "--worksheet", "a.pdf", *flags)[0] == 0
        page = PdfReader("a.pdf").pages[0]
        return round(page.mediabox.width), page.extract_text()

    assert (plain := worksheet("--paper", "a4"))[0] == 842
    assert worksheet("--paper", "letter")[0] == 792
    others = [worksheet(*flags.split()) for flags in ("--projected", "--seed 3", "--lang zh")]
    assert len({plain, *others}) == 4


def test_export_gpt2_writes_the_step_without_the_pulled_head(run):
    flags = "--machine", MACHINE, "--step", 0, "--pull", "L2H4"
    assert run("export-gpt2", "out", "--machine", "books-only")[0] == 0
    assert run("export-gpt2", "out", *flags)[0] == 0
    sizes = {"model_type": "gpt2", "vocab_size": 30, "n_embd": 32, "n_layer": 2, "n_head": 4}
    assert_holds(json.loads(Path("out/config.json").read_text()), sizes)
    assert Path("out/tokenizer.json").is_file()
    tensors = load_file("out/model.safetensors")
    assert (tensors["transformer.wte.weight"] == load_file(MACHINE)["embed.W_E"][0]).all()
    by_head = tensors["transformer.h.1.attn.c_proj.weight"].reshape(4, -1)
    assert by_head.any(axis=1).tolist() == [True, True, True, False]


def test_settings_writes_a_sound_file_unless_there_is_one(run, picture):
    assert run("settings", "mine.toml")[0] == 0
    picture("--config", "mine.toml")
    Path("mine.toml").write_text("# mine")
    assert run("settings", "mine.toml")[0] == 0
    assert Path("mine.toml").read_text() == "# mine"


def test_doctor_passes_sound_files_and_exits_2_on_a_fault(run):
    Path("words").mkdir()
    flags = "--lesson", STORED / "every-key.toml", "--machine", MACHINE, "--words", "words"
    assert run("doctor", "--config", STORED / "every-setting.toml", *flags)[0] == 0
    assert run("doctor", "--config", "gone.toml")[0] == 2


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would write in the real home")
def test_install_desktop_adds_and_removes_its_launchers(run, tmp_path):
    config = STORED / "settings-template.toml"
    menu = tmp_path / "data/applications/attn-machine.desktop"
    login = tmp_path / "config/autostart/attn-machine.desktop"
    assert (run("install-desktop")[0], menu.exists(), login.exists()) == (0, True, False)
    assert run("install-desktop", "--autostart", "--config", config)[0] == 0
    assert re.search(r"Exec=.*--kiosk.*--config.*settings-template\.toml", login.read_text())
    assert run("install-desktop", "--remove")[0] == 0
    assert not list(tmp_path.rglob("*.desktop"))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("--no-such-flag", "--no-such-flag"),
        ("--machine gone.safetensors", "gone.safetensors"),
        ("--present --lesson gone.toml", "gone.toml"),
        ("--kiosk --config gone.toml", "gone.toml"),
        ("inspect abc --json --pull L3H1", "L3H1"),
        ("inspect abc --json --aim L1H1:2:3", "L1H1:2:3"),
        ("write abc --json", "--letters"),
        ("render a.doc", "a.doc"),
        ("render a.png --lang xx", "xx"),
        ("report --json --machine gone", "gone"),
        ("desk --worksheet gone/a.pdf", "gone"),
        ("train gone.txt --out m.safetensors", "gone.txt"),
        ("export-gpt2 out --pull L1H5", "L1H5"),
        ("bench --json --rounds 0", "--rounds"),
        ("install-desktop --config gone.toml", "gone.toml"),
    ],
)
def test_bad_input_exits_2_with_its_cause(run, call, cause):
    status, out, error = run(*call.split())
    assert (status, out) == (2, "")
    assert cause in error
