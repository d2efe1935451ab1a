import csv
import re
import signal
import subprocess
import sys
import time
from datetime import date

import pytest

from attn_machine_ui.kiosk import logbook, reporting
from attn_machine_ui.kiosk.logbook import Logbook
from attn_machine_ui.kiosk.supervisor import Patience, Supervisor

# Stands in for the exhibit, and does the next thing on its list each time that it is started.
EXHIBIT = """
import os, pathlib, subprocess, sys, time
from attn_machine_ui.kiosk import reporting
sys.excepthook = reporting.die_of
plan = pathlib.Path(sys.argv[1])
now, *later = plan.read_text().split()
plan.write_text(" ".join(later))
if now == "second":
    sys.exit(reporting.SECOND_COPY)
if now == "dark":
    print(reporting.OPENING); print("no such display"); sys.exit(2)
if now == "stumble":
    sys.exit(1)
if now == "refuse":
    print("a wrong setting"); sys.exit(2)
reporting.report(reporting.HEARTBEAT)
reporting.report(reporting.COUNT + "visits")
reporting.report("this start is " + os.environ[reporting.SUPERVISED])
reporting.report(f"it was started at {reporting.started_at()}")
reporting.report(f"without GPT-2: {bool(os.environ[reporting.WITHDRAWN])}")
if now in ("overreach", "gpt2"):
    reporting.report(reporting.OPENING_MODEL + "gpt2")
if now == "gpt2":
    reporting.report(reporting.MODEL_SETTLED + "gpt2")
if now == "bequeath":  # its output stays open, until the plan is removed
    until_then = "import os, sys, time\\nwhile os.path.exists(sys.argv[1]): time.sleep(0.1)"
    subprocess.Popen([sys.executable, "-c", until_then, plan])
if now == "shutdown":
    reporting.report(reporting.SHUTTING_DOWN)
if now == "freeze":
    time.sleep(600)
if now == "raise":
    raise ValueError("secret"[::-1])
sys.exit(reporting.STAFF_EXIT if now == "staff" else 0)
"""


