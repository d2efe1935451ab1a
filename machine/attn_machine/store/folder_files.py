"""The small files of a model's folder."""

import json
import os
from pathlib import Path
from typing import Any

from attn_machine.errors import InputError
from attn_machine.files import decode_text, read_bytes

LIMIT_MB = 50


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path, "model's file", LIMIT_MB), path)


def read_json(path: Path) -> dict[str, Any]:
    """Most of them are optional, so one that is absent holds no settings."""
    if not os.path.exists(path):
        return {}
    try:
        fields = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}") from error
    if not isinstance(fields, dict):
        raise InputError(f"{path} is damaged: it holds no settings")
    return fields
