"""What a kiosk opens with. Once it has worked, a damaged file costs only what was in that file.

Until then a fault stops the start, because whoever is setting it up is there to mend it.
"""

import os
from argparse import Namespace
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from attn_machine.errors import InputError
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.unattended.attendant import Rules
from attn_machine.store.catalogue import DOWNLOADS
from attn_machine_ui.commands.flags import load_words, state_to_show, warn
from attn_machine_ui.i18n.words import use_curators_words
from attn_machine_ui.kiosk.last_good import LastGood
from attn_machine_ui.kiosk.reporting import Start
from attn_machine_ui.kiosk.safeguards import Safeguards
from attn_machine_ui.toml_files import encoding_warnings, read_text_file
from attn_machine_ui.user_files.settings import Settings, parse_settings, usual_settings

LESSON_FLAGS = "lesson", "stop"
# Those that name a machine, or may make sense only of that machine.
MACHINE_FLAGS = (
    "machine", "no_start", "gpt2", "door", "beat", "step", "pull", "aim", "turn", "hide", "lift",
    "letter",
)  # fmt: skip
# The keys of the settings that depend on other files, and what stands in for them.
STAND_INS = {"machine": "the shipped machine", "languages": "every language"}


class Opened(NamedTuple):
    state: MachineState
    rules: Rules
    remember: Callable[[], None]  # call once it is on the screen


def open_kiosk(
    options: Namespace, start: Start, note: Callable[[str], None], withdrawn: Collection[str] = ()
) -> Opened:
    # A lesson's large models are opened before the window, so they may be why starts keep failing.
    if start == Start.PLAIN and options.lesson is not None:
        note("falling back to the lesson without its large models")
        withdrawn = DOWNLOADS
    return _Opening(options, start, note).open(withdrawn)


class _Opening:
    def __init__(self, options: Namespace, start: Start, note: Callable[[str], None]) -> None:
        self._options, self._start, self._note = options, start, note
        self._path: Path = (options.config or usual_settings()).absolute()
        self._copy = LastGood(self._path, options.machine, options.lesson, options.words)
        self._last_good = self._copy.recall()
        self._safeguards = Safeguards(self._path, self._last_good)
        self._faults: list[str] = []

    def open(self, withdrawn: Collection[str]) -> Opened:
        self._load_words()
        settings, sound_text = self._settings()
        settings = replace(settings, venue=settings.venue.without(*withdrawn))
        state = self._state(settings)
        if sound_text is None:
            return Opened(state, settings.rules, lambda: None)
        return Opened(state, settings.rules, lambda: self._copy.keep(sound_text))

    def _forgive(self, fault: Exception, in_settings: bool = False) -> None:
        has_worked = self._last_good is not None if in_settings else self._copy.has_opened()
        if self._start == Start.FIRST and not has_worked:
            raise fault
        told = str(fault) if isinstance(fault, InputError) else repr(fault)
        if told not in self._faults:
            self._faults.append(told)
            self._note(told)

    def _load_words(self) -> None:
        try:
            load_words(self._options)
        except Exception as fault:
            self._forgive(fault)
            self._note("falling back to the shipped words")
            use_curators_words(None)
            self._options = _without(self._options, "lang")

    def _present_text(self) -> str | None:
        is_optional = self._options.config is None and not self._last_good
        if is_optional and not os.path.exists(self._path):
            return ""
        warn(encoding_warnings(self._path))
        try:
            text = read_text_file(self._path, "settings file")
            self._safeguards.check_whole(text)
        except InputError as fault:
            self._forgive(fault, in_settings=True)
            return None
        return text

    def _settings(self) -> tuple[Settings, str | None]:
        """With the text to keep as the last good one, if any served."""
        present = self._present_text()
        for text, left_out in self._settings_to_try(present):
            try:
                restored = self._safeguards.restored(text)
                settings = parse_settings(restored, self._path, left_out)
            except Exception as fault:
                self._forgive(fault, in_settings=True)
                continue
            self._note_safeguards(text if text == present else "", restored)
            instead = ["the last good settings"] * (text != present)
            instead += [STAND_INS[key] for key in left_out]
            if instead:
                self._note(f"falling back to {' and '.join(instead)}")
            return settings, restored
        restored = self._safeguards.restored("")
        self._note_safeguards("", restored)
        self._note("falling back to the default settings")
        return parse_settings(restored, self._path), None

    def _note_safeguards(self, from_the_file: str, restored: str) -> None:
        kept = self._safeguards.what_is_kept(from_the_file)
        for line in (*kept, *self._safeguards.what_has_changed(restored)):
            self._note(line)

    def _settings_to_try(self, present: str | None) -> Iterator[tuple[str, tuple[str, ...]]]:
        omissions = (), ("machine",), ("languages",), ("machine", "languages")
        for left_out in omissions:
            if self._start != Start.PLAIN or "machine" in left_out:
                texts = dict.fromkeys((present, self._last_good))
                yield from ((text, left_out) for text in texts if text is not None)

    def _state(self, settings: Settings) -> MachineState:
        options = self._options
        if self._start == Start.PLAIN:
            options = _without(options, *MACHINE_FLAGS)
        for left_out, instead in (
            ((), ""),
            (LESSON_FLAGS, "the exhibit without its lesson"),
            (MACHINE_FLAGS, "the exhibit without the machine that its flags name"),
        ):
            try:
                state = state_to_show(_without(options, *left_out), settings)
            except Exception as fault:
                self._forgive(fault)
                continue
            if instead:
                self._note(f"falling back to {instead}")
            return state
        self._note("falling back to the shipped machine, and no lesson")
        settings = replace(settings, machine=None)
        return state_to_show(_without(options, *LESSON_FLAGS, *MACHINE_FLAGS), settings)


def _without(options: Namespace, *flags: str) -> Namespace:
    return Namespace(**vars(options) | dict.fromkeys(flags))