@pytest.fixture
def supervise(tmp_path, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def supervise(plan, folder=tmp_path / "logs", frozen=1):
        (tmp_path / "plan").write_text(plan)
        book = Logbook(folder)
        status = Supervisor(
            [sys.executable, "-c", EXHIBIT, tmp_path / "plan"],
            book,
            Patience(frozen, pause=0, for_display=0, for_shutdown=0, prompt_restarts=9),
        ).run()
        book.close()
        return status, (tmp_path / "plan").read_text()

    yield supervise
    (tmp_path / "plan").unlink()


def visits(folder, year):
    with (folder / f"visits-{year}.csv").open() as file:
        return [(row["date"], row["visits"], row["chapter_4"]) for row in csv.DictReader(file)]


def test_it_restarts_after_any_ending_but_the_staffs(supervise, tmp_path):
    assert supervise("raise freeze quit refuse staff unreached") == (0, "unreached")
    log = (tmp_path / "logs/kiosk.log").read_text()
    assert all(words in log for words in ("ValueError", "frozen", "ended by staff"))
    assert "terces" not in log
    assert sum(int(row[1]) for row in visits(tmp_path / "logs", date.today().year)) == 4


def test_an_exhibit_that_can_never_start_says_why(supervise, capsys):
    assert supervise("refuse staff") == (2, "staff")
    assert "a wrong setting" in capsys.readouterr().err


def test_it_waits_for_a_display_and_says_so_once(supervise, tmp_path):
    assert supervise("dark dark dark dark staff") == (0, "")
    log = (tmp_path / "logs/kiosk.log").read_text()
    once = "no such display", "waiting for the display", "started the", "this start is first"
    assert [log.count(words) for words in once] == [1, 1, 1, 1]


def test_a_second_copy_says_so_and_ends(supervise, capsys):
    assert supervise("second staff") == (0, "staff")
    assert "already running" in capsys.readouterr().err


def test_a_restart_may_fall_back_and_false_starts_lead_to_a_plain_one(supervise, tmp_path):
    supervise("quit quit stumble stumble stumble quit staff")
    log = (tmp_path / "logs/kiosk.log").read_text()
    assert re.findall(r"this start is (\w+)", log) == ["first", "again", "plain", "again"]


def test_a_restart_does_not_count_as_a_new_start_of_the_kiosk(supervise, tmp_path):
    before = time.monotonic()
    supervise("raise quit stumble stumble stumble staff")
    log = (tmp_path / "logs/kiosk.log").read_text()
    first, *later = map(float, re.findall(r"it was started at (.*)", log))
    assert later == [first, first]
    assert before <= first <= time.monotonic()


def test_gpt2_is_withdrawn_for_good_only_by_a_crash_while_it_opens(supervise, tmp_path):
    supervise("raise gpt2 overreach raise staff")
    log = (tmp_path / "logs/kiosk.log").read_text()
    assert re.findall(r"without GPT-2: (.*)", log) == ["False"] * 3 + ["True"] * 2
    assert log.count("GPT-2 is not offered") == 1


def test_an_ending_is_noticed_though_the_pipe_stays_open(supervise, tmp_path):
    assert supervise("bequeath staff", frozen=30) == (0, "")
    assert "frozen" not in (tmp_path / "logs/kiosk.log").read_text()


def test_a_shutdown_is_no_failure_and_if_it_is_called_off_the_exhibit_returns(supervise, tmp_path):
    assert supervise("shutdown staff") == (0, "")
    assert "restarting" not in (tmp_path / "logs/kiosk.log").read_text()


def test_an_exhibit_whose_supervisor_has_gone_ends():
    beat = f"import {reporting.__name__} as r\nwhile True: r.report(r.HEARTBEAT)"
    with subprocess.Popen([sys.executable, "-c", beat], stdout=subprocess.PIPE) as exhibit:
        try:
            exhibit.stdout.close()
            assert exhibit.wait(60) == reporting.FAULT
        finally:
            exhibit.kill()


def test_a_disk_that_cannot_be_written_stops_nothing(supervise, tmp_path, capsys):
    (tmp_path / "file").touch()
    assert supervise("raise staff", tmp_path / "file" / "logs") == (0, "")
    assert capsys.readouterr().err == ""


def test_it_backs_off_only_when_failures_keep_coming():
    assert [Patience().pause_after(n) for n in (1, 3, 4, 5, 6, 10**6)] == [0.2, 0.2, 2, 4, 8, 60]


def test_counts_are_by_day_and_outlast_a_full_disk_and_a_restart(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    first, second = date(2030, 12, 30), date(2030, 12, 31)
    book = Logbook(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(logbook, "write_atomically", full)
        book.count("visits", first)
        book._clerk.submit(bool).result()
    book.count("chapter_4", first)
    book.close()
    book = Logbook(tmp_path)
    for day in (first, second):
        book.count("visits", day)
    book.close()
    assert visits(tmp_path, 2030) == [("2030-12-30", "2", "1"), ("2030-12-31", "1", "0")]


@pytest.mark.parametrize("occasion", [Logbook.catch_up, Logbook.close])
def test_counts_are_saved_when_there_is_room_again_though_nobody_comes(tmp_path, occasion):
    (blocked := tmp_path / "logs").touch()
    book = Logbook(blocked)
    book.count("visits", date(2030, 12, 30))
    book._clerk.submit(blocked.unlink).result()
    occasion(book)
    book._clerk.shutdown()
    assert visits(blocked, 2030) == [("2030-12-30", "1", "0")]


def test_the_first_minute_is_counted_in_a_table_begun_without_its_columns(tmp_path):
    (tmp_path / "visits-2030.csv").write_text("date,visits,chapter_4\n2030-12-30,5,3\n")
    book = Logbook(tmp_path)
    book.count("minute_2", date(2030, 12, 30))
    book.close()
    with (tmp_path / "visits-2030.csv").open() as file:
        (row,) = csv.DictReader(file)
    assert (row["visits"], row["chapter_4"], row["minute_2"]) == ("5", "3", "1")


def test_the_log_rotates(tmp_path):
    book = Logbook(tmp_path)
    for _ in range(4000):
        book.note("x" * 1000)
    book.close()
    sizes = [path.stat().st_size for path in tmp_path.iterdir()]
    assert (len(sizes), max(sizes) <= logbook.LOG_BYTES) == (1 + logbook.OLD_LOGS, True)
