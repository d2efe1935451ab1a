"""A Hugging Face folder as a machine. All is checked before a weight is read."""

import math
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.errors import InputError
from attn_machine.store.catalogue import CONFIG
from attn_machine.store.families import described_by
from attn_machine.store.families.family import READ_OUT, Family, Stored
from attn_machine.store.folder_files import read_json
from attn_machine.store.gpt2 import MARK
from attn_machine.store.machine import Description, Machine
from attn_machine.store.memory import check_room_in_memory
from attn_machine.store.tokenizer_files import read_tokenizer
from attn_machine.store.weight_files import WeightFiles
from attn_machine.text.alphabet import ALPHABET
from attn_machine.text.tokenizer import BY_LETTER


def open_folder(
    folder: Path,
    name: str,
    source: str,
    start: bool,
    context: int,
    progress: Callable[[float], None],
) -> Machine:
    """`progress` hears what share of the weights has been read."""
    if not os.path.exists(folder / CONFIG):
        if any(folder.glob("*.gguf")):
            raise InputError(f"{folder} holds a GGUF file, and only safetensors can be read")
        raise InputError(
            f"{folder} is a folder, not a machine file, and has no {CONFIG} as a model's folder has"
        )
    settings = read_json(folder / CONFIG)
    family = described_by(settings, folder / CONFIG)
    shape, wanted = family.shape(), family.tensors()
    parameters = sum(math.prod(stored.size) for stored in wanted.values())
    if not family.tie_word_embeddings:
        parameters += shape.d_vocab * shape.d_model
    check_room_in_memory(folder, parameters)

    files = WeightFiles(folder, family.PREFIX)
    wanted = _with_read_out(wanted, family, files)
    for theirs, stored in wanted.items():
        files.check(theirs, stored.size)
    our_own = settings.get(MARK[0]) == MARK[1] and shape.d_vocab == len(ALPHABET)
    tokenizer = BY_LETTER if our_own else read_tokenizer(folder, settings, family, start)

    longest, shape = shape.n_ctx, replace(shape, n_ctx=min(shape.n_ctx, context))
    description = Description(0, shape, "", recipe={}, books=[], record=[])
    tensors = _our_tensors(wanted, files, family.tie_word_embeddings, progress)
    machine = Machine(
        name, description, tensors, source, tokenizer, family.arithmetic(), longest_text=longest
    )
    machine.weights_at(0)  # Do this now, while whoever opened it is waiting anyway.
    return machine


def _with_read_out(
    wanted: dict[str, Stored], family: Family, files: WeightFiles
) -> dict[str, Stored]:
    """A tied embedding and read-out may be stored under either name, or under both."""
    embedding = wanted[family.EMBEDDING]
    if family.tie_word_embeddings and READ_OUT not in files:
        return wanted
    if family.tie_word_embeddings and family.EMBEDDING not in files:
        return {READ_OUT if n == family.EMBEDDING else n: each for n, each in wanted.items()}
    # It is read first, so that a mere copy is let go of before the memory fills.
    return {READ_OUT: Stored(embedding.size, "unembed.W_U", np.transpose), **wanted}


def _arranged(wanted: dict[str, Stored], files: WeightFiles) -> Iterator[Floats]:
    """Most of the wait is for the system to supply fresh memory, and two threads halve that."""
    with ThreadPoolExecutor(2, "reader") as threads:
        yield from threads.map(lambda name: wanted[name].arrange(files.read(name)), wanted)


def _our_tensors(
    wanted: dict[str, Stored], files: WeightFiles, tied: bool, progress: Callable[[float], None]
) -> dict[str, Floats]:
    """Each has a leading axis of one, since the model has just one step on record."""
    tensors: dict[str, Floats] = {}
    done, total = 0, sum(math.prod(stored.size) for stored in wanted.values())
    for (_, ours, _), tensor in zip(wanted.values(), _arranged(wanted, files), strict=True):
        tensor.flags.writeable = False
        tensors |= {ours: tensor} if isinstance(ours, str) else dict(zip(ours, tensor, strict=True))
        # Like transformers, we believe a read-out that differs, whatever the config says of it.
        read_out = tensors.get("unembed.W_U") if tied and ours == "embed.W_E" else None
        if read_out is not None and np.array_equal(read_out.T, tensor):
            del tensors["unembed.W_U"]
        del read_out
        done += tensor.size
        progress(done / total)
    return {name: tensor[None] for name, tensor in tensors.items()}
