"""The architectures that can be opened, by the `model_type` in a folder's `config.json`."""

import json
from pathlib import Path
from typing import Any

from attn_machine.errors import InputError
from attn_machine.store.families.family import Family
from attn_machine.store.families.gpt2 import Gpt2
from attn_machine.store.families.llama import Llama, Qwen2, Qwen3

FAMILIES: dict[str, type[Family]] = {"gpt2": Gpt2, "llama": Llama, "qwen2": Qwen2, "qwen3": Qwen3}
FOLLOWED_BY_ALL: dict[str, tuple[object, ...]] = {"is_causal": (True,), "pruned_heads": ({}, None)}
REFUSED = {
    "quantization_config": "the model is quantised, and only whole weights can be read",
    "auto_map": "the model has code of its own, which is never run",
}


def described_by(settings: dict[str, Any], path: Path) -> Family:
    """Refuse, by its name, any setting under which transformers would give other numbers."""
    kind = settings.get("model_type")
    if not isinstance(kind, str) or kind not in FAMILIES:
        what = f"a model of the architecture {kind!r}" if kind else "a model with no model_type"
        raise InputError(f"{path.parent} holds {what}: only {', '.join(FAMILIES)} can be opened")
    for name, reason in REFUSED.items():
        if settings.get(name) is not None:
            raise InputError(f"{path} sets {name}: {reason}")
    for name, followed in {**FOLLOWED_BY_ALL, **FAMILIES[kind].FOLLOWED}.items():
        if settings.get(name, followed[0]) not in followed:
            raise InputError(
                f"{path} sets {name} to {json.dumps(settings[name])[:60]}, and this program "
                f"computes only {json.dumps(followed[0])}"
            )
    try:
        return FAMILIES[kind].of(settings)
    except ValueError as error:
        raise InputError(f"{path} has a setting that cannot be used: {error}") from error
