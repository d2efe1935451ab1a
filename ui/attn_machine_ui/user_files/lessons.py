"""Finding a lesson file, and reading its stops."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any

from attn_machine.errors import InputError
from attn_machine.exhibit.library import SMALL, can_walk, name_of
from attn_machine.exhibit.traits import has_one_layer
from attn_machine.exhibit.venue import Stop, Wording
from attn_machine.model.shape import OWN_SHAPES
from attn_machine.store.catalogue import DOWNLOADS
from attn_machine.store.locating import DEFAULT_MACHINE, SHIPPED
from attn_machine.store.machine import Machine
from attn_machine.store.machine_file import load_machine
from attn_machine_assets import LESSONS
from attn_machine_ui.toml_files import (
    Table,
    parse_toml,
    read_text_file,
    shown,
    text_up_to,
    versioned,
)
from attn_machine_ui.user_files.folders import documents_folder
from attn_machine_ui.user_files.old_stops import CABINET_FORMAT, has_a_point, left_unsaid
from attn_machine_ui.user_files.settings import machine_in
from attn_machine_ui.user_files.stop_changes import changed_tables
from attn_machine_ui.user_files.stop_fit import check_fit, tour_of
from attn_machine_ui.user_files.stop_slides import is_a_slide, slide_from
from attn_machine_ui.user_files.stops import SCENE_KEYS, door_for, scene_from

FORMAT = 3
MOST_STOPS, MOST_MACHINES = 500, 8
# The instructor's own words, each with the most characters that it may have.
WORDINGS = {
    "title": 80,
    "instruction": 80,
    "prose": 240,
    "lines": 800,
    "description": 500,
    "notes": 5000,
}
STOP_KEYS = (*WORDINGS, "typing", "machine", "slide", "picture", "then", *SCENE_KEYS)
# All that release 0.1.0 knows. A file that is given any other key must say that it is newer.
FORMAT_1_KEYS = (
    "title", "notes", "machine", "chapter", "desk", "experiment", "beat", "word", "text", "letter",
    "step", "lift", "pull", "aim", "mlps", "card", "item", "column", "deeper", "play",
    "temperature", "top_k", "top_p", "covered", "cache", "together", "contributions", "zoom",
    "sheet",
)  # fmt: skip


def shipped_lessons() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LESSONS.glob("*.toml"))}


def own_lessons() -> list[Path]:
    """The lessons in the documents folder, the latest first."""
    files = documents_folder().glob("*.[tT][oO][mM][lL]")
    return sorted(filter(os.path.isfile, files), key=os.path.getmtime, reverse=True)


def locate_lesson(name: str) -> Path:
    path = shipped_lessons().get(name.lower(), Path(name))
    if not os.path.lexists(path):
        raise InputError(
            f"the lesson {name} does not exist: "
            f"name a lesson file, or one of {', '.join(shipped_lessons())}"
        )
    return path


def read_lesson(path: Path, machine: Machine, *opened: Machine) -> tuple[Stop, ...]:
    return parse_lesson(read_text_file(path, "lesson"), path, machine, opened=opened)


def parse_lesson(
    text: str,
    path: Path,
    usual: Machine,
    earlier: Sequence[Stop] = (),
    opened: Iterable[Machine] = (),
) -> tuple[Stop, ...]:
    """The stops and machines of an `earlier` version are not worked out or loaded again.

    A download takes seconds to open, so that is left to the caller. Until then its stops await it.
    """
    lesson = versioned(parse_toml(text, path), path, ("format", "stop"), FORMAT)
    tables = lesson.raw("stop") if "stop" in lesson else []
    if not isinstance(tables, list):
        lesson.refuse("stop", "headed [[stop]], with two brackets on each side")
    if len(tables) > MOST_STOPS:
        raise InputError(
            f"{path} has {len(tables):,} stops, and a lesson may have {MOST_STOPS} at most: "
            "split it into shorter lessons"
        )
    is_old = (lesson.whole("format", 1, FORMAT) or 1) < CABINET_FORMAT
    unchanged = {(stop.source, stop.machine): stop for stop in earlier if not stop.awaits}
    known = [*opened, *(stop.machine for stop in earlier), usual]
    machines = _Machines(path.parent, usual, known)
    stops: list[Stop] = []
    for number, stop in enumerate(tables, start=1):
        table = Table(stop, f"{path}: stop {number}", STOP_KEYS)
        if is_a_slide(table):  # It keeps the last stop's machine, and with it the room's name.
            behind = stops[-1].machine if stops else usual
            stops.append(slide_from(table, _words(table), repr(stop), behind))
            continue
        if is_old or has_a_point(table):
            stop = stop | left_unsaid(table)
            table = Table(stop, table.where, STOP_KEYS)
        machine = machines.of(table)
        if isinstance(machine, Machine):
            origin = repr(stop), machine
            stops.append(unchanged.get(origin) or _stop(table, *origin))
        else:
            stops.append(_stop(table, repr(stop), machines.small(), awaits=machine))
    stops = [stop if stop.is_old == is_old else replace(stop, is_old=is_old) for stop in stops]
    is_untrue = path.parent == LESSONS and has_one_layer(usual)
    return tuple(map(_as_far_as_true, stops) if is_untrue else stops)


def _as_far_as_true(stop: Stop) -> Stop:
    """Our lessons describe two layers. With one, each beat's own words take the place of theirs."""
    if (
        stop.scene.at_desk
        or stop.scene.tour.slide
        or stop.awaits
        or not has_one_layer(stop.machine)
    ):
        return stop
    return replace(stop, instruction={}, prose={}, notes={})


