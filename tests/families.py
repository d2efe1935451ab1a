"""Tiny random models of every family, saved by transformers itself."""

import json
from random import Random

from tests import gpt2s

FAMILIES = "gpt2", "llama", "qwen2", "qwen3"
MARKERS = "<|endoftext|>", "<|im_start|>", "<|im_end|>"
TEMPLATE = """{% if messages[0].role != 'system' %}
<|im_start|>system
Be brief.<|im_end|>
{% endif %}
{% for turn in messages %}
<|im_start|>{{ turn.role }}
{{ turn.content | trim }}{{ eos_token }}
{% endfor %}
{% if add_generation_prompt %}
<|im_start|>assistant
{% endif %}"""
LLAMA_3 = {
    "rope_type": "llama3",
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 32,
}
PIECES = 520


def byte_level_cutter():
    return gpt2s.byte_level_cutter(500, MARKERS)


def random_settings(family, seed):
    """Successive seeds go through each of the choices that change the arithmetic."""
    rng = Random(f"{family} {seed}")
    shared, sharing = rng.choice([1, 2, 3]), (2, 1, 3)[seed % 3]
    heads, d_head = shared * sharing, rng.choice([4, 8, 16])
    settings = {
        "vocab_size": PIECES,
        "hidden_size": heads * d_head,
        "num_hidden_layers": rng.choice([2, 3]),
        "num_attention_heads": heads,
        "max_position_embeddings": 128,
        "tie_word_embeddings": seed % 2 == 0,
        "bos_token_id": 500,
        "eos_token_id": 502,
    }
    epsilon, d_mlp = (1e-5, 1e-2, 1e-6)[seed % 3], rng.choice([24, 40])
    if family == "gpt2":
        return settings | {"layer_norm_epsilon": epsilon, "n_inner": d_mlp}
    rope = ({"rope_type": "default"}, LLAMA_3, {"rope_type": "linear", "factor": 3.0})[seed % 3]
    settings |= {
        "intermediate_size": d_mlp,
        "num_key_value_heads": shared,
        "head_dim": d_head * (1 + seed % 2),
        "rms_norm_eps": epsilon,
        "rope_parameters": rope | {"rope_theta": rng.choice([100.0, 1e4, 5e5])},
    }
    biases = {"llama": ("attention_bias", "mlp_bias"), "qwen3": ("attention_bias",)}
    return settings | dict.fromkeys(biases.get(family, ()), seed % 2 == 1)


def make_model(folder, family, seed=0, **changes):
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM

    torch.manual_seed(seed)
    config = AutoConfig.for_model(family, **random_settings(family, seed) | changes)
    model = AutoModelForCausalLM.from_config(config)
    # Fresh norms are all ones and fresh biases all zeros, which would hide a mix-up among them.
    for name, weight in model.named_parameters():
        is_gain = weight.ndim == 1 and name.endswith("weight")
        torch.nn.init.normal_(weight, float(is_gain), 0.25)
    model.save_pretrained(folder)
    byte_level_cutter().save(str(folder / "tokenizer.json"))
    kinds = {"gpt2": "GPT2Tokenizer", "llama": "PreTrainedTokenizerFast"}
    names = {
        "tokenizer_class": kinds.get(family, "Qwen2Tokenizer"),
        "bos_token": None if family.startswith("qwen") else MARKERS[0],
        "eos_token": MARKERS[2],
        "chat_template": TEMPLATE,
    }
    (folder / "tokenizer_config.json").write_text(json.dumps(names))
    return folder


def configure(folder, file="config.json", without=(), **settings):
    path = folder / file
    old = json.loads(path.read_text()) if path.exists() else {}
    path.write_text(json.dumps({k: v for k, v in old.items() if k not in without} | settings))
