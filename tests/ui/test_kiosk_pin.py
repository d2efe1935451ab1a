"""A kiosk keeps its PIN and staff's blocked words, whatever becomes of its settings."""

import hashlib
import os
from random import Random
from types import SimpleNamespace

import pytest

from attn_machine.errors import InputError
from attn_machine_assets import EXAMPLE_SETTINGS
from attn_machine_ui.commands import doctor, kiosk_files
from attn_machine_ui.commands.grammar import make_parser
from attn_machine_ui.kiosk.reporting import Start
from attn_machine_ui.user_files.folders import state_folder
from attn_machine_ui.user_files.settings import usual_settings

PIN, REMOVAL = "24681357", 'pin = "none"'
TEMPLATE = EXAMPLE_SETTINGS.read_text("utf-8")
FILLED_IN = (
    TEMPLATE.replace('\npin = ""', f'\npin = "{PIN}"')
    .replace("\nblocked_words = []", '\nblocked_words = ["zorg"]')
    .replace('\nmachine = "books-and-drills"', "")  # Loading it at each start would be slow.
)
BY_HAND = f'title = "博物馆"\r\nidle_seconds = 900\r\nBlocked-Words = "zorg"\r\nPIN = {PIN}'
WORDS_LAST = f'pin = {PIN} # ask Ann\nblocked_words = [\n  "zorg",\n]\n'
PARSER = make_parser()


@pytest.fixture(autouse=True)
def no_exhibit(monkeypatch, tmp_path):
    """The settings stand in for the state, which would take too long to build so many times."""
    monkeypatch.setattr(kiosk_files, "state_to_show", lambda _, settings: settings)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def path():
    usual_settings().parent.mkdir(parents=True)
    return usual_settings()


def start(*flags, how=Start.FIRST):
    options, log = PARSER.parse_args(["--kiosk", *map(str, flags)]), []
    settings, rules, remember = kiosk_files.open_kiosk(options, how, log.append)
    remember()
    return SimpleNamespace(
        pin=rules.pin, blocked=settings.blocked, settings=settings, log="\n".join(log)
    )


def start_with(path, content, *flags, **how):
    if content is None:
        path.unlink(missing_ok=True)
    else:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return start(*flags, **how)


def copies():
    return list(state_folder().glob("last-good-*"))


def damage(data, rng):
    lines, at = data.splitlines(keepends=True), rng.randrange(len(data))
    lost = rng.choice([n for n, line in enumerate(lines) if b"=" in line])
    return rng.choice(
        [
            None,
            b"",
            b"\n",
            b"\xef\xbb\xbf",
            bytes(len(data)),
            data[:at],
            data[:at].ljust(len(data), b"\0"),
            data + data,
            rng.randbytes(len(data)),
            b"".join(lines[:lost] + lines[lost + 1 :]),
            b"".join(line for line in lines if PIN.encode() not in line),
            TEMPLATE.encode(),
        ]
    )


@pytest.mark.parametrize("sound", [FILLED_IN, BY_HAND, WORDS_LAST], ids=["filled", "hand", "last"])
def test_the_pin_and_the_blocked_words_outlast_a_cut_at_every_length(path, sound):
    data = sound.encode()
    start_with(path, data)
    for length in range(len(data)):
        opened = start_with(path, data[:length])
        assert (opened.pin, opened.blocked) == (PIN, ("zorg",)), length
        if PIN.encode() not in data[:length]:
            assert REMOVAL in opened.log, length
    assert start_with(path, None).pin == PIN


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("sound", [FILLED_IN, BY_HAND, WORDS_LAST], ids=["filled", "hand", "last"])
def test_the_pin_outlasts_one_damage_after_another_under_any_flags(path, sound, seed):
    rng, data = Random(seed), sound.encode()
    flags = [(), ("--config", path), ("--lesson", "45-minutes"), ("--machine", "books-only")]
    start_with(path, data, *rng.choice(flags))
    for _ in range(40):
        damaged = damage(data, rng)
        opened = start_with(path, damaged, *rng.choice(flags), how=rng.choice(list(Start)))
        assert opened.pin == PIN, damaged
        assert PIN.encode() in (damaged or b"") or REMOVAL in opened.log
        assert all(PIN in copy.read_text("utf-8") for copy in copies())
        assert (path.read_bytes() if path.exists() else None) == damaged


@pytest.mark.parametrize("cut_after", ["idle_seconds = 90", "idle_seconds = 900\r\n", "= 2468"])
def test_a_cut_file_gives_way_to_all_the_last_good_settings(path, cut_after):
    start_with(path, BY_HAND)
    opened = start_with(path, "".join(BY_HAND.partition(cut_after)[:2]))
    assert (opened.settings.rules.idle_seconds, opened.pin) == (900, PIN)
    assert f"{path} has been cut short" in opened.log


def test_a_file_that_was_edited_and_then_cut_inside_its_pin_keeps_the_whole_pin(path):
    start_with(path, f"pin = {PIN}\n")
    assert start_with(path, f'title = "New"\npin = {PIN[:5]}').pin == PIN


