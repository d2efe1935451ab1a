"""The learned numbers of one moment of training, under TransformerLens's names."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from attn_machine.arrays import Doubles, Floats
from attn_machine.model.positions import position_waves
from attn_machine.model.shape import Shape


@dataclass(frozen=True)
class Arithmetic:
    """What a model's tensors do not show. The defaults are those of the small machine and GPT-2."""

    centres: bool = True  # LayerNorm does, and RMSNorm does not.
    epsilon: float = 1e-5
    turn_rates: Floats | None = None  # [d_head / 2]: the angle a place, if positions are rotary


@dataclass(frozen=True)
class NormWeights:
    centres: bool
    epsilon: float
    w: Floats  # [d_model]
    b: Floats | None = None


@dataclass(frozen=True)
class AttentionWeights:
    W_Q: Floats  # [head, d_model, d_head]
    W_K: Floats  # [head, d_model, d_head], with fewer heads if they share keys and values
    W_V: Floats  # likewise
    W_O: Floats  # [head, d_head, d_model]
    b_Q: Floats | None = None  # [head, d_head]
    b_K: Floats | None = None
    b_V: Floats | None = None
    b_O: Floats | None = None  # [d_model]
    q_norm: NormWeights | None = None  # [d_head], the same for every head
    k_norm: NormWeights | None = None


@dataclass(frozen=True)
class MlpWeights:
    W_in: Floats  # [d_model, d_mlp]
    W_out: Floats  # [d_mlp, d_model]
    W_gate: Floats | None = None  # [d_model, d_mlp]
    b_in: Floats | None = None  # [d_mlp]
    b_out: Floats | None = None  # [d_model]
    b_gate: Floats | None = None  # [d_mlp]


@dataclass(frozen=True)
class BlockWeights:
    ln1: NormWeights
    attn: AttentionWeights
    ln2: NormWeights
    mlp: MlpWeights


@dataclass(frozen=True)
class Weights:
    shape: Shape
    W_E: Floats  # [d_vocab, d_model]
    W_pos: Floats  # [n_ctx, d_model]
    blocks: tuple[BlockWeights, ...]
    ln_final: NormWeights
    W_U: Floats  # [d_model, d_vocab]
    b_U: Floats | None  # [d_vocab]
    angles: Floats | None = None  # [n_ctx, d_head / 2]; with these, W_pos is all zeros
    mean_column: Doubles | None = None  # W_U's, if the receipt takes off the mean logit


def tensor_shapes(shape: Shape) -> dict[str, tuple[int, ...]]:
    """Every learned tensor's name in a machine file, and its shape at one step."""
    width, heads, d_head, d_mlp = shape.d_model, shape.n_heads, shape.d_head, shape.d_mlp
    block: dict[str, tuple[int, ...]] = {
        **dict.fromkeys(("ln1.w", "ln1.b", "ln2.w", "ln2.b"), (width,)),
        **dict.fromkeys(("attn.W_Q", "attn.W_K", "attn.W_V"), (heads, width, d_head)),
        "attn.W_O": (heads, d_head, width),
        "mlp.W_in": (width, d_mlp),
        "mlp.b_in": (d_mlp,),
        "mlp.W_out": (d_mlp, width),
        "mlp.b_out": (width,),
    }
    return {
        "embed.W_E": (shape.d_vocab, width),
        **{
            f"blocks.{n}.{name}": size
            for n in range(shape.n_layers)
            for name, size in block.items()
        },
        "ln_final.w": (width,),
        "ln_final.b": (width,),
        "unembed.W_U": (width, shape.d_vocab),
        "unembed.b_U": (shape.d_vocab,),
    }


def weights_from(
    tensors: Mapping[str, Floats], shape: Shape, arithmetic: Arithmetic | None = None
) -> Weights:
    """Arrange one step's named tensors as the tree that `forward` reads."""
    how = arithmetic or Arithmetic()
    parts: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for name, tensor in tensors.items():
        part, _, own = name.rpartition(".")
        parts[part][own] = tensor

    def norm(part: str) -> NormWeights:
        return NormWeights(how.centres, how.epsilon, **parts[part])

    def block(at: str) -> BlockWeights:
        q_norm, k_norm = (norm(n) if n in parts else None for n in (f"{at}.q_norm", f"{at}.k_norm"))
        return BlockWeights(
            ln1=norm(f"{at}.ln1"),
            attn=AttentionWeights(**parts[f"{at}.attn"], q_norm=q_norm, k_norm=k_norm),
            ln2=norm(f"{at}.ln2"),
            mlp=MlpWeights(**parts[f"{at}.mlp"]),
        )

    angles = None
    if how.turn_rates is not None:
        angles = np.arange(shape.n_ctx, dtype=np.float32)[:, None] * how.turn_rates
        positions = np.broadcast_to(np.float32(0), (shape.n_ctx, shape.d_model))
    elif "pos_embed.W_pos" in tensors:
        positions = tensors["pos_embed.W_pos"][: shape.n_ctx]
    else:
        positions = position_waves(shape.n_ctx, shape.d_model)
    return Weights(
        shape=shape,
        W_E=tensors["embed.W_E"],
        W_pos=positions,
        blocks=tuple(block(f"blocks.{layer}") for layer in range(shape.n_layers)),
        ln_final=norm("ln_final"),
        W_U=tensors.get("unembed.W_U", tensors["embed.W_E"].T),  # Many have one table for both.
        b_U=tensors.get("unembed.b_U"),
        angles=angles,
    )
