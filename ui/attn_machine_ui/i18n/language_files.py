"""Reading language files, a curator's included. `docs/languages.md` has the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from attn_machine.errors import InputError
from attn_machine.files import read_bytes
from attn_machine_ui.toml_files import (
    check_backslashes,
    encoding_warnings,
    parse_toml,
    read_text_file,
    shown,
)

FORMAT = 1
LONGEST_ENTRY = 1000
PATH_KEYS = "font", "language.font"
# Nothing shows these entries of earlier releases now. The first few hand their text to another.
RETIRED = {
    "welcome.title": "tour.name.text_short",
    "welcome.tour": "button.short_tour",
    "welcome.name": "button.minute",
    "welcome.play": "button.free_play",
} | dict.fromkeys(
    [
        "aim.restore",
        "aim.sides",
        "aim.title",
        "big.settled",
        "big.settles",
        "button.pull_copiers",
        "cache.keys",
        "cache.title",
        "cache.values",
        "carry.title",
        "circuit.step",
        "circuit.step_short",
        "circuit.title",
        "cost.letters",
        "cost.title",
        "cost.with",
        "cost.without",
        "counter.latest",
        "counter.letters",
        "counter.products",
        "counter.with",
        "counter.without",
        "curtain.plain_hook",
        "door.learn",
        "face.head",
        "face.thread",
        "face.thread_big",
        "finding.cache_empty",
        "finding.cache_off",
        "finding.circuit",
        "finding.circuit_short",
        "finding.circuit_unheeded",
        "finding.cost",
        "finding.cost_short",
        "finding.holding",
        "finding.kept",
        "finding.neuron_short",
        "finding.no_circuit",
        "finding.no_circuit_short",
        "finding.silent_neuron_short",
        "gallery.title",
        "gauge.title",
        "inside.map",
        "inside.score",
        "inside.softmax",
        "job.induction",
        "job.none",
        "job.previous",
        "job.spaces",
        "job.two-back",
        "label.head",
        "label.heads",
        "layers.chance",
        "layers.guess",
        "layers.layer",
        "layers.listed",
        "layers.title",
        "lens.title",
        "pair.change",
        "pair.title",
        "podium.stop",
        "role.pulled",
        "sign.chapters",
        "sign.pause",
        "sign.play",
        "speaker.elapsed",
        "try.layers",
        "welcome.name_is",
        "welcome.play_is",
        "welcome.tour_is",
        "writing.plain",
        "writing.title",
    ],
    "",
)
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


@dataclass(frozen=True)
class LanguageFile:
    entries: dict[str, str]
    font: Path | None
    warnings: list[str]


def read_folder(folder: Path, english: dict[str, str]) -> dict[str, LanguageFile]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(
            f"cannot read the folder of language files {folder}: {error.strerror}"
        ) from error
    files = {}
    for path in paths:
        # Notepad adds ".txt" unless it is stopped, and editors leave hidden copies about.
        if name := re.fullmatch(r"(\w[\w-]*)\.toml(?:\.txt)?", path.name.lower()):
            if name[1] in files:
                raise InputError(f"{folder} has two files for the language {name[1]}")
            files[name[1]] = read_language_file(path, english)
    return files


def read_language_file(path: Path, english: dict[str, str] | None = None) -> LanguageFile:
    """With `english`, each entry is checked against the shipped one that it replaces."""
    text = read_text_file(path, "language file")
    try:
        entries = dict(_flattened(parse_toml(text, path, PATH_KEYS)))
    except RecursionError as error:
        raise InputError(f"{path} has sections within sections, too deep to read") from error
    version = entries.pop("format", FORMAT)
    if str(version) != str(FORMAT):
        raise InputError(
            f"{path} is in format {shown(version)}, and this program reads format {FORMAT}"
        )
    for key, value in entries.items():
        if not isinstance(value, str) or len(value) > LONGEST_ENTRY:
            raise InputError(
                f"{path}: {key} must be quoted text of at most {LONGEST_ENTRY:,} characters"
            )
        if english:
            check_backslashes(value, f"{path}: {key}")

    entries = {key: value for key, value in entries.items() if value}  # left blank is left out
    font = path.parent / entries.pop("language.font") if "language.font" in entries else None
    if font and read_bytes(font, "font", 100)[:4] not in (b"OTTO", b"\0\1\0\0", b"true", b"ttcf"):
        raise InputError(
            f"{path}: language.font names {font}, which is not a TrueType or OpenType font"
        )
    for key in RETIRED.keys() & entries.keys():
        text = entries.pop(key)
        if RETIRED[key]:
            entries.setdefault(RETIRED[key], text)
    warnings = encoding_warnings(path) if english else []
    for key in list(entries) if english else []:
        assert english is not None
        if key in english:
            _check_placeholders(entries[key], english[key], f"{path}: {key}")
        else:
            del entries[key]
            hint = "".join(f"; did you mean {near}?" for near in get_close_matches(key, english, 1))
            warnings.append(f"{path}: nothing shows the entry {key}{hint}")
    return LanguageFile(entries, font, warnings)


def placeholders(text: str) -> set[str]:
    return {match[1] for match in _PLACEHOLDER.finditer(text) if match[1] is not None}


def _check_placeholders(text: str, english: str, where: str) -> None:
    allowed = placeholders(english)
    if any(match[0] in "{}" and match[1] is None for match in _PLACEHOLDER.finditer(text)):
        raise InputError(f"{where} has a brace with no partner: write {{{{ or }}}} for a plain one")
    if unknown := placeholders(text) - allowed:
        offered = ", ".join(f"{{{name}}}" for name in sorted(allowed)) or "none"
        raise InputError(
            f"{where} has the unknown placeholder {{{min(unknown)}}}; it may use: {offered}"
        )


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key.lower()}.")
        else:
            yield prefix + key.lower(), value
