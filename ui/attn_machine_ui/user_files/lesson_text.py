"""Editing a lesson's text, while all that is not edited stays as its author wrote it.

tomlkit keeps the comments within a stop. But it counts those above a `[[stop]]` with the stop
before, so the text is first cut into blocks, and it is these that are moved and deleted.
"""

import re
import tomllib
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager, suppress
from itertools import pairwise
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from attn_machine.errors import InputError
from attn_machine_ui import toml_files
from attn_machine_ui.toml_files import mended, plain_key, unmistakable
from attn_machine_ui.user_files.lessons import FORMAT, FORMAT_1_KEYS, STOP_KEYS, WORDINGS
from attn_machine_ui.user_files.old_stops import CABINET_FORMAT, left_unsaid, needs_the_cabinet
from attn_machine_ui.user_files.stop_slides import SLIDE_KEYS
from attn_machine_ui.user_files.stops import SCENE_KEYS

NEW_LESSON = f"""# Play this lesson with: attn-machine --present --lesson THIS-FILE
# Each [[stop]] is one scene. Edit them here or in the window, which follows this file.
format = {FORMAT}
"""
_HEADER = re.compile(r"""^[ \t]*\[\[[ \t]*["']?(stop)["']?[ \t]*\]\]""", re.I | re.MULTILINE)


class LessonText:
    def __init__(self, text: str, stops: int) -> None:
        """The text must be a valid lesson with that many stops."""
        text = text.rstrip() + "\n" if text.strip() else NEW_LESSON
        headers = _headers_in(text)
        if len(headers) != stops:
            raise InputError("the lesson can be edited only if each stop is headed [[stop]]")
        self._name = headers[0][1] if headers else "stop"  # TOML tells [[Stop]] from [[stop]]
        starts = [_with_its_comments(text, header.start()) for header in headers]
        if headers and not text[: starts[0]].strip():
            starts[0] = headers[0].start()  # a comment that opens the file is about all of it
        pieces = [text[start:end] for start, end in pairwise([0, *starts, len(text)])]
        self._opening, *self._blocks = (piece.rstrip() for piece in pieces)
        # The blank lines stay where they are when the blocks between them move.
        self._gaps = [piece[len(piece.rstrip()) :] for piece in pieces[:-1]]

    def __str__(self) -> str:
        blocks = (gap + block for gap, block in zip(self._gaps, self._blocks, strict=True))
        return f"{self._opening}{''.join(blocks)}\n"

    def insert(self, index: int, entries: dict[str, Any]) -> None:
        self._blocks.insert(index, f"[[{self._name}]]")
        self._gaps.append("\n\n")
        self.set_scene(index, entries)

    def delete(self, index: int) -> None:
        del self._blocks[index], self._gaps[-1]

    def move(self, index: int, to: int) -> None:
        self._blocks.insert(to, self._blocks.pop(index))

    def set_scene(self, index: int, entries: dict[str, Any]) -> None:
        """The stop keeps its words, and a key that stays keeps its comment."""
        written_before = self._entries(index).items()
        words = {key: text for key, text in written_before if plain_key(key) in WORDINGS}
        kept = _table(words | entries)
        if "slide" in entries or needs_the_cabinet(kept) or left_unsaid(kept):
            self._raise_format(CABINET_FORMAT)
        with self._editing(index) as stop:
            for written in list(stop):
                key = plain_key(written)
                if key in ("machine", *SLIDE_KEYS, *SCENE_KEYS) and isinstance(
                    entries.get(key, {}), dict
                ):
                    del stop[written]
            for key, value in entries.items():
                if isinstance(value, dict):
                    for inner, item in value.items():
                        stop.append(tomlkit.key([key, inner]), item)
                else:
                    stop[_as_written(key, stop)] = value
        if entries.keys() - FORMAT_1_KEYS:
            self._raise_format(2)

    def set_picture(self, index: int, name: str) -> None:
        with self._editing(index) as stop:
            stop[_as_written("picture", stop)] = name

    def set_words(self, index: int, key: str, language: str, text: str) -> None:
        """Words that were written for every language stay so. With no text, they are taken out."""
        entries = self._entries(index)
        others = {name: each for name, each in entries.items() if plain_key(name) != key}
        reworded = others | {key: text} if text else others
        if left_unsaid(_table(reworded)) != left_unsaid(_table(entries)):
            self._raise_format(CABINET_FORMAT)
        value = tomlkit.string(unmistakable(text), multiline="\n" in text)
        with self._editing(index) as stop:
            if key in SLIDE_KEYS and not text:  # Without its last words it is still a slide.
                stop[_as_written("slide", stop)] = True
            written = _as_written(key, stop)
            by_language = isinstance(stop.get(written), MutableMapping)
            holder = stop[written] if by_language else stop
            assert isinstance(holder, MutableMapping)
            name = _as_written(language, holder) if by_language else written
            if text and written not in stop:
                stop.append(tomlkit.key([key, language]), value)
            elif text:
                holder[name] = value
            elif by_language and list(holder) == [name]:
                del stop[written]
            elif name in holder:
                del holder[name]
        if text and key not in FORMAT_1_KEYS:
            self._raise_format(2)

    @contextmanager
    def _editing(self, index: int) -> Iterator[Table]:
        block = _document(self._blocks[index])
        ((stop,),) = block.values()
        yield stop
        self._blocks[index] = block.as_string().rstrip()

    def _entries(self, index: int) -> dict[str, Any]:
        ((stop,),) = _document(self._blocks[index]).unwrap().values()
        return dict(stop)

    def _raise_format(self, needed: int) -> None:
        """What the old stops left unsaid is written out, so that they go on showing the same."""
        opening = _document(self._opening)
        declared = opening.unwrap().get(_as_written("format", opening))
        if toml_files.whole_in(needed, FORMAT)(declared):
            return
        for index in range(len(self._blocks)) if needed >= CABINET_FORMAT else ():
            if unsaid := left_unsaid(_table(self._entries(index))):
                with self._editing(index) as stop:
                    stop.update(unsaid)
        opening[_as_written("format", opening)] = needed
        self._opening = opening.as_string().strip()
        self._gaps[0] = self._gaps[0] or "\n\n"


def _table(entries: dict[str, Any]) -> toml_files.Table:
    return toml_files.Table(entries, "the stop", STOP_KEYS)


def _document(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(mended(text) + "\n")
    except TOMLKitError as error:
        raise InputError(f"this part of the lesson can be edited only by hand: {error}") from error


def _as_written(key: str, table: MutableMapping[str, Any]) -> str:
    return next((written for written in table if plain_key(written) == plain_key(key)), key)


def _headers_in(text: str) -> list[re.Match[str]]:
    """A line that only looks like one is within some long text, which has not ended above it."""
    headers: list[re.Match[str]] = []
    for header in _HEADER.finditer(text):
        with suppress(tomllib.TOMLDecodeError):
            tomllib.loads(mended(text[headers[-1].start() if headers else 0 : header.start()]))
            headers.append(header)
    return headers


def _with_its_comments(text: str, header: int) -> int:
    """Where the comment lines that stand directly above a header begin."""
    start = header
    while start:
        above = text.rfind("\n", 0, start - 1) + 1
        line = text[above:start].strip()
        if not line.startswith("#") or '"""' in line or "'''" in line:  # a long text may end so
            break
        start = above
    return start
