"""Whether a download's files are the right ones. Zeros in a tensor would look like any weights."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

import platformdirs
from safetensors import SafetensorError, safe_open

from attn_machine.errors import InputError
from attn_machine.files import make_folder, write_atomically
from attn_machine.store.catalogue import CONFIG, Download, File


def has_checksum(path: Path, file: File) -> bool:
    with suppress(OSError):
        if path.stat().st_size == file.size:
            with path.open("rb") as stored:
                return hashlib.file_digest(stored, "sha256").hexdigest() == file.sha256
    return False


def is_still_sound(path: Path, file: File) -> bool:
    """Answer as `has_checksum` does, without reading a file that is untouched since it passed."""
    note = platformdirs.user_state_path("attn-machine", appauthor=False) / "checked" / file.sha256
    try:
        found = path.stat()
    except OSError:
        return False
    stamp = repr((found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)).encode()
    with suppress(OSError):
        if note.read_bytes() == stamp:
            return True
    if not has_checksum(path, file):
        return False
    with suppress(InputError):  # On a read-only disk, the file is read every time.
        make_folder(note.parent)
        write_atomically(note, stamp)
    return True


def unsound_files(download: Download) -> list[File]:
    """Read all of the download's files, and list those that are missing or damaged."""
    return [file for file in download.files if not has_checksum(download.folder / file.name, file)]


def holds_another_model(download: Download) -> bool:
    """Tell a user's own model in the download's folder from a damaged copy of the download."""
    config, weights = download.folder / CONFIG, download.folder / download.weights.name
    if is_still_sound(weights, download.weights):
        return False
    if any(is_still_sound(config, file) for file in download.files if file.name == CONFIG):
        return can_be_opened(weights) and weights.stat().st_size != download.weights.size
    return can_be_opened(weights) or _holds_settings(config)


def can_be_opened(weights: Path) -> bool:
    with suppress(OSError, SafetensorError), safe_open(weights, "numpy"):
        return True
    return False


def _holds_settings(config: Path) -> bool:
    with suppress(OSError, ValueError):
        return bool(json.loads(config.read_bytes()))
    return False
