"""The survey of a large model's heads. It takes seconds, so it is kept in the user's cache folder.

A stored survey is sealed with a checksum of itself, of the model's files as they stood, and of the
code that measured it. If any of those has changed, the seal does not match and it is taken again.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

import msgspec
import platformdirs

from attn_machine import __version__, measure, model
from attn_machine.errors import InputError
from attn_machine.files import make_folder, read_bytes, write_atomically
from attn_machine.measure.repeats import marking_repeats, repeated_tokens
from attn_machine.store.locating import locate
from attn_machine.store.machine import Machine, Survey

LIMIT_MB = 10


def surveyed(machine: Machine, progress: Callable[[float], None] = lambda _: None) -> Machine:
    """The machine with its heads' roles. `progress` hears what share of it has been measured."""
    if machine.has_record or machine.survey:
        return machine
    survey = _recalled(machine)
    if survey is None:
        survey = _measured(machine, progress)
        _keep(survey, machine)
    return replace(machine, survey=survey)


def _measured(machine: Machine, progress: Callable[[float], None]) -> Survey:
    work, layers = marking_repeats(machine), count(1)
    try:
        while True:
            next(work)  # It pauses after each layer, and then a few times in the read-out.
            progress(min(1, next(layers) / machine.shape.n_layers))
    except StopIteration as end:
        return Survey(end.value.copy, end.value.shares)


def _recalled(machine: Machine) -> Survey | None:
    with suppress(InputError, OSError):
        seal, _, body = read_bytes(_file_for(machine), "survey", LIMIT_MB).partition(b"\n")
        if seal == _seal(body, machine):
            return msgspec.json.decode(body, type=Survey)
    return None


def _keep(survey: Survey, machine: Machine) -> None:
    with suppress(InputError, OSError):  # On a read-only disk, it is measured every time.
        path, body = _file_for(machine), msgspec.json.encode(survey)
        make_folder(path.parent)
        write_atomically(path, _seal(body, machine) + b"\n" + body)


def _file_for(machine: Machine) -> Path:
    """A model has one file for each exam, which depends on its start token and its room."""
    folder, exam = locate(machine.source).path.absolute(), repeated_tokens(machine)[0]
    name = hashlib.sha256(bytes(folder) + exam.tobytes()).hexdigest()[:32]
    return surveys_folder() / name


def surveys_folder() -> Path:
    return platformdirs.user_cache_path("attn-machine", appauthor=False) / "surveys"


def _seal(body: bytes, machine: Machine) -> bytes:
    folder = locate(machine.source).path
    files = sorted([*folder.glob("*.safetensors"), *folder.glob("*.json")])
    stamps = [(s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in map(Path.stat, files)]
    return hashlib.sha256(_method() + repr(stamps).encode() + body).hexdigest().encode()


@cache
def _method() -> bytes:
    """An installer may leave the source out, and then the release's number speaks for it."""
    folders = (Path(package.__path__[0]) for package in (measure, model))
    sources = [path.read_bytes() for folder in folders for path in sorted(folder.glob("*.py"))]
    return hashlib.sha256(b"".join([__version__.encode(), *sources])).digest()
