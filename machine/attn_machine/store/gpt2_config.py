"""The `config.json` of a Hugging Face folder, and whether `forward` is the model that it means."""

import json
from pathlib import Path
from typing import Annotated, Any

import msgspec

from attn_machine.errors import InputError
from attn_machine.files import decode_text, read_bytes

LIMIT_MB = 10
LAYER_LIMIT = 128
# The settings that change the arithmetic, and the values that `forward` follows. The first is the
# class's default. Every one of these activations is GELU in its tanh form.
FOLLOWED: dict[str, tuple[object, ...]] = {
    "activation_function": ("gelu_new", "gelu_pytorch_tanh", "gelu_fast"),
    "layer_norm_epsilon": (1e-5,),
    "scale_attn_weights": (True,),
    "scale_attn_by_inverse_layer_idx": (False,),
    "add_cross_attention": (False,),
    "pruned_heads": ({}, None),
    "quantization_config": (None,),
    "auto_map": (None,),  # code of its own
}

Size = Annotated[int, msgspec.Meta(ge=1)]
Count = Annotated[int, msgspec.Meta(ge=1, le=LAYER_LIMIT)]


class Config(msgspec.Struct):
    """The defaults are those of Hugging Face's class."""

    vocab_size: Annotated[int, msgspec.Meta(ge=2)] = 50257
    n_positions: Annotated[int, msgspec.Meta(ge=8)] = 1024
    n_embd: Size = 768
    n_layer: Count = 12
    n_head: Count = 12
    n_inner: Size | None = None
    tie_word_embeddings: bool = True
    bos_token_id: int | None = 50256
    exported_by: str = ""

    @property
    def d_mlp(self) -> int:
        return self.n_inner or 4 * self.n_embd


def read_config(path: Path) -> Config:
    fields = read_json(path)
    if (kind := fields.get("model_type")) != "gpt2":
        what = f"a model of the architecture {kind!r}" if kind else "a model with no model_type"
        raise InputError(f"{path.parent} holds {what}: only GPT-2's class, 'gpt2', can be opened")
    for name, followed in FOLLOWED.items():
        if fields.get(name, followed[0]) not in followed:
            raise InputError(
                f"{path} sets {name} to {json.dumps(fields[name])[:60]}, and this program "
                f"computes only GPT-2's own {json.dumps(followed[0])}"
            )
    try:
        config = msgspec.convert(fields, Config)
    except msgspec.ValidationError as error:
        raise InputError(f"{path} has a setting that cannot be used: {error}") from error
    if config.n_embd % config.n_head:
        raise InputError(f"{path} is damaged: n_embd cannot be shared out among n_head heads")
    return config


def read_json(path: Path) -> dict[str, Any]:
    text = decode_text(read_bytes(path, "model's file", LIMIT_MB), path)
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}") from error
    if not isinstance(fields, dict):
        raise InputError(f"{path} is damaged: it holds no settings")
    return fields