class _Machines:
    """The machines that a lesson's stops are on. Each is loaded once."""

    def __init__(self, folder: Path, usual: Machine, known: Iterable[Machine]) -> None:
        self._folder, self._usual = folder, usual
        self._loaded = {machine.source: machine for machine in known}
        self._named: set[str] = set()

    def of(self, table: Table) -> Machine | str:
        """The stop's machine, or its name if it is a download that is not open."""
        name, usual = table.text("machine", 1000), self._usual
        if not name:
            name = tour_of(table)
            if not name or can_walk(usual, name):
                return usual
            if name == SMALL:
                return self.small()
        if name.lower() in DOWNLOADS:
            return self._loaded.get(name.lower(), name.lower())
        if _is_on_another_computer(name, self._folder):
            table.refuse("machine", "on this computer, or on the same share as the lesson")
        source = name.lower() if name.lower() in SHIPPED else str((self._folder / name).absolute())
        self._named |= {source} - {usual.source}
        if len(self._named) > MOST_MACHINES:
            table.refuse("machine", f"one of at most {MOST_MACHINES} in a lesson")
        if source not in self._loaded:
            self._loaded[source] = machine_in(table, self._folder) or usual
        machine = self._loaded[source]
        fits = machine.shape == usual.shape or {machine.shape, usual.shape} <= set(OWN_SHAPES)
        if name_of(machine) == name_of(usual) == SMALL and not fits:
            table.refuse("machine", "of the same sizes as the one that the exhibit opens with")
        return machine

    def small(self) -> Machine:
        if name_of(self._usual) == SMALL:
            return self._usual
        if DEFAULT_MACHINE not in self._loaded:
            self._loaded[DEFAULT_MACHINE] = load_machine(DEFAULT_MACHINE)
        return self._loaded[DEFAULT_MACHINE]


def _is_on_another_computer(name: str, folder: Path) -> bool:
    """Windows signs in to a share that is merely looked at, and a lesson may be a stranger's."""
    share, own = (PureWindowsPath(path).drive.lower() for path in (name, folder))
    return name.replace("\\", "/").startswith(("//", "/??/")) and not (own and share == own)


def _stop(table: Table, source: str, machine: Machine, awaits: str = "") -> Stop:
    words = _words(table)
    check_fit(table, awaits or name_of(machine))
    scene = door_for(table, machine, awaits) if awaits else scene_from(table, machine)
    scene = scene.having(replace(scene.tour, is_a_stop=not scene.tour.beat))
    typing = table.switch("typing")
    then = tuple(_stop(each, "", machine, awaits) for each in changed_tables(table, STOP_KEYS))
    return Stop(
        scene,
        machine,
        typing=typing,
        then=then if "then" in table else None,
        awaits=awaits,
        source=source,
        **words,
    )


def _words(table: Table) -> dict[str, Any]:
    return {key: _wording(table, key, longest) for key, longest in WORDINGS.items()}


def _wording(table: Table, key: str, longest: int) -> Wording:
    allowed = f"quoted text of at most {longest:,} characters"

    def convert(value: Any) -> Wording:
        texts = value if isinstance(value, dict) else {"": value}
        for language, text in texts.items():
            if text_up_to(longest)(text) is None:
                name = f"{key}.{language[:100]}" if language else key
                raise InputError(f"{table.where}: {name} is {shown(text)}, and must be {allowed}")
        return {language.lower(): text.strip() for language, text in texts.items()}

    return table.read(key, convert, allowed) or {}
