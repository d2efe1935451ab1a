"""A Hugging Face folder of GPT-2's class, as a machine. All is checked before a weight is read."""

import math
import os
from collections.abc import Callable
from pathlib import Path

from attn_machine.arrays import Floats
from attn_machine.errors import InputError
from attn_machine.model.products import by_columns
from attn_machine.model.shape import Shape
from attn_machine.store.catalogue import CONFIG, WEIGHTS
from attn_machine.store.gpt2 import MARK
from attn_machine.store.gpt2_config import Config, read_config, read_json
from attn_machine.store.gpt2_tokenizer import read_tokenizer
from attn_machine.store.machine import Description, Machine
from attn_machine.store.tensor_file import TensorFile
from attn_machine.text.alphabet import ALPHABET
from attn_machine.text.tokenizer import BY_LETTER

MOST_PARAMETERS = 400_000_000  # GPT-2 medium has 355 million, which take 1.4 GB
SHARD_INDEX = f"{WEIGHTS}.index.json"
PICKLED = ".bin", ".pt", ".pth", ".ckpt", ".pkl"


def open_folder(folder: Path, name: str, source: str, start: bool, context: int) -> Machine:
    if not os.path.exists(folder / CONFIG):
        raise InputError(
            f"{folder} is a folder, not a machine file, and has no {CONFIG} as a model's folder has"
        )
    config = read_config(folder / CONFIG)
    shapes = _their_shapes(config)
    if (parameters := sum(map(math.prod, shapes.values()))) > MOST_PARAMETERS:
        raise InputError(
            f"the model in {folder} is too large: it has {parameters:,} parameters, "
            f"and the limit is {MOST_PARAMETERS:,}"
        )
    read = _reader(folder, shapes)
    our_own = config.exported_by == MARK[1] and config.vocab_size == len(ALPHABET)
    tokenizer = BY_LETTER if our_own else read_tokenizer(folder, config, start)
    shape = Shape(
        d_vocab=config.vocab_size,
        n_ctx=min(config.n_positions, context),
        d_model=config.n_embd,
        n_layers=config.n_layer,
        n_heads=config.n_head,
        d_head=config.n_embd // config.n_head,
        d_mlp=config.d_mlp,
    )
    tensors = {own: tensor[None] for own, tensor in _our_tensors(read, config).items()}
    for tensor in tensors.values():
        tensor.flags.writeable = False
    description = Description(0, shape, "", recipe={}, books=[], record=[])
    machine = Machine(name, description, tensors, source, tokenizer, big=True)
    machine.weights_at(0)  # now, while whoever opened it is waiting anyway
    return machine


def _their_shapes(config: Config) -> dict[str, tuple[int, ...]]:
    """What is read. The file may hold more: `h.N.attn.bias` is the mask, and no weight."""
    width = config.n_embd
    shapes: dict[str, tuple[int, ...]] = {
        "wte.weight": (config.vocab_size, width),
        "wpe.weight": (config.n_positions, width),
        **dict.fromkeys(("ln_f.weight", "ln_f.bias"), (width,)),
    }
    if not config.tie_word_embeddings:
        shapes["lm_head.weight"] = shapes["wte.weight"]
    parts = {
        "ln_1": (width,),
        "attn.c_attn": (width, 3 * width),
        "attn.c_proj": (width, width),
        "ln_2": (width,),
        "mlp.c_fc": (width, config.d_mlp),
        "mlp.c_proj": (config.d_mlp, width),
    }
    for layer in range(config.n_layer):
        for part, size in parts.items():
            shapes |= {f"h.{layer}.{part}.weight": size, f"h.{layer}.{part}.bias": size[-1:]}
    return shapes


def _reader(folder: Path, shapes: dict[str, tuple[int, ...]]) -> Callable[[str], Floats]:
    found = {
        stored.removeprefix("transformer."): (file, stored)
        for file in map(TensorFile, _weight_files(folder))
        for stored in file.entries
    }
    for name, shape in shapes.items():
        if name not in found:
            raise InputError(f"the weights in {folder} lack {name}, which GPT-2's class needs")
        TensorFile.check(*found[name], shape)
    return lambda name: TensorFile.read(*found[name])


def _weight_files(folder: Path) -> list[Path]:
    if os.path.exists(folder / WEIGHTS):
        return [folder / WEIGHTS]
    if os.path.exists(folder / SHARD_INDEX):
        shards = read_json(folder / SHARD_INDEX).get("weight_map")
        names = set(map(str, shards.values())) if isinstance(shards, dict) else ()
        return [folder / Path(name).name for name in sorted(names)]
    if pickles := sorted(path.name for path in folder.glob("*") if path.suffix.lower() in PICKLED):
        raise InputError(
            f"{folder} has only pickled weights ({pickles[0]}), which can run code when they are "
            f"opened: save the model as {WEIGHTS}"
        )
    raise InputError(f"{folder} has no weights: {WEIGHTS} is missing")


def _our_tensors(read: Callable[[str], Floats], config: Config) -> dict[str, Floats]:
    """Under TransformerLens's names, with each head's matrices apart."""
    width, heads = config.n_embd, config.n_head
    tensors = {
        "embed.W_E": read("wte.weight"),
        "pos_embed.W_pos": read("wpe.weight"),
        "ln_final.w": read("ln_f.weight"),
        "ln_final.b": read("ln_f.bias"),
    }
    if not config.tie_word_embeddings:
        tensors["unembed.W_U"] = read("lm_head.weight").T
    for layer in range(config.n_layer):
        at = f"h.{layer}."
        matrices = (
            by_columns(read(at + "attn.c_attn.weight"))
            .reshape(width, 3, heads, -1)
            .transpose(1, 2, 0, 3)
        )
        biases = read(at + "attn.c_attn.bias").reshape(3, heads, -1)
        block = {
            "ln1.w": read(at + "ln_1.weight"),
            "ln1.b": read(at + "ln_1.bias"),
            **dict(zip(("attn.W_Q", "attn.W_K", "attn.W_V"), matrices, strict=True)),
            **dict(zip(("attn.b_Q", "attn.b_K", "attn.b_V"), biases, strict=True)),
            "attn.W_O": by_columns(read(at + "attn.c_proj.weight")).reshape(heads, -1, width),
            "attn.b_O": read(at + "attn.c_proj.bias"),
            "ln2.w": read(at + "ln_2.weight"),
            "ln2.b": read(at + "ln_2.bias"),
            "mlp.W_in": by_columns(read(at + "mlp.c_fc.weight")),
            "mlp.b_in": read(at + "mlp.c_fc.bias"),
            "mlp.W_out": by_columns(read(at + "mlp.c_proj.weight")),
            "mlp.b_out": read(at + "mlp.c_proj.bias"),
        }
        tensors |= {f"blocks.{layer}.{name}": tensor for name, tensor in block.items()}
    return tensors
