"""Reading and writing users' files, with failures reported in plain words."""

import os
import re
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from attn_machine.errors import InputError

_UNICODE = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"
_USUAL = "cp1252", "gb18030"  # the code pages of the exhibit's own languages
_OTHER_LATIN = "cp1250", "cp1254", "iso8859-2", "mac-roman"
_OTHER_SCRIPTS = "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "cp950"
_SURE = 0.1  # With less confidence than this, chardet mixes up those scripts.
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
    return b" %b " % b" ".join(part for part in re.split(rb'["\r\n]', data) if not part.isascii())


def _encoding_of(sample: bytes) -> str | None:
    import chardet  # here, because loading its models would slow every start

    # Offered everything, it takes the Italian "ì" for Czech, and "è" for Russian.
    names = [*_UNICODE, *_USUAL]
    if sum(byte > 127 for byte in sample[: chardet.DEFAULT_MAX_BYTES]) > 3:
        names += _OTHER_LATIN + (_OTHER_SCRIPTS if re.search(rb"[\x80-\xff]{3}", sample) else ())
    guess = chardet.detect(sample, include_encodings=names, compat_names=False)
    is_doubtful = guess["encoding"] in _OTHER_SCRIPTS and guess["confidence"] < _SURE
    return None if is_doubtful else guess["encoding"]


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


def write_atomically(path: Path, data: bytes | Iterable[bytes], mode: int | None = None) -> None:
    """Leave either the old file or the whole new one, with this mode or the user's usual one.

    A large file may be given in pieces, so that it is never in memory as a whole.
    """
    check_writable(path)
    draft = _draft_beside(path)
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(mode)
            file.writelines([data] if isinstance(data, bytes) else data)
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
