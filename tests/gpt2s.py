"""Folders of GPT-2's class for the tests: a tiny random one, and real ones by name."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

from attn_machine.measure.prose import PROSE

WIDTH, LAYERS, HEADS, PLACES = 32, 3, 4, 128
# So that the tokenizer learns some pieces with capitals and digits, and some parts of characters.
OTHER_TEXT = " When Mary and John went to the store, John gave 100 drinks to Oliver. 你们 😀 " * 3
AWKWARD = (
    "Once upon a ",
    " ",
    "  two  spaces,\ta tab\r\nand new lines\n\n",
    "I'LL say it's “DON’T”, 1,234.50 € e\u0301 é",
    "你好，世界 😀 👩\u200d🔬",
    "\ufeffمرحبا\x00\x7f\xa0\xad\u2028",
    "a typed <|endoftext|> is only text",
)


def byte_level_cutter(pieces, markers):
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

    cutter = Tokenizer(models.BPE())
    cutter.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    cutter.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=pieces, initial_alphabet=alphabet, show_progress=False)
    cutter.train_from_iterator([PROSE, OTHER_TEXT], trainer)
    cutter.add_special_tokens(list(markers))
    return cutter


def make_tiny(folder):
    cutter = byte_level_cutter(499, ["<|endoftext|>"])
    cutter.save(str(folder / "tokenizer.json"))

    pieces = cutter.get_vocab_size()
    config = {
        "model_type": "gpt2",
        "architectures": ["GPT2LMHeadModel"],
        "vocab_size": pieces,
        "n_positions": PLACES,
        "n_embd": WIDTH,
        "n_layer": LAYERS,
        "n_head": HEADS,
        **dict.fromkeys(("bos_token_id", "eos_token_id"), pieces - 1),
    }
    (folder / "config.json").write_text(json.dumps(config))

    parts = {
        "ln_1": (WIDTH,),
        "ln_2": (WIDTH,),
        "attn.c_attn": (WIDTH, 3 * WIDTH),
        "attn.c_proj": (WIDTH, WIDTH),
        "mlp.c_fc": (WIDTH, 4 * WIDTH),
        "mlp.c_proj": (4 * WIDTH, WIDTH),
    }
    sizes = {f"h.{n}.{part}": size for n in range(LAYERS) for part, size in parts.items()}
    rng = np.random.default_rng(0)
    tensors = {
        "wte.weight": rng.normal(0, 0.4, (pieces, WIDTH)),
        "wpe.weight": rng.normal(0, 0.4, (PLACES, WIDTH)),
    }
    for name, size in (sizes | {"ln_f": (WIDTH,)}).items():
        tensors[f"{name}.weight"] = rng.normal("ln_" in name, 0.25, size)
        tensors[f"{name}.bias"] = rng.normal(0, 0.25, size[-1])
    tensors = {name: tensor.astype(np.float32) for name, tensor in tensors.items()}
    safetensors.numpy.save_file(tensors, folder / "model.safetensors", {"format": "pt"})
    return folder


def downloaded(name, *more):
    """Hugging Face's own cache keeps it between runs. CI may not pass without it."""
    from huggingface_hub import get_session, hf_hub_download, hf_hub_url, try_to_load_from_cache

    try:
        for file in ("config.json", "tokenizer.json", "model.safetensors", *more):
            if not isinstance(path := try_to_load_from_cache(name, file), str):
                get_session().head(hf_hub_url(name, file), timeout=30)  # this does not keep trying
                path = hf_hub_download(name, file)
    except Exception as error:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"{name} cannot be downloaded: {type(error).__name__}: {error}")
    return Path(path).parent


def in_transformers(folder):
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    torch.set_num_threads(1)  # on a busy computer, more only wait for each other
    model = AutoModelForCausalLM.from_pretrained(
        folder, dtype=torch.float32, attn_implementation="eager"
    )
    return model.requires_grad_(False), AutoTokenizer.from_pretrained(folder)


def hold_against(theirs, trace, text, start=True, atol=1e-4):
    """Our trace of the text has the ids, logits and attention that `in_transformers` gives."""
    tokenizer = theirs[1]
    as_text = "<|endoftext|>" in text
    ids = tokenizer(text, add_special_tokens=False, split_special_tokens=as_text).input_ids
    opening = [tokenizer.bos_token_id] if start and tokenizer.bos_token else []
    hold_ids_against(theirs, trace, opening + ids, atol)


def hold_ids_against(theirs, trace, ids, atol=1e-4):
    import torch

    assert trace.tokens.tolist() == ids
    out = theirs[0](torch.tensor([ids]), output_attentions=True)
    np.testing.assert_allclose(trace.logits, out.logits[0], atol=atol, rtol=0)
    patterns = [block.attn.pattern for block in trace.blocks]
    np.testing.assert_allclose(patterns, torch.cat(out.attentions), atol=1e-4, rtol=0)
