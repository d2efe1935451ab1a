"""The lesson that is being played or built. Each edit is saved at once, and the file is followed.

Edits are made to the podium's stop. One that fails raises an `InputError` and changes nothing.
"""

import codecs
import os
import re
import stat
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from attn_machine.errors import InputError
from attn_machine.exhibit.changes import actions, presenting
from attn_machine.exhibit.last_action import Refusal, Success
from attn_machine.exhibit.library import SMALL
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import lesson_stops
from attn_machine.exhibit.venue import Stop
from attn_machine.files import read_bytes, unused_path, write_atomically
from attn_machine.store.catalogue import DOWNLOADS
from attn_machine.store.locating import DEFAULT_MACHINE, SHIPPED
from attn_machine_ui.i18n.words import cut_short
from attn_machine_ui.toml_files import LIMIT_MB, encoding_warnings, read_text_file
from attn_machine_ui.user_files.folders import documents_folder, from_home
from attn_machine_ui.user_files.lesson_models import downloads_held
from attn_machine_ui.user_files.lesson_pictures import (
    copy_pictures,
    drop_pictures_if_unused,
    keep_picture,
    pictures_folder,
)
from attn_machine_ui.user_files.lesson_text import NEW_LESSON, LessonText
from attn_machine_ui.user_files.lessons import parse_lesson, shipped_lessons
from attn_machine_ui.user_files.stop_entries import entries_for

BY_NAME = *SHIPPED, *DOWNLOADS
NOT_IN_NAMES = '/\\:*?"<>|'
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


