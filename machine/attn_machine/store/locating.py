"""From what a user calls a machine to where it is. Nothing here loads one or uses the network."""

import os
import re
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from attn_machine.errors import InputError
from attn_machine.store.catalogue import CONFIG, DOWNLOADS

DEFAULT_MACHINE = "books-and-drills"
# Each has its file's CRC-32, which finds damage and is quick enough for every start.
SHIPPED = {
    DEFAULT_MACHINE: 0x6EFA2209,
    "books-only": 0x95C38784,
    "one-layer": 0xE3AF6D1D,
    "books-and-drills-v1": 0x214389D6,
}
REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*")  # such as Qwen/Qwen2.5-0.5B
SNAPSHOT = re.compile(r"models--([^/]+)/snapshots/[^/]+$")  # in Hugging Face's cache


class Located(NamedTuple):
    path: Path
    name: str
    source: str  # This opens it again, from any folder.


def locate(name_or_path: str | Path) -> Located:
    if isinstance(name_or_path, Path):
        return _at(name_or_path)
    name, path = name_or_path.lower(), Path(name_or_path)
    if name in SHIPPED:
        file = resources.files("attn_machine_weights") / f"{name}.safetensors"
        return Located(Path(str(file)), name, name)
    if download := DOWNLOADS.get(name):
        if not download.is_here:
            raise InputError(
                f"{download.title} is not in {download.folder}: run `attn-machine get {name}` "
                f"to download it, or name a folder by its path, such as ./{name}"
            )
        return Located(download.folder, name, name)
    if not name:
        raise InputError("the machine's name is empty")
    if os.path.lexists(path) or path.suffix.lower() == ".safetensors":
        return _at(path)
    if REPOSITORY.fullmatch(name_or_path):
        return _in_the_cache(name_or_path)
    if path.name == name_or_path and not path.suffix:
        raise InputError(
            f"the machine {name_or_path!r} does not exist: name a machine file, a model's folder, "
            f"or one of {', '.join([*SHIPPED, *DOWNLOADS])}"
        )
    return _at(path)


def is_pretrained(name_or_path: str) -> bool:
    """Whether this names a download, a model's folder, or a model in the cache."""
    return name_or_path.lower() in DOWNLOADS or os.path.exists(locate(name_or_path).path / CONFIG)


def _at(path: Path) -> Located:
    whole = Path(os.path.abspath(path))  # noqa: PTH100
    for name, download in DOWNLOADS.items():
        if path == download.folder:
            return Located(path, name, name)
    if snapshot := SNAPSHOT.search(whole.as_posix()):
        return Located(path, snapshot[1].replace("--", "/"), str(whole))
    return Located(path, whole.name if os.path.isdir(path) else path.stem, str(whole))


def _in_the_cache(repository: str) -> Located:
    from huggingface_hub import try_to_load_from_cache  # It is slow to import, and seldom needed.

    try:
        config = try_to_load_from_cache(repository, CONFIG)
    except (ValueError, OSError):
        config = None
    if not isinstance(config, str):
        raise InputError(
            f"the machine {repository!r} does not exist, as a path or in your Hugging Face cache. "
            f"If it is a model on Hugging Face, run `attn-machine get {repository}` first"
        )
    return Located(Path(config).parent, repository, repository)
