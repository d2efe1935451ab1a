"""The settings file. `attn_machine_assets/settings.toml` is the commented example of each key."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomlkit

from attn_machine.errors import InputError
from attn_machine.exhibit.scene import Route
from attn_machine.exhibit.surveys import surveyed
from attn_machine.exhibit.tour.beats import CHAPTERS
from attn_machine.exhibit.unattended.attendant import Rules
from attn_machine.exhibit.venue import Venue
from attn_machine.store.catalogue import DOWNLOADS, GPT2
from attn_machine.store.locating import SHIPPED
from attn_machine.store.machine import Machine
from attn_machine.store.machine_file import load_machine
from attn_machine.text.folding import Change, read_text
from attn_machine.text.word_filter import WordFilter, with_endings
from attn_machine_assets import WORD_LIST
from attn_machine_ui.drawing.theme import THEMES
from attn_machine_ui.i18n.words import languages
from attn_machine_ui.supported_shapes import check_room_for
from attn_machine_ui.toml_files import (
    Table,
    one_of,
    parse_toml,
    plain_key,
    read_text_file,
    text_up_to,
    versioned,
    whole_in,
)
from attn_machine_ui.user_files.folders import config_folder

FORMAT = 1
KEYS = (
    "format", "title", "languages", "theme", "reduced_motion", "machine", "chapters", "rooms",
    "idle_seconds", "countdown_seconds", "pin", "blocked_words", "allowed_words", "gpt2",
    "chatbot", "free_typing", "screen",
)  # fmt: skip
MOST_WORDS, MOST_SCREENS = 2000, 16
SCREENS_ALLOWED = (
    f'a number from 1 to {MOST_SCREENS}, a name such as "HDMI-1", or "" for the main one'
)
NO_PIN = "none"  # The template's "" cannot mean this, or a fresh template would remove a PIN.
ROOMS = Route.DESK, Route.EXPERIMENTS


@dataclass(frozen=True)
class Settings:
    venue: Venue = field(default_factory=Venue)
    rules: Rules = field(default_factory=Rules)
    machine: Machine | None = None
    looks: dict[str, Any] = field(default_factory=dict)  # whichever of a scene's it sets
    blocked: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()

    def word_filter(self) -> WordFilter:
        shipped = parse_toml(read_text_file(WORD_LIST, "word list"), WORD_LIST)
        # Staff overrule the shipped list: if they block `kill`, it does not let `kill us` through.
        overruled = {entry.strip("*") for entry in self.blocked}
        still_allowed = [
            entry
            for entry in shipped["allowed"]
            if overruled.isdisjoint([*with_endings(entry.strip("*")), *entry.split()])
        ]
        return WordFilter([*shipped["blocked"], *self.blocked], [*still_allowed, *self.allowed])


def usual_settings() -> Path:
    """Notepad adds ".txt" unless it is stopped."""
    plain, notepads = (config_folder() / name for name in ("settings.toml", "settings.toml.txt"))
    return notepads if os.path.exists(notepads) and not os.path.exists(plain) else plain


def read_settings(path: Path) -> Settings:
    return parse_settings(read_text_file(path, "settings file"), path)


def parse_settings(text: str, path: Path, without: Collection[str] = ()) -> Settings:
    """The keys in `without` are left at their defaults."""
    table = versioned(_entries(text, path, without), path, KEYS, FORMAT)
    spoken = table.several(
        "languages", one_of(languages()), f"one or more of {', '.join(languages())}"
    )
    if spoken == []:
        table.refuse("languages", f"a list of one or more of {', '.join(languages())}")
    chapters = table.several(
        "chapters", whole_in(1, CHAPTERS[-1]), f"numbers from 1 to {CHAPTERS[-1]}"
    )
    rooms = table.several("rooms", one_of(ROOMS), f"any of {', '.join(ROOMS)}")
    looks = {
        "language": spoken[0] if spoken else None,
        "theme": table.choice("theme", THEMES),
        "reduced_motion": table.switch("reduced_motion"),
    }
    return Settings(
        venue=Venue(
            title=" ".join((table.text("title", 80) or "").split()),
            languages=tuple(dict.fromkeys(spoken or ())),
            chapters=None if chapters is None else tuple(chapters),
            rooms=ROOMS if rooms is None else tuple(map(Route, rooms)),
            models=_models(table),
            free_typing=bool(table.switch("free_typing")),
        ),
        rules=Rules(
            idle_seconds=table.number("idle_seconds", 30, 86_400) or Rules.idle_seconds,
            countdown_seconds=table.number("countdown_seconds", 3, 300) or Rules.countdown_seconds,
            pin="" if (pin := _stated_pin(table)) == NO_PIN else pin,
            screen=table.read("screen", _screen, SCREENS_ALLOWED) or None,
        ),
        machine=machine_in(table, path.parent),
        looks={name: value for name, value in looks.items() if value is not None},
        blocked=_words(table, "blocked_words"),
        allowed=_words(table, "allowed_words"),
    )


def _models(table: Table) -> tuple[str, ...]:
    """`gpt2 = false` once kept out every model that learned from the web, so it still does.

    Only a line of its own lets the chatbot and its twin in beside it.
    """
    gpt2, chatbot = table.switch("gpt2") is not False, table.switch("chatbot")
    chatbot = gpt2 if chatbot is None else chatbot
    return tuple(name for name in DOWNLOADS if (gpt2 if name == GPT2 else chatbot))


def stated_safeguards(text: str, path: Path) -> dict[str, Any]:
    """The entries for the PIN and the blocked words, if the settings say anything of them."""
    wanted = "pin", "blocked_words"
    entries = {k: v for k, v in _entries(text, path).items() if plain_key(k) in wanted}
    table = Table(entries, str(path), wanted)
    stated: dict[str, Any] = {"pin": pin} if (pin := _stated_pin(table)) else {}
    if "blocked_words" in table:
        stated["blocked_words"] = (
            table.raw("blocked_words") if _words(table, "blocked_words") else []
        )
    return stated


def with_entries(text: str, path: Path, entries: dict[str, Any]) -> str:
    """The same settings, but with these entries in place of their own."""
    return tomlkit.dumps(entries | _entries(text, path, without=entries))


def _entries(text: str, path: Path, without: Collection[str] = ()) -> dict[str, Any]:
    return {k: v for k, v in parse_toml(text, path).items() if plain_key(k) not in without}


def machine_in(table: Table, folder: Path) -> Machine | None:
    """A file is looked for beside the one that names it."""
    name = table.text("machine", 1000)
    if not name:
        return None
    with table.about("machine"):
        path = folder / os.path.expanduser(name)
        by_name = name.lower() in (*SHIPPED, *DOWNLOADS)
        if not by_name and not os.path.exists(path):
            raise InputError(
                f"{path} does not exist: name a machine file, or one of {', '.join(SHIPPED)}"
            )
        machine = load_machine(name if by_name else path)
        check_room_for(machine)
    return surveyed(machine)


def _stated_pin(table: Table) -> str:
    return table.read("pin", _pin, f'4 to 12 digits, or "{NO_PIN}" for no PIN') or ""


def _pin(value: Any) -> str | None:
    if one_of([NO_PIN])(value):
        return NO_PIN
    digits = (
        str(value) if isinstance(value, str) or (type(value) is int and value < 10**12) else "?"
    )
    return digits if re.fullmatch("([0-9]{4,12})?", digits) else None


def _screen(value: Any) -> int | str | None:
    name = text_up_to(100)(value)
    if name is None or re.fullmatch(r"[-+\d.\s]*\d[.\s]*", name):
        return whole_in(1, MOST_SCREENS)(value)
    return name.strip()


def _words(table: Table, key: str) -> tuple[str, ...]:
    def word(value: Any) -> str | None:
        written = (text_up_to(40)(value) or "").strip()
        reading = read_text(written.strip("*"), 64)
        whole = all(note.change == Change.FOLDED for note in reading.notes)
        if not whole or len(re.findall("[a-z]", reading.text)) < 2:
            return None
        return f"*{reading.text}*" if "*" in written else reading.text

    # In a list of blocked words, a comma may belong to a phrase whose halves are harmless.
    commas_part = key == "allowed_words" or isinstance(table.raw(key), str)

    def entries(value: Any) -> list[str] | None:
        if commas_part and isinstance(value, str):
            parts = [word(part) for part in re.split("[,，、;；]", value) if part.strip()]
            if parts and all(parts):
                return [part for part in parts if part]
        return [whole] if (whole := word(value)) else None

    wanted = "quoted words or phrases, each of 2 to 40 letters from a to z"
    words = [entry for item in table.several(key, entries, wanted) or [] for entry in item]
    if len(words) > MOST_WORDS:
        table.refuse(key, f"a list of at most {MOST_WORDS:,} words")
    return tuple(words)
