"""A copy of the settings with which a kiosk last opened, for the day that their file is damaged."""

import hashlib
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from attn_machine.errors import InputError
from attn_machine.files import make_folder, write_atomically
from attn_machine_ui.toml_files import read_text_file
from attn_machine_ui.user_files.folders import state_folder
from attn_machine_ui.user_files.settings import stated_safeguards

PRIVATE = 0o600  # It holds the PIN.
TICK = 2  # Some disks tell files' times apart only by this many seconds.


class LastGood:
    def __init__(self, settings: Path, machine: object, lesson: object, words: object) -> None:
        """Each set of files has a copy, and all flags share that of the settings file alone."""
        self._own = _copy_for(settings, machine, lesson, words)
        self._copies = {self._own, _copy_for(settings, None, None, None)}

    def has_opened(self) -> bool:
        """Whether a kiosk has opened with this very set of files."""
        return os.path.exists(self._own)

    def recall(self) -> str | None:
        """None if a kiosk has never opened with this settings file."""
        return _newest(self._copies)

    def keep(self, text: str) -> None:
        with suppress(InputError, OSError):
            make_folder(state_folder())
            # It must be the newest even if a flat battery has set the clock back.
            when = max([time.time(), *(_written_at(copy) + TICK for copy in _all_copies())])
            for copy in self._copies:
                write_atomically(copy, text.encode(), PRIVATE)
                os.utime(copy, (when, when))


def last_opened() -> str | None:
    """The settings of this account's latest kiosk, whichever file they came from."""
    return _newest(_all_copies())


def _copy_for(*files: object) -> Path:
    name = hashlib.sha256(os.fsencode("\n".join(map(str, files)))).hexdigest()[:12]
    return state_folder() / f"last-good-{name}.toml"


def _all_copies() -> list[Path]:
    with suppress(OSError):
        return list(state_folder().glob("last-good-*.toml"))
    return []


def _written_at(copy: Path) -> float:
    with suppress(OSError):
        return copy.stat().st_mtime
    return 0


def _newest(copies: Iterable[Path]) -> str | None:
    """A copy that is itself damaged is passed over."""
    for copy in sorted(copies, key=_written_at, reverse=True):
        with suppress(InputError):
            text = read_text_file(copy, "copy of the settings")
            stated_safeguards(text, copy)
            return text
    return None
