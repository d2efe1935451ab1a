import json
from pathlib import Path

import pytest


@pytest.fixture
def with_gpt2(tiny_gpt2, monkeypatch):
    """The tiny model answers to the name "gpt2"."""
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(tiny_gpt2))


@pytest.fixture
def screen(run):
    """What `render` lists with these flags, which it must take without a warning."""

    def screen(*flags):
        assert run("render", "screen.json", "--size", "640x360", *flags) == (0, "", "")
        return json.loads(Path("screen.json").read_text("utf-8"))

    return screen
