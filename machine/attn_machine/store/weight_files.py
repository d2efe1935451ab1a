"""A folder's safetensors files, read one tensor at a time so that none is held twice."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  Importing it teaches numpy the BF16 that most models are saved in.
import numpy as np
from safetensors import SafetensorError, safe_open

from attn_machine.arrays import Floats
from attn_machine.errors import InputError
from attn_machine.files import size_of
from attn_machine.store.catalogue import WEIGHTS
from attn_machine.store.folder_files import read_json
from attn_machine.store.machine import WEIGHT_LIMIT

SHARD_INDEX = f"{WEIGHTS}.index.json"
PICKLED = ".bin", ".pt", ".pth", ".ckpt", ".pkl"
KINDS = "F32", "F16", "BF16", "F64"
LONGEST_POINTER = 1024  # Git LFS leaves a text of at most this many bytes in a file's place.


class WeightFiles:
    """Making one reads only the headers. Names are given without `prefix`."""

    def __init__(self, folder: Path, prefix: str) -> None:
        self._folder = folder
        self._found: dict[str, tuple[Path, Any, str]] = {}
        for path in _paths(folder):
            is_short = size_of(path, "weights file") <= LONGEST_POINTER
            with _reading(path):
                if is_short and path.read_bytes().startswith(b"version "):
                    raise InputError(f"{path} is a Git LFS pointer, not the weights themselves")
                file: Any = safe_open(path, "numpy", backend="pread")
            names = file.keys()
            self._found |= {name.removeprefix(prefix): (path, file, name) for name in names}

    def __contains__(self, name: str) -> bool:
        return name in self._found

    def check(self, name: str, size: tuple[int, ...]) -> None:
        if name not in self:
            raise InputError(f"the weights in {self._folder} lack {name}, which the model needs")
        path, file, stored = self._found[name]
        entry = file.get_slice(stored)
        if entry.get_dtype() not in KINDS:
            raise InputError(
                f"{path} holds {name} as {entry.get_dtype()}: "
                f"only {', '.join(KINDS)} can be read, and no quantised weights"
            )
        if entry.get_shape() != list(size):
            raise InputError(
                f"{path} does not fit its configuration: {name} is {entry.get_shape()}, "
                f"not {list(size)}"
            )

    def read(self, name: str) -> Floats:
        """Return a tensor that has passed `check`, in 32 bits however it was stored."""
        path, file, stored = self._found[name]
        with _reading(path), np.errstate(over="ignore"):
            tensor: Floats = file.get_tensor(stored).astype(np.float32, copy=False)
        if not -WEIGHT_LIMIT <= tensor.min() <= tensor.max() <= WEIGHT_LIMIT:
            raise InputError(f"{path} is damaged: {name} holds NaN, or numbers too large")
        return tensor


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    except SafetensorError as error:
        raise InputError(
            f"{path} is cut off, or not in the safetensors format. Copy it again ({error})"
        ) from error


def _paths(folder: Path) -> list[Path]:
    if os.path.exists(folder / WEIGHTS):
        return [folder / WEIGHTS]
    if isinstance(shards := read_json(folder / SHARD_INDEX).get("weight_map"), dict):
        return [folder / Path(name).name for name in sorted(set(map(str, shards.values())))]
    others = sorted(folder.glob("*"))
    if pickles := [path.name for path in others if path.suffix.lower() in PICKLED]:
        raise InputError(
            f"{folder} has only pickled weights ({pickles[0]}), which can run code when they are "
            f"opened: save the model as {WEIGHTS}"
        )
    raise InputError(f"{folder} has no weights: {WEIGHTS} is missing")