class OpenLesson:
    def __init__(self, state: MachineState, replaced: Callable[[], None] = lambda: None) -> None:
        """`replaced` is told when the lesson changes otherwise than by an edit."""
        self._state, self._replaced = state, replaced
        self.fault = ""  # what is wrong with the file, while the lesson goes on without it
        self.is_gone = False
        if not state.venue.lesson_text:
            text = read_text_file(self.path, "lesson") if self.path else NEW_LESSON
            state.venue = replace(state.venue, lesson_text=text)

    @property
    def path(self) -> Path | None:
        return self._state.venue.lesson_file

    @property
    def stops(self) -> tuple[Stop, ...]:
        return self._state.venue.lesson

    @property
    def index(self) -> int | None:
        return self._state.scene.surroundings.podium.stop

    @property
    def is_shipped(self) -> bool:
        return self.path in shipped_lessons().values()

    @property
    def is_read_only(self) -> bool:
        """Replacing a file needs only its folder's leave, so the file's own is asked for here."""
        if self.path is None or self.is_shipped or not os.path.exists(self.path):
            return False
        return not (os.access(self.path, os.W_OK) and self.path.stat().st_mode & stat.S_IWUSR)

    # Another lesson, or another version of this one.

    def open(self, path: Path | None) -> None:
        """With no path, a new one. Its file is made by the first edit."""
        text = read_text_file(path, "lesson") if path else NEW_LESSON
        stops = self._parse(text, path) if path else ()
        self.fault, self.is_gone = "", False
        self._replaced()
        self._adopt(path, text, stops, 0)
        lesson_stops.go_to_stop(self._state, 0)

    def reload(self) -> None:
        """Take up whatever has been done to the file."""
        state, path, known = self._state, self.path, (self.fault, self.is_gone)
        if path is None:
            return
        self.fault, self.is_gone = "", not os.path.exists(path)
        try:
            text = state.venue.lesson_text if self.is_gone else read_text_file(path, "lesson")
            changed = text != state.venue.lesson_text
            if changed:
                stops, index = self._parse(text, path), self.index
                place = None if index is None else _place_of(self.stops[index], index, stops)
                self._take_up(text, stops, place)
        except InputError as error:
            self.fault, changed = briefly(error, path), False
        if not changed and known == (self.fault, self.is_gone):
            return
        if self.fault:
            actions.tell(state, refusal=Refusal.LESSON_BROKEN, detail=self.fault)
        elif self.is_gone:
            actions.tell(state, refusal=Refusal.LESSON_GONE, detail=path.name)
        else:
            actions.tell(state, Success.RELOADED, detail=path.name)

    def _take_up(self, text: str, stops: tuple[Stop, ...], index: int | None) -> None:
        """`index` is where the presenter's stop now stands."""
        shown, waiting = (
            presenting.stop_on_show(self._state),
            presenting.waits_for_a_model(self._state),
        )
        self._replaced()
        self._adopt(self.path, text, stops, index)
        if self.index is not None:
            now = stops[self.index]
            if waiting or (shown and (now.scene, now.machine) != (shown.scene, shown.machine)):
                lesson_stops.go_to_stop(self._state, self.index)

    # Edits.

    def keep(self) -> None:
        """The present scene becomes the last stop, and the presenter stays where they are."""
        text = self._text()
        text.insert(len(self.stops), self._entries())
        self._save(str(text), self.index)
        assert self.path is not None
        actions.tell(self._state, Success.KEPT, detail=from_home(self.path))

    def add(self) -> None:
        """The present scene becomes the next stop, and the podium's."""
        self._insert(self._text(), self._entries())
        self._take_the_scene_for_the_stop()

    def add_slide(self, picture: Path | None = None) -> None:
        """A slide becomes the next stop, and is shown. It has this picture, or awaits its words."""
        text, entries = self._text(), dict[str, Any](slide=True)
        if picture:
            entries["picture"] = keep_picture(picture, self._own_path())
        self._insert(text, entries)
        lesson_stops.go_to_stop(self._state, self._chosen())

    def set_picture(self, picture: Path) -> None:
        text, index = self._text(), self._chosen()
        text.set_picture(index, keep_picture(picture, self._own_path()))
        self._save(str(text), index)

    def _insert(self, text: LessonText, entries: dict[str, Any]) -> None:
        index = len(self.stops) if self.index is None else self.index + 1
        text.insert(index, entries)
        self._save(str(text), index)

    def replace_scene(self) -> None:
        text, index = self._text(), self._chosen()
        text.set_scene(index, self._entries())
        self._save(str(text), index)
        self._take_the_scene_for_the_stop()

    def _take_the_scene_for_the_stop(self) -> None:
        tour = self._state.scene.tour
        self._state.update(replace(tour, is_a_stop=not tour.beat))

    def move(self, to: int) -> None:
        text, index = self._text(), self._chosen()
        to = max(0, min(to, len(self.stops) - 1))
        if to != index:
            text.move(index, to)
            self._save(str(text), to)

    def delete(self) -> None:
        text, index = self._text(), self._chosen()
        text.delete(index)
        self._save(str(text), index)
        lesson_stops.go_to_stop(self._state, self.index or 0)

    def reword(self, key: str, language: str, words: str) -> None:
        text, index = self._text(), self._chosen()
        text.set_words(index, key, language, words.strip())
        self._save(str(text), index)

    def rename(self, name: str) -> None:
        """Its folder of pictures is renamed too. A new or shipped lesson is saved as that."""
        self.reload()
        self._check_editable()
        old, text = self._own_path(), self._state.venue.lesson_text
        new = old.with_name(_file_name(name))
        if new.name == old.name and self.path == old:
            return
        pictures, new_pictures = pictures_folder(old), pictures_folder(new)
        moves_pictures = os.path.isdir(pictures) and not _is_same(pictures, new_pictures)
        if os.path.lexists(new) and not _is_same(old, new):
            raise InputError(f"{new} exists already", Refusal.NAME_TAKEN, new.name)
        if moves_pictures:
            if os.path.lexists(new_pictures):
                raise InputError(f"{new_pictures} exists", Refusal.NAME_TAKEN, new_pictures.name)
            text = self._with_pictures_moved(pictures.name, new_pictures.name)
            copy_pictures(old, new)  # Whichever step fails, the lesson still has its pictures.
        if os.path.lexists(old):
            try:
                old.rename(new)
            except OSError as error:
                drop_pictures_if_unused(new)
                raise InputError(f"cannot rename {old.name}: {error.strerror}") from error
        self._adopt(new, self._state.venue.lesson_text, self.stops, self.index)
        self._save(text, self.index)
        if moves_pictures:
            self._replaced()  # Undo would bring back the old folder's name.
            drop_pictures_if_unused(old)

    def _with_pictures_moved(self, old: str, new: str) -> str:
        text = self._text()
        for index, stop in enumerate(self.stops):
            if stop.picture.startswith(f"{old}/"):
                text.set_picture(index, new + stop.picture.removeprefix(old))
        return str(text)

    def rewrite(self, text: str) -> None:
        """Go back to an earlier version. Call `reload` first."""
        self._check_editable()
        self._save(text, self.index)

    def _text(self) -> LessonText:
        self.reload()
        self._check_editable()
        return LessonText(self._state.venue.lesson_text, len(self.stops))

    def _check_editable(self) -> None:
        if self.fault:
            raise InputError(self.fault)
        if self.is_read_only and self.path:
            raise InputError(f"{from_home(self.path)} is read-only")

    def _chosen(self) -> int:
        if self.index is None:
            raise InputError("the lesson has no stop to change")
        return self.index

    def _entries(self) -> dict[str, Any]:
        state, source = self._state, self._state.machine.source
        if state.scene.tour.slide:
            raise InputError("this is a slide already, and not a view of the machine")
        entries = entries_for(state.scene, state.machine)
        usual = state.first_machine.source == DEFAULT_MACHINE
        tour = state.beat.machine if state.beat else SMALL
        if usual and source == (DEFAULT_MACHINE if tour == SMALL else tour):
            return entries
        folder = self.path.parent if self.path and not self.is_shipped else documents_folder()
        return {"machine": _seen_from(folder, source), **entries}

    def _own_path(self) -> Path:
        """A new lesson gets a file in the documents, and a shipped one goes on as a copy there."""
        if self.path is None or self.is_shipped:
            return unused_path(
                documents_folder(), self.path.stem if self.path else "lesson", ".toml"
            )
        return self.path

    def _save(self, text: str, index: int | None) -> None:
        path = self._own_path()
        try:
            stops = self._parse(text, path)
        except InputError as error:
            raise InputError(briefly(error, path)) from error
        _write_as_it_was(path.resolve(), text)
        self.is_gone = False
        self._adopt(path, text, stops, index)

    def _parse(self, text: str, path: Path) -> tuple[Stop, ...]:
        state = self._state
        return parse_lesson(text, path, state.first_machine, self.stops, downloads_held(state))

    def _adopt(
        self, path: Path | None, text: str, stops: tuple[Stop, ...], index: int | None
    ) -> None:
        state = self._state
        index = None if index is None or not stops else min(index, len(stops) - 1)
        state.venue = replace(state.venue, lesson=stops, lesson_file=path, lesson_text=text)
        around, tour = state.scene.surroundings, state.scene.tour
        has_its_slide = index is not None and stops[index].scene.tour.slide
        state.update(
            replace(around, podium=replace(around.podium, stop=index)),
            replace(tour, slide=tour.slide and has_its_slide),
        )


