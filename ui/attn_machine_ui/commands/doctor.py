"""`attn-machine doctor`: check what the exhibit needs, and say how to cure what is wrong."""

import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from attn_machine.errors import InputError
from attn_machine.exhibit.library import open_download, sweep_up
from attn_machine.exhibit.surveys import surveyed
from attn_machine.store.catalogue import DOWNLOADS, Download, titles_of
from attn_machine.store.checksums import holds_another_model, unsound_files
from attn_machine.store.download import damage
from attn_machine.store.locating import SHIPPED
from attn_machine.store.machine_file import load_machine
from attn_machine.store.torch_folder import HOW_TO_GET_IT, find_torch
from attn_machine_ui.commands.flags import load_words, machine_from, warn
from attn_machine_ui.i18n.words import languages, words_in
from attn_machine_ui.kiosk.last_good import LastGood
from attn_machine_ui.kiosk.safeguards import Safeguards
from attn_machine_ui.toml_files import encoding_warnings, read_text_file
from attn_machine_ui.user_files.folders import log_folder
from attn_machine_ui.user_files.lessons import locate_lesson, read_lesson
from attn_machine_ui.user_files.settings import parse_settings, usual_settings
from attn_machine_ui.user_files.stop_slides import check_pictures
from attn_machine_ui.window.system import preflight
from attn_machine_ui.window.system.application import start_qt

REINSTALL = "Install attn-machine again."
_OPEN_A_WINDOW = (
    "from attn_machine_ui.window.system.application import start_qt; app = start_qt(True); "
    "from attn_machine_ui.window.venues.kiosk_screen import list_screens; "
    "print(app.platformName(), 'with screens', list_screens())"
)


class _WarningError(Exception):
    """The exhibit runs in spite of it."""


def run(options: Namespace) -> int:
    checks: dict[str, Callable[[], str]] = {
        "libraries": _libraries,
        "display": _display,
        "words": partial(_words, options),
        "fonts": _fonts,
        "settings": partial(_settings, options),
        "machines": partial(_machines, options),
        **{name: partial(_download, download) for name, download in DOWNLOADS.items()},
        **({"lesson": partial(_lesson, options)} if options.lesson else {}),
        "logs": _logs,
        "voices": _voices,
        "training": _training,
    }
    failed = []
    for name, check in checks.items():
        try:
            verdict, finding = "ok", check()
        except _WarningError as warning:
            verdict, finding = "note", str(warning)
        except InputError as error:
            verdict, finding = "FAULT", str(error)
            failed.append(name)
        print(f"{verdict:6}{name:13} " + finding.replace("\n", "\n" + " " * 20))
    if failed:
        raise InputError(f"something is wrong with: {', '.join(failed)}")
    return 0


def _libraries() -> str:
    preflight.check_libraries()
    try:
        import PySide6.QtWidgets
    except ImportError as error:
        raise InputError(f"Qt does not load: {error}\n{REINSTALL}") from error
    return f"Qt for Python {PySide6.__version__}, Python {sys.version.split()[0]}"


def _display() -> str:
    """Try it in another process, since Qt ends the one in which it cannot open a display."""
    preflight.check_system()
    try:
        tried = subprocess.run(
            [sys.executable, "-P", "-c", _OPEN_A_WINDOW], capture_output=True, text=True, timeout=60
        )
    except subprocess.TimeoutExpired as error:
        raise InputError("the display does not answer. Log out and in again.") from error
    if tried.returncode:
        raise InputError(tried.stderr.strip().removeprefix("attn-machine: "))
    return tried.stdout.strip()


def _words(options: Namespace) -> str:
    load_words(options)
    return ", ".join(languages())


def _fonts() -> str:
    try:
        start_qt(on_screen=False)
        from attn_machine_ui.drawing.lettering import lacking_glyphs
    except (InputError, ImportError) as error:
        raise _WarningError("not checked, until the libraries are there") from error
    for language in languages():
        words = words_in(language)
        if lacking := lacking_glyphs("".join(words.entries.values()), words.font):
            raise InputError(
                f"no font has {' '.join(lacking[:10])}, which the language {language} uses.\n"
                f"Name a font that does in its file, as language.font."
            )
    return "every character of every language can be drawn"


