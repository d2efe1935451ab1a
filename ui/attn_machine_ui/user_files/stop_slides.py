"""A stop that shows the instructor's own words or picture, and not the machine."""

from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from attn_machine.errors import InputError
from attn_machine.exhibit.scene import Focus, Scene, Selection, Tour, opening_scene
from attn_machine.exhibit.venue import Stop, Wording
from attn_machine.store.machine import Machine
from attn_machine_ui.picture_files import picture_in
from attn_machine_ui.toml_files import Table

SLIDE_KEYS = "slide", "lines", "picture", "description"  # Any of them makes the stop a slide.
ALLOWED_KEYS = "title", "notes", *SLIDE_KEYS
MOST_LINES = 16


def is_a_slide(table: Table) -> bool:
    return bool(table.switch("slide")) or any(key in table for key in SLIDE_KEYS[1:])


def slide_from(table: Table, words: dict[str, Wording], source: str, machine: Machine) -> Stop:
    """`machine` waits behind the slide."""
    for key in table:
        if key not in ALLOWED_KEYS:
            raise InputError(
                f"{table.where}: {key} is not for a slide, whose keys are {', '.join(ALLOWED_KEYS)}"
            )
    if table.switch("slide") is False:
        table.refuse("slide", "true, or left out, in a stop that has lines or a picture")
    if any(text.count("\n") >= MOST_LINES for text in words["lines"].values()):
        raise InputError(f"{table.where}: a slide has room for {MOST_LINES} lines at most")
    tour = Tour(slide=True, is_a_stop=True)
    scene = Scene(opening_scene(machine).inputs, Selection(focus=Focus.FACE), tour)
    return Stop(
        scene,
        machine,
        words["title"],
        words["notes"],
        lines=words["lines"],
        picture=_picture_named(table),
        description=words["description"],
        typing=False,
        source=source,
    )


def _picture_named(table: Table) -> str:
    """Only the name is judged here, since merely looking at a network path makes a connection."""
    name = (table.text("picture", 1000) or "").strip()
    path = PureWindowsPath(name)
    if path.anchor or ":" in name or ".." in path.parts or any(c < " " for c in name):
        table.refuse("picture", 'a file in or under the lesson\'s folder, such as "pictures/a.png"')
    return name.replace("\\", "/")


def check_pictures(lesson: Path, stops: Iterable[tuple[int, Stop]]) -> None:
    """Refuse the first picture that cannot be shown. Each stop comes with its index."""
    for index, stop in stops:
        try:
            if stop.picture:
                picture_in(lesson.parent, stop.picture)
        except InputError as error:
            raise InputError(f"stop {index + 1}: {error}") from error
