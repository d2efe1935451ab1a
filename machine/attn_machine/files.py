"""Reading and writing users' files, with failures reported in plain words."""

import os
import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from typing import TypeVar

from attn_machine.errors import InputError

_UNICODE = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"
_USUAL = "cp1252", "gb18030"  # those of the exhibit's own languages
# What chardet's confidence in each code page is multiplied by, since it knows nothing of how
# common they are. It would take a short Chinese title for Korean, and Dutch for Lithuanian.
_CODE_PAGES = {
    **dict.fromkeys((*_USUAL, "cp1250", "iso8859-2", "mac-roman", "cp932", "big5hkscs"), 1.0),
    "cp1254": 0.7, "cp1257": 0.7,
}  # fmt: skip
# In these, whole words are beyond ASCII. Without such a word, "è" would pass for Russian.
_OTHER_SCRIPTS = {
    **dict.fromkeys(("cp1253", "cp1255", "cp1256", "cp874", "koi8-r"), 0.7),
    "cp1251": 1.0, "cp949": 0.3,
}  # fmt: skip
_WORD_BEYOND_ASCII = re.compile(rb"[\x80-\xff]{3}")
_PHRASE = re.compile(rb'[^"\r\n]+')
_PHRASES_SAMPLED = 3000
_DOUBT = 0.04  # a lead in confidence that means nothing if only one byte is beyond ASCII
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # in seconds, between tries at a file that is in use
T = TypeVar("T")


class FileInUseError(InputError):
    """A later try may succeed."""


def size_of(path: Path, kind: str) -> int:
    """The size in bytes of a file that is about to be read. `kind` says what it should be."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a {kind}")
        if not path.exists():
            raise InputError(f"the {kind} {path} does not exist")
        if not path.is_file():
            raise InputError(f"{path} is not an ordinary file, so it cannot be a {kind}")
        return path.stat().st_size
    except OSError as error:
        raise InputError(f"cannot read the {kind} {path}: {error.strerror}") from error


def read_bytes(path: Path, kind: str, limit_mb: int) -> bytes:
    if size_of(path, kind) > limit_mb * 10**6:
        raise InputError(f"{path} is too large: the limit for a {kind} is {limit_mb} MB")
    try:
        return _patiently(path.read_bytes)
    except OSError as error:
        raise InputError(f"cannot read the {kind} {path}: {error.strerror}") from error


def decode_text(data: bytes, path: Path, warn: Callable[[str], None] | None = None) -> str:
    """Text with any kind of line end. `warn` is told when its encoding is only a guess."""
    return _decoded(data, path, warn).replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes, path: Path, warn: Callable[[str], None] | None) -> str:
    wide = b"\0" in data  # as UTF-16 is, which could otherwise pass for UTF-8
    if not wide:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    if encoding := _encoding_of(data if wide else _phrases_beyond_ascii(data)):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if warn and encoding not in _UNICODE:
                name = encoding.upper().replace("CP", "Windows-")
                warn(
                    f"{path} is not Unicode, so it was read as {name}, which may be wrong: "
                    "save it as UTF-8"
                )
            return text
    raise InputError(
        f"{path} is not plain text in an encoding that can be told for sure: save it as UTF-8",
        "not_text" if wide else "encoding",
        path.name,
    )


def _phrases_beyond_ascii(data: bytes) -> bytes:
    """English keys and comments would outvote the few words that show the encoding."""
    phrases = (found[0] for found in _PHRASE.finditer(data) if not found[0].isascii())
    return b" %b " % b" ".join(islice(phrases, _PHRASES_SAMPLED))


def _encoding_of(sample: bytes) -> str | None:
    """A close call goes to a usual code page's reading. One between two others has no answer."""
    import chardet  # here, because loading its models would slow every start

    sample = sample[: chardet.DEFAULT_MAX_BYTES]
    if b"\0" not in sample and _is_damaged_utf_8(sample):
        return None
    weights = dict.fromkeys(_UNICODE, 1.0) | _CODE_PAGES
    if _WORD_BEYOND_ASCII.search(sample):
        weights |= _OTHER_SCRIPTS
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=weights, compat_names=False
    )
    scores = {name: g["confidence"] * weights[name] for g in guesses if (name := g["encoding"])}
    if not scores:
        return None
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    doubt = _DOUBT / max(1, sum(byte > 127 for byte in sample))
    close = [name for name in ranked if scores[name] >= scores[ranked[0]] - doubt]
    usual = {sample.decode(name, "replace") for name in _USUAL if name in scores}
    readings = {name: sample.decode(name, "replace") for name in close}
    alike = len(set(readings.values())) == 1
    return next((name for name in close if alike or readings[name] in usual), None)


def _is_damaged_utf_8(sample: bytes) -> bool:
    """One stray byte would otherwise turn every other accent in the file into two or three."""
    text = sample.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    return "\ufeff" in text[:2] or sum(not char.isascii() for char in text) > 5 * broken > 0


def check_writable(path: Path) -> None:
    """Fail now, and not after the work, if the result could not be saved."""
    try:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: the folder {path.parent} does not exist")
        draft = _draft_beside(path)
        draft.touch(exist_ok=False)
        draft.unlink()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def write_atomically(path: Path, data: bytes, mode: int | None = None) -> None:
    """Leave either the old file or the whole new one, with this mode or the user's usual one."""
    check_writable(path)
    draft = _draft_beside(path)
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        replace_file(draft, path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def replace_file(draft: Path, path: Path) -> None:
    try:
        _patiently(lambda: draft.replace(path))
    except PermissionError as error:
        cause = "another program has it open, or it is read-only"
        raise FileInUseError(f"cannot write {path}: {cause}") from error


def _patiently(attempt: Callable[[], T]) -> T:
    """On Windows, reading and replacing shut each other out, and so may a virus scanner."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return attempt()
        time.sleep(pause)
    return attempt()


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error


def unused_path(folder: Path, stem: str, *suffixes: str) -> Path:
    """A numbered name, with the first suffix, that is free in the folder with all of them."""
    make_folder(folder)
    names = ([folder / f"{stem}-{n}{suffix}" for suffix in suffixes] for n in count(1))
    return next(paths[0] for paths in names if not any(map(os.path.lexists, paths)))


def _draft_beside(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(8)}.part")
