"""Machine files: one `.safetensors` file a training run. `docs/machine-file.md` has the format."""

import json
import math
import os
import zlib
from collections.abc import Callable
from dataclasses import astuple
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import safetensors.numpy
from safetensors import SafetensorError

from attn_machine.arrays import Floats
from attn_machine.errors import InputError
from attn_machine.files import read_bytes, write_atomically
from attn_machine.model.weights import tensor_shapes
from attn_machine.store.catalogue import CONFIG, DOWNLOADS, WEIGHTS
from attn_machine.store.locating import DEFAULT_MACHINE, SHIPPED, locate
from attn_machine.store.machine import WEIGHT_LIMIT, Description, Machine
from attn_machine.text.alphabet import ALPHABET

FORMAT = 1
METADATA_KEY = "attn_machine"
TWINS = (DEFAULT_MACHINE, "books-only")  # the same first weights, on different diets
RIVALS = (*TWINS, "one-layer")  # The third had the default's diet.
LENGTH_BYTES = 8  # A safetensors file opens with the length of its JSON header.

RECORDED_ROLES = ("induction", "previous", "two-back", "spaces")
LIMIT_MB = 500
CONTEXT_LIMITS = (64, 1024)  # the copy and own-word tests need 64 letters
LAYER_LIMIT = 128
# A pretrained model's trace takes megabytes a token. Writing keeps none, so it can hold more.
WINDOW_TOKENS, MOST_TOKENS, WRITING_TOKENS = 64, 256, 1024


class _UnfitError(Exception):
    """What is wrong with a file, worded to follow its name."""


def save_machine(machine: Machine, path: Path) -> None:
    # safetensors silently scrambles an array that is not contiguous.
    tensors: dict[str, Any] = {
        name: np.ascontiguousarray(tensor) for name, tensor in machine.tensors.items()
    }
    tensors["steps"] = np.array(machine.steps, dtype=np.int64)
    # One key only: with several, their order and so the saved bytes vary from run to run.
    metadata = {METADATA_KEY: msgspec.json.encode(machine.description).decode()}
    write_atomically(path, safetensors.numpy.save(tensors, metadata))


def load_machine(
    name_or_path: str | Path = DEFAULT_MACHINE,
    start: bool = True,
    context: int = WINDOW_TOKENS,
    progress: Callable[[float], None] = lambda _: None,
) -> Machine:
    """Open a shipped machine or a download by name, or a machine file or a model's folder.

    A pretrained model holds at most `context` tokens, and has its start token if `start` is true.
    `progress` hears what share of its weights has been read.
    """
    path, name, source = locate(name_or_path)
    if os.path.isdir(path):
        # These load the libraries for tokenizers and the hub, which would slow every start.
        from attn_machine.store.download import check_download
        from attn_machine.store.model_folder import open_folder

        if source in DOWNLOADS and DOWNLOADS[source].is_here:
            check_download(DOWNLOADS[source])
        return open_folder(path, name, source, start, context, progress)
    if path.name == WEIGHTS and os.path.exists(path.with_name(CONFIG)):
        raise InputError(f"{path} is not a machine file, but some other model's: name its folder")
    if path.suffix.lower() == ".gguf":
        raise InputError(f"{path} is a GGUF file, and only a folder of safetensors can be read")
    data = read_bytes(path, "machine file", LIMIT_MB)
    try:
        header = _read_header(data)
        description = _read_description(header)
        if source in SHIPPED and zlib.crc32(data) != SHIPPED[source]:
            raise _UnfitError("is damaged: it fails its checksum. Install attn-machine again")
        return Machine(name, description, _read_tensors(data, header, description), source)
    except _UnfitError as problem:
        raise InputError(f"{path} {problem}") from problem


def _read_header(data: bytes) -> dict[str, Any]:
    """Read the header here, because the library cannot tell a cut-off file from a foreign one."""
    if not data:
        raise _UnfitError("is empty")
    if data.startswith(b"version https://git-lfs"):
        raise _UnfitError("is a Git LFS pointer, not the machine file itself")
    header_end = LENGTH_BYTES + int.from_bytes(data[:LENGTH_BYTES], "little")
    if data[LENGTH_BYTES : LENGTH_BYTES + 1] != b"{" or header_end > LIMIT_MB * 10**6:
        raise _UnfitError("is not a machine file: it is not in the safetensors format")
    if header_end > len(data):
        raise _UnfitError("is cut off inside its header: copy it again")
    try:
        header: dict[str, Any] = json.loads(data[LENGTH_BYTES:header_end])
        tensors = [entry for name, entry in header.items() if name != "__metadata__"]
        whole = header_end + max((int(entry["data_offsets"][1]) for entry in tensors), default=0)
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
        raise _UnfitError("is damaged: its header cannot be read") from error
    if whole > len(data):
        raise _UnfitError(f"is cut off: it has {len(data):,} of {whole:,} bytes. Copy it again")
    return header