def _place_of(stop: Stop, index: int, stops: tuple[Stop, ...]) -> int:
    """The nearest of those that are most like it."""

    def likeness(place: int) -> tuple[bool, bool, bool, int]:
        other = stops[place]
        titled = bool(stop.title) and other.title == stop.title
        return other == stop, titled, other.scene == stop.scene, -abs(place - index)

    return max(range(len(stops)), key=likeness, default=0)


def _file_name(name: str) -> str:
    """Only names that every system allows are taken, since the lesson may be moved to any."""
    stem = re.sub(r"(?i)\.toml$", "", " ".join(name.split()))
    is_odd = not stem.isprintable() or set(stem) & set(NOT_IN_NAMES) or stem.strip(". ") != stem
    if not stem or is_odd or _RESERVED.match(stem):
        raise InputError(f"{name!r} cannot name a file", Refusal.BAD_NAME, " ".join(NOT_IN_NAMES))
    return f"{stem}.toml"


def _is_same(one: Path, other: Path) -> bool:
    """On some disks, names that differ only in their capitals are one file."""
    return os.path.exists(one) and os.path.exists(other) and one.samefile(other)


def _seen_from(folder: Path, source: str) -> str:
    """A machine file beside the lesson is named from there, so that the two can travel together."""
    file, folder = Path(source).parent.resolve() / Path(source).name, folder.resolve()
    if source in BY_NAME or not file.is_relative_to(folder):
        return source
    name = file.relative_to(folder).as_posix()
    return f"./{name}" if name.lower() in BY_NAME or name.startswith("~") else name


def _write_as_it_was(path: Path, text: str) -> None:
    """With the file's own line endings, byte order mark and permissions, but always as UTF-8."""
    exists = os.path.exists(path)
    old = read_bytes(path, "lesson", LIMIT_MB) if exists else b""
    if 2 * old.count(b"\r") > old.count(b"\n"):
        text = text.replace("\n", "\r\n")
    data = codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8) + text.encode()
    if len(data) > LIMIT_MB * 10**6:
        raise InputError(f"{path.name} would be too large: the limit is {LIMIT_MB} MB")
    mode = stat.S_IMODE(path.stat().st_mode) if exists else None
    if encoding_warnings(path):  # if the guess was wrong, only the old bytes hold the right words
        write_atomically(unused_path(path.parent, f"{path.stem}-original", ".txt"), old, mode)
    write_atomically(path, data, mode)


def briefly(error: InputError, path: Path) -> str:
    """It must fit on one line of the screen."""
    return cut_short(str(error).replace(str(path), path.name), 150)