def test_staff_may_delete_the_last_line(path):
    start_with(path, f'pin = "{PIN}"\nfree_typing = true\n')
    opened = start_with(path, f'pin = "{PIN}"\n')
    assert (opened.settings.venue.free_typing, opened.log) == (False, "")


def test_other_edits_count_while_the_pin_and_the_words_are_kept(path):
    start_with(path, WORDS_LAST)
    for content in ('title = "New"\npin = ""', 'title = "New"\npin = ""', None):
        opened = start_with(path, content)
        assert (opened.settings.venue.title, opened.pin, opened.blocked) == ("New", PIN, ("zorg",))
        assert all(cure in opened.log for cure in (REMOVAL, "blocked_words = []"))
        assert PIN not in opened.log


@pytest.mark.parametrize("written", ["1357", '"0420"', '"2468"', "2468\n", "246813579"])
def test_a_changed_pin_is_the_one_that_is_kept_under_the_older_flags_too(path, written):
    start_with(path, f'title = "Minds"\npin = "{PIN}"\n', "--lesson", "45-minutes")
    changed, new = start_with(path, f'title = "Minds"\npin = {written}'), written.strip('"\n')
    assert (changed.pin, changed.log) == (new, "the PIN has been changed")
    assert start_with(path, "[", "--lesson", "45-minutes").pin == new


def test_a_clock_that_has_gone_back_does_not_bring_back_an_older_pin(path):
    start_with(path, 'pin = "1111"', "--lesson", "45-minutes")
    for copy in copies():
        os.utime(copy, (2**32, 2**32))
    start_with(path, 'pin = "2222"')
    assert start_with(path, None, "--lesson", "45-minutes").pin == "2222"


def test_staff_remove_the_pin_and_the_words_by_saying_so(path):
    start_with(path, WORDS_LAST)
    opened = start_with(path, f"{REMOVAL}\nblocked_words = []\n")
    assert (opened.pin, opened.blocked) == ("", ())
    assert opened.log == "the PIN has been removed\nthe blocked words have been removed"
    for content in (None, TEMPLATE):
        assert start_with(path, content).pin == ""
    assert REMOVAL in TEMPLATE


def test_another_file_with_no_pin_keeps_it_and_a_damaged_one_keeps_its_own(path, tmp_path):
    one, other = tmp_path / "one.toml", tmp_path / "other.toml"
    start_with(one, f'pin = "{PIN}"', "--config", one)
    assert start().pin == PIN
    assert start_with(other, 'title = "Other"', "--config", other).pin == PIN
    assert start_with(other, 'pin = "1111"', "--config", other).pin == "1111"
    assert start_with(one, None, "--config", one).pin == PIN


def test_a_file_that_has_never_worked_still_stops_a_first_start(path, tmp_path):
    start_with(path, WORDS_LAST)
    with pytest.raises(InputError, match=r"typo\.toml does not exist"):
        start("--config", "typo.toml")
    with pytest.raises(InputError, match="no-such-folder"):
        start("--words", "no-such-folder")
    assert start("--config", "typo.toml", how=Start.AGAIN).pin == PIN


def test_a_kiosk_that_never_had_a_pin_has_nothing_to_say(path):
    assert [start_with(path, content).log for content in (None, None, TEMPLATE)] == [""] * 3


@pytest.mark.parametrize("content", [None, "[", TEMPLATE, "pin = 2468"])
@pytest.mark.parametrize("flags", [("--lesson", "45-minutes"), ()])
def test_a_copy_that_release_0_2_kept_holds_the_pin(path, content, flags):
    name = hashlib.sha256(f"{path}\nNone\n45-minutes\nNone".encode()).hexdigest()[:12]
    state_folder().mkdir(parents=True)
    (state_folder() / f"last-good-{name}.toml").write_text(WORDS_LAST)
    assert start_with(path, content, *flags, how=Start.AGAIN).pin == PIN


@pytest.mark.parametrize("ruin", [b"[", b'pin = "12"', b"\xff\0\0"])
def test_a_damaged_copy_does_not_spoil_sound_settings(path, ruin):
    start_with(path, WORDS_LAST)
    for copy in copies():
        copy.write_bytes(ruin)
    assert start_with(path, 'title = "New"').settings.venue.title == "New"


@pytest.mark.parametrize("content", [None, TEMPLATE, "pin = 2468"])
def test_the_doctor_says_that_the_pin_is_kept_and_how_to_remove_it(path, content):
    start_with(path, WORDS_LAST)
    path.unlink() if content is None else path.write_text(content, "utf-8")
    before = [copy.read_bytes() for copy in copies()]
    with pytest.raises(doctor._WarningError, match=f"keeps its last PIN.*{REMOVAL}"):
        doctor._settings(PARSER.parse_args(["doctor"]))
    assert [copy.read_bytes() for copy in copies()] == before