def _read_description(header: dict[str, Any]) -> Description:
    metadata = header.get("__metadata__")
    if not isinstance(metadata, dict) or METADATA_KEY not in metadata:
        raise _UnfitError(
            f"is not a machine file: it is some other model's, with no {METADATA_KEY!r} metadata"
        )
    try:
        fields = json.loads(metadata[METADATA_KEY])
        version = fields.get("format") if isinstance(fields, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise _UnfitError(
                f"is in format {version}, newer than this program's format {FORMAT}: "
                "update attn-machine"
            )
        description = msgspec.convert(fields, Description)
    except (ValueError, TypeError, RecursionError, msgspec.ValidationError) as error:
        raise _UnfitError(f"is damaged: its description cannot be read ({error})") from error
    _check_model(description)
    _check_measurements(description)
    return description


def _check_model(description: Description) -> None:
    shape = description.shape
    if description.format != FORMAT:
        raise _UnfitError(f"is in an unknown format, {description.format}")
    if description.alphabet != ALPHABET or shape.d_vocab != len(ALPHABET):
        raise _UnfitError(f"uses another alphabet than this program's, {ALPHABET!r}")
    if (
        min(astuple(shape)) < 1
        or shape.d_model % 2
        or max(shape.n_layers, shape.n_heads) > LAYER_LIMIT
        or not CONTEXT_LIMITS[0] <= shape.n_ctx <= CONTEXT_LIMITS[1]
    ):
        raise _UnfitError(f"has sizes that this program cannot run: {shape}")


def _check_measurements(description: Description) -> None:
    steps = [moment.step for moment in description.record]
    if steps[:1] != [0] or any(earlier >= later for earlier, later in pairwise(steps)):
        raise _UnfitError("is damaged: its recorded steps do not rise from 0")
    names = [head.name for head in description.shape.heads]
    for moment in description.record:
        shares = [moment.heads.get(name, {}).get(role) for name in names for role in RECORDED_ROLES]
        if not math.isfinite(moment.loss) or not all(
            share is not None and 0 <= share <= 1 for share in [moment.copy, *shares]
        ):
            raise _UnfitError(
                f"is damaged: a measurement at step {moment.step} is missing, NaN or out of range"
            )
    for planted in description.own_word_test:
        if (
            len(planted.passage) > description.shape.n_ctx
            or not set(planted.passage) <= set(ALPHABET)
            or len(planted.word) < 3
            or planted.passage.count(planted.word) < 2
        ):
            raise _UnfitError("is damaged: a passage of its own-word test is not usable")


def _read_tensors(
    data: bytes, header: dict[str, Any], description: Description
) -> dict[str, Floats]:
    steps = [moment.step for moment in description.record]
    shapes = tensor_shapes(description.shape)
    wanted = {name: ("F32", [len(steps), *size]) for name, size in shapes.items()}
    wanted["steps"] = ("I64", [len(steps)])
    for name, (dtype, size) in wanted.items():
        if name not in header:
            raise _UnfitError(f"is damaged: the tensor {name} is missing")
        found = header[name].get("dtype"), header[name].get("shape")
        if found != (dtype, size):
            raise _UnfitError(
                f"is damaged: the tensor {name} is {found[0]} {found[1]}, not {dtype} {size}"
            )
    try:
        views = safetensors.deserialize(data)  # type: ignore[no-untyped-call]
    except SafetensorError as error:
        raise _UnfitError(f"is damaged: {error}") from error
    stored = {name: view["data"] for name, view in views}
    if np.frombuffer(stored["steps"], "<i8").tolist() != steps:
        raise _UnfitError("is damaged: its steps do not match its record")

    tensors = {name: np.frombuffer(stored[name], "<f4").reshape(wanted[name][1]) for name in shapes}
    for name, tensor in tensors.items():
        if not np.isfinite(tensor).all():
            raise _UnfitError(f"holds NaN or infinite numbers in {name}: its training went wrong")
        if np.abs(tensor).max() > WEIGHT_LIMIT:
            raise _UnfitError(f"is damaged: {name} holds numbers too large to compute with")
        tensor.flags.writeable = False
    return tensors
