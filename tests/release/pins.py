import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
import tomli_w

STORED = Path(__file__).parent / "stored"
MACHINE = STORED / "machine.safetensors"


def assert_holds(now, released, where="", figures=True):
    """`now` may have more keys. Without `figures`, only the kinds of its values must agree."""
    if isinstance(released, dict):
        assert not released.keys() - now.keys(), where
        for key, value in released.items():
            assert_holds(now[key], value, f"{where}/{key}", figures)
    elif isinstance(released, list):
        assert isinstance(now, list), where
        assert len(now) == len(released) or not figures, where
        for index, (item, value) in enumerate(zip(now, released, strict=False)):
            assert_holds(item, value, f"{where}/{index}", figures)
    elif isinstance(released, float):
        assert type(now) in (int, float), where
        assert now == pytest.approx(released, rel=1e-3, abs=1e-3) or not figures, where
    else:
        assert type(now) is type(released), where
        assert now == released or not figures, where


def assert_prints(run, call, released, figures=True):
    """The command's JSON holds what was released. Its sentences are free to be reworded."""
    status, out, _ = run(*shlex.split(call), "--json")
    assert status == 0
    now, released = json.loads(out), dict(released)
    for sentences in {"notes", "other_notes", "targets"} & released.keys():
        assert len(now[sentences]) >= len(released[sentences])
        assert_holds(now[sentences], released.pop(sentences), sentences, figures=False)
    assert_holds(now, released, figures=figures)


def flags_of(run, command):
    status, out, _ = run(*command.split(), "--help")
    assert status == 0
    return set(re.findall(r"--[a-z\d-]+", out))


def field_of(trace, field):
    value = trace
    for name in field.split("."):
        value = value[int(name)] if name.isdigit() else getattr(value, name)
    assert isinstance(value[0] if field == "stages" else value, np.ndarray)
    return np.asarray(value)


def sampled(array):
    sample = array.ravel()[:: max(1, array.size // 7) | 1]  # odd, so that it crosses the columns
    return {"shape": list(array.shape), "sample": sample.tolist()}


def saved(name, entries):
    Path(name).write_text(tomli_w.dumps(entries), "utf-8")
    return name


def without(table, key):
    outer, _, inner = key.partition(".")
    rest = {name: value for name, value in table.items() if name != outer}
    return rest | {outer: without(table[outer], inner)} if inner else rest


def language_file(listed):
    """It rewords each entry of an `entries.toml`, and uses all of its placeholders."""
    return {"format": 1} | {
        f"{section}.{name}": f"x {placeholders}"
        for section, written in listed.items()
        for name, placeholders in re.findall(r"([^\s{]+)(\S*)", written)
    }
