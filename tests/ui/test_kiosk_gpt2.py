"""A real supervisor and its exhibit, at which a visitor asks for a GPT-2 that cannot open."""

import shutil
import signal
import sys
from contextlib import closing

import pytest

from attn_machine.store.catalogue import GPT2
from attn_machine_ui.commands.grammar import make_parser
from attn_machine_ui.commands.kiosk_files import open_kiosk
from attn_machine_ui.kiosk.logbook import Logbook
from attn_machine_ui.kiosk.reporting import Start
from attn_machine_ui.kiosk.supervisor import Patience, Supervisor

# The first exhibit asks for GPT-2 and then ends. Staff leave the second. Each says what it offers.
EXHIBIT = """
import os, sys
from attn_machine.store.catalogue import GPT2
from attn_machine_ui.action_table.action import WindowRequest
from attn_machine_ui.commands import cli, kiosk
from attn_machine_ui.window import opener
run_window = kiosk.run_window
def visit(window):
    kiosk.report(f"it is offered: {GPT2 in window.state.venue.models}")
    if os.environ[kiosk.reporting.SUPERVISED] != "first":
        os._exit(kiosk.reporting.STAFF_EXIT)
    if sys.argv[1] == "crash":
        opener.open_download = lambda *_: os._exit(1)
    for ending in (window.opener.settled, window.opener.withdrawn):
        ending.connect(lambda _: os._exit(1))
    window.request(WindowRequest.OPEN_MODEL, GPT2)
    return run_window(window)
kiosk.run_window = visit
sys.exit(cli.main(["--kiosk"]))
"""


@pytest.fixture
def weights(tiny_gpt2, tmp_path, monkeypatch):
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(shutil.copytree(tiny_gpt2, tmp_path / "gpt2")))
    return tmp_path / "gpt2/model.safetensors"


@pytest.mark.parametrize("fault", ["none", "cut", "crash"])
def test_staff_are_told_and_a_restart_does_not_offer_it_again(
    weights, tmp_path, monkeypatch, fault
):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    if fault == "cut":
        weights.write_bytes(weights.read_bytes()[:-9])
    with closing(Logbook(tmp_path)) as logbook:
        patience = Patience(frozen=100, starting=100, pause=0)
        assert Supervisor([sys.executable, "-c", EXHIBIT, fault], logbook, patience).run() == 0
    log = (tmp_path / "kiosk.log").read_text()
    offers = [line.endswith("True") for line in log.splitlines() if "it is offered" in line]
    assert offers == [True, fault == "none"]
    assert ("GPT-2 is not offered" in log) == (fault != "none")
    assert (str(weights) in log) == (fault == "cut")


@pytest.mark.parametrize("start", [Start.AGAIN, Start.PLAIN])
def test_after_false_starts_a_lesson_does_without_gpt2(weights, tmp_path, start):
    (lesson := tmp_path / "talk.toml").write_text('[[stop]]\n[[stop]]\nmachine = "gpt2"\n')
    options = make_parser().parse_args(["--kiosk", "--lesson", str(lesson)])
    venue = open_kiosk(options, start, lambda _: None).state.venue
    expected = (1, False) if start == Start.PLAIN else (2, True)
    assert (len(venue.lesson), GPT2 in venue.models) == expected