def _settings(options: Namespace) -> str:
    path = options.config or usual_settings()
    is_absent = options.config is None and not os.path.exists(path)
    text = "" if is_absent else read_text_file(path, "settings file")
    pin = parse_settings(text, path).rules.pin
    _note_what_a_kiosk_keeps(options, path, text)
    if is_absent:
        return f"the defaults; `attn-machine settings` writes {path} for you to change"
    _note_encoding(path)
    if not pin:
        raise _WarningError(
            f"{path} is sound, but has no pin: after a kiosk's first two minutes, "
            "staff will need a keyboard to leave it"
        )
    return str(path)


def _note_what_a_kiosk_keeps(options: Namespace, path: Path, text: str) -> None:
    last_good = LastGood(path.absolute(), options.machine, options.lesson, options.words).recall()
    safeguards = Safeguards(path, last_good)
    notes = safeguards.what_is_kept(text)
    try:
        safeguards.check_whole(text)
    except InputError as fault:
        cause = fault if os.path.exists(path) else f"{path} does not exist"
        notes.insert(0, f"{cause}, so a kiosk uses its last good settings")
    if notes:
        raise _WarningError("\n".join(notes))


def _machines(options: Namespace) -> str:
    try:
        machines = [load_machine(name) for name in SHIPPED]
    except InputError as error:
        raise InputError(f"{error}\n{REINSTALL}") from error
    machines += [machine_from(options)] if options.machine else []
    return ", ".join(
        f"{machine.name} ({machine.parameters:,} parameters)"
        if not machine.has_record
        else f"{machine.name} ({len(machine.steps)} steps recorded)"
        for machine in machines
    )


def _download(download: Download) -> str:
    folder = download.folder
    if holds_another_model(download):
        raise _WarningError(f"{folder} holds some other model than {download.title}")
    if not download.is_here:
        how = f"`attn-machine get {download.name}` puts it in {folder}"
        return f"not downloaded, and not needed; {how}"
    if unsound := unsound_files(download):
        raise damage(download, unsound[0])
    return f"{folder}, with the right checksums"


def _lesson(options: Namespace) -> str:
    path = locate_lesson(options.lesson)
    machine = machine_from(options)
    machine = surveyed(machine)
    stops = read_lesson(path, machine)
    awaited = [stop.awaits for stop in stops if stop.awaits]
    skipped = [name for name in awaited if not DOWNLOADS[name].is_here]
    for name in sorted({*awaited} - {*skipped}):  # One is open at a time, as memory may be short.
        read_lesson(path, machine, open_download(name))
        sweep_up()
    check_pictures(path, enumerate(stops))
    _note_encoding(path)
    told = f"{path} has {len(stops)} stop{'s' * (len(stops) != 1)}"
    without = f"; {len(skipped)} will be skipped without {titles_of(skipped)}"
    return told + without * bool(skipped)


def _note_encoding(path: Path) -> None:
    if warnings := encoding_warnings(path):
        warn(warnings)
        raise _WarningError(f"{path} was read in a guessed encoding: save it as UTF-8")


def _logs() -> str:
    folder = log_folder()
    try:
        tempfile.TemporaryFile(dir=next(f for f in (folder, *folder.parents) if f.exists())).close()
    except OSError as error:
        raise _WarningError(
            f"cannot write in {folder} ({error.strerror}): a kiosk will run, but count no visits"
        ) from error
    return str(folder)


def _voices() -> str:
    """Name the languages in which Listen can read aloud."""
    try:
        from attn_machine_ui.window.access.voice import ask_for_languages, has_speech_module
    except ImportError:
        raise _WarningError("not looked for, since Qt cannot be loaded") from None
    if not has_speech_module():
        raise _WarningError('Listen needs the speech extra: pipx install --force ".[speech]"')
    spoken, trouble = ask_for_languages()
    if mute := [language for language in languages() if language not in spoken]:
        raise _WarningError(f"Listen has no voice for {', '.join(mute)}\n{trouble}".strip())
    return ", ".join(spoken)


def _training() -> str:
    if not find_torch():
        raise _WarningError(f"only training needs torch, which is not installed: {HOW_TO_GET_IT}")
    return "torch is installed"
