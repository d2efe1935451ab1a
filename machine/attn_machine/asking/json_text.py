"""JSON of an answer that holds numpy's arrays."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np


def json_in_parts(told: Any) -> Iterator[str]:
    """It comes an array at a time, since all of them as Python's numbers could take gigabytes."""
    if isinstance(told, dict) and told:
        for place, (key, item) in enumerate(told.items()):
            yield f"{', ' if place else '{'}{json.dumps(key)}: "
            yield from json_in_parts(item)
        yield "}"
    elif isinstance(told, list | np.ndarray) and len(told) and isinstance(told[0], np.ndarray):
        for place, item in enumerate(told):
            yield ", " if place else "["
            yield json.dumps(item.tolist())
        yield "]"
    else:
        yield json.dumps(told, default=np.ndarray.tolist)
