"""One step's weights as a folder that Hugging Face's GPT-2 class loads, with a tokenizer."""

import json
from collections import defaultdict
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from attn_machine.arrays import Floats
from attn_machine.errors import InputError
from attn_machine.files import write_atomically
from attn_machine.model.ablation import POSITIONS, Mlp
from attn_machine.model.edits import UNTOUCHED, Edits
from attn_machine.model.shape import Head, Shape
from attn_machine.model.weights import Arithmetic, Weights
from attn_machine.text.alphabet import ALPHABET, SPACE
from attn_machine.text.folding import fold_character

MARK = "exported_by", "attn-machine"
FOLDED_BELOW = 0x20000  # no character from here on is read as a letter
README = resources.files(__package__) / "gpt2_readme.md"


def export_gpt2(weights: Weights, folder: Path, edit: Edits = UNTOUCHED) -> None:
    """An earlier export is replaced. Any other model's files are left alone."""
    shape = weights.shape
    if shape.n_heads * shape.d_head != shape.d_model:
        raise InputError(
            "GPT-2's heads must be as wide together as the stream, and this machine's are not"
        )
    tensors = {
        name: np.ascontiguousarray(tensor, np.float32)
        for name, tensor in _tensors(weights, edit).items()
    }
    documents = {
        "config": _config(shape),
        "tokenizer": _tokenizer(),
        "tokenizer_config": _tokenizer_config(shape),
    }
    files = {
        f"{name}.json": json.dumps(fields, indent=2).encode() for name, fields in documents.items()
    }
    files["model.safetensors"] = safetensors.numpy.save(tensors, {"format": "pt"})
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"cannot export to {folder}: it is a file, not a folder")
        folder.mkdir(parents=True, exist_ok=True)
        taken = [name for name in files if (folder / name).exists()]
        if taken and not (
            "config.json" in taken and MARK[1].encode() in (folder / "config.json").read_bytes()
        ):
            raise InputError(f"{folder} holds some other {taken[0]}: choose another folder")
        readme = folder / "README.md"
        if not readme.exists() or readme.read_bytes().startswith(README.read_bytes()[:40]):
            files[readme.name] = README.read_bytes()  # one that is someone's own is left alone
    except OSError as error:
        raise InputError(f"cannot export to {folder}: {error.strerror}") from error
    for name, data in files.items():
        write_atomically(folder / name, data)


def _tensors(weights: Weights, edit: Edits) -> dict[str, Any]:
    shape, pulled = weights.shape, edit.pulled
    # GPT-2's read-out has no bias, so the final norm is given one that has the same effect.
    bias = np.zeros(shape.d_vocab) if weights.b_U is None else weights.b_U
    folded = bias @ np.linalg.pinv(weights.W_U.astype(np.float64))
    if not np.allclose(folded @ weights.W_U, bias, atol=1e-5):
        raise InputError("this machine's read-out bias cannot be folded into its final norm")

    def or_zeros(bias: Floats | None) -> Floats:
        return np.zeros(shape.d_model, np.float32) if bias is None else bias.ravel()

    tensors = {
        "wte.weight": weights.W_E,
        "wpe.weight": (
            np.full_like(weights.W_pos, edit.stand_in(POSITIONS))
            if POSITIONS in pulled
            else weights.W_pos
        ),
        "ln_f.weight": weights.ln_final.w,
        "ln_f.bias": or_zeros(weights.ln_final.b) + folded,
    }
    for layer, block in enumerate(weights.blocks):
        attn, mlp = block.attn, block.mlp
        # What stands in for a pulled part is the same for every letter, so it becomes a bias.
        heads_out = [head for head in shape.heads if head.layer == layer and head in pulled]
        mlp_out = Mlp(layer) in pulled
        own = {
            "ln_1.weight": block.ln1.w,
            "ln_1.bias": block.ln1.b,
            "attn.c_attn.weight": np.hstack([*attn.W_Q, *attn.W_K, *attn.W_V]),
            "attn.c_attn.bias": np.hstack([*map(or_zeros, (attn.b_Q, attn.b_K, attn.b_V))]),
            "attn.c_proj.weight": np.vstack(
                [out * (Head(layer, n) not in pulled) for n, out in enumerate(attn.W_O)]
            ),
            "attn.c_proj.bias": or_zeros(attn.b_O) + sum(map(edit.stand_in, heads_out)),
            "ln_2.weight": block.ln2.w,
            "ln_2.bias": block.ln2.b,
            "mlp.c_fc.weight": mlp.W_in,
            "mlp.c_fc.bias": mlp.b_in,
            "mlp.c_proj.weight": mlp.W_out * (not mlp_out),
            "mlp.c_proj.bias": or_zeros(None) + edit.stand_in(Mlp(layer)) if mlp_out else mlp.b_out,
        }
        tensors |= {f"h.{layer}.{name}": tensor for name, tensor in own.items()}
    return {f"transformer.{name}": tensor for name, tensor in tensors.items()} | {
        "lm_head.weight": weights.W_U.T
    }


def _config(shape: Shape) -> dict[str, Any]:
    return {
        MARK[0]: MARK[1],
        "architectures": ["GPT2LMHeadModel"],
        "model_type": "gpt2",
        "vocab_size": shape.d_vocab,
        "n_positions": shape.n_ctx,
        "n_ctx": shape.n_ctx,
        "n_embd": shape.d_model,
        "n_layer": shape.n_layers,
        "n_head": shape.n_heads,
        "n_inner": shape.d_mlp,
        "activation_function": "gelu_new",
        "layer_norm_epsilon": Arithmetic.epsilon,
        "tie_word_embeddings": False,
        # The others do not give their attention weights. Transformers 4.57 reads only the second.
        **dict.fromkeys(("attn_implementation", "_attn_implementation"), "eager"),
        **dict.fromkeys(("resid_pdrop", "embd_pdrop", "attn_pdrop"), 0.0),
        **dict.fromkeys(("bos_token_id", "eos_token_id", "pad_token_id"), SPACE),
    }


def _tokenizer() -> dict[str, Any]:
    """Byte-pair encoding with no merges: one token a letter."""
    vocabulary = {symbol: token for token, symbol in enumerate(ALPHABET)}
    return {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Sequence", "normalizers": _folding()},
        "model": {"type": "BPE", "vocab": vocabulary, "merges": []},
        "decoder": {"type": "Fuse"},
    }


@cache
def _folding() -> list[dict[str, Any]]:
    """The window's own folding, as a rule for each result. What is left over has no token."""
    read_as: defaultdict[str, list[int]] = defaultdict(list)
    for code in range(FOLDED_BELOW):
        if (symbols := fold_character(chr(code))) and symbols != chr(code):
            read_as[symbols].append(code)
    rules = [(r"\r\n", " ")] + [
        ("[" + "".join(rf"\x{{{code:x}}}" for code in codes) + "]", symbols)
        for symbols, codes in read_as.items()
    ]
    return [
        {"type": "NFC"},
        *({"type": "Replace", "pattern": {"Regex": old}, "content": new} for old, new in rules),
    ]


def _tokenizer_config(shape: Shape) -> dict[str, Any]:
    return {
        "tokenizer_class": "PreTrainedTokenizerFast",
        "model_max_length": shape.n_ctx,
        # Version 4 would add token types, which GPT-2 reads as more letters and adds to each one.
        "model_input_names": ["input_ids", "attention_mask"],
        "clean_up_tokenization_spaces": False,
        **dict.fromkeys(("bos_token", "eos_token", "pad_token"), " "),  # TransformerLens needs them
    }
