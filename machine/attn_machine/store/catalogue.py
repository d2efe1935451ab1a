"""The downloads, and where each is kept. Every start asks this, so it loads nothing heavy."""

import os
import tomllib
from collections.abc import Iterable
from importlib import resources
from pathlib import Path

import msgspec
import platformdirs

GPT2, CHATBOT, CHATBOT_BASE = "gpt2", "smollm2", "smollm2-base"
CONFIG, TOKENIZER, WEIGHTS = "config.json", "tokenizer.json", "model.safetensors"


class File(msgspec.Struct, frozen=True):
    name: str
    size: int
    sha256: str


class Download(msgspec.Struct, frozen=True):
    name: str
    title: str
    repository: str
    revision: str
    licence: str
    files: tuple[File, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def weights(self) -> File:
        """The file of weights, or the first such file if they come in shards."""
        return next(file for file in self.files if file.name.endswith(".safetensors"))

    @property
    def variable(self) -> str:
        """The environment variable that names another folder for it."""
        return f"ATTN_MACHINE_{self.name.upper().replace('-', '_')}"

    @property
    def folder(self) -> Path:
        if named := os.environ.get(self.variable):
            return Path(named)
        return platformdirs.user_data_path("attn-machine", appauthor=False) / self.name

    @property
    def is_here(self) -> bool:
        """Whether its folder holds a model. `check_download` tells whether that is sound."""
        names = CONFIG, TOKENIZER, self.weights.name
        return all(os.path.exists(self.folder / name) for name in names)


_ENTRIES = tomllib.loads((resources.files(__package__) / "catalogue.toml").read_text("utf-8"))
DOWNLOADS = {
    name: msgspec.convert(entry | {"name": name}, Download) for name, entry in _ENTRIES.items()
}


def titles_of(names: Iterable[str]) -> str:
    return ", ".join(DOWNLOADS[name].title for name in dict.fromkeys(names))
