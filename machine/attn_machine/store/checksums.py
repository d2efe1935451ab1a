"""Whether a large file is the one that it should be. Zeros in a tensor look like any weights."""

import hashlib
from contextlib import suppress
from pathlib import Path

import platformdirs

from attn_machine.errors import InputError
from attn_machine.files import make_folder, write_atomically


def has_checksum(path: Path, sha256: str) -> bool:
    with suppress(OSError), path.open("rb") as stored:
        return hashlib.file_digest(stored, "sha256").hexdigest() == sha256
    return False


def is_still_sound(path: Path, sha256: str) -> bool:
    """The same answer, without reading a file that has not been touched since it last passed."""
    note = platformdirs.user_state_path("attn-machine", appauthor=False) / "checked" / sha256
    try:
        found = path.stat()
    except OSError:
        return False
    stamp = repr((found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)).encode()
    with suppress(OSError):
        if note.read_bytes() == stamp:
            return True
    if not has_checksum(path, sha256):
        return False
    with suppress(InputError):  # on a read-only disk it is read every time
        make_folder(note.parent)
        write_atomically(note, stamp)
    return True
