"""Takes the manual's pictures of the window itself: python -m foundry.pictures FOLDER

The pictures of GPT-2 and the chatbot need their downloads.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from attn_machine.exhibit.cabinet.travel import TURN, WORKED
from attn_machine.exhibit.changes import cabinet_actions
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surveys import surveyed
from attn_machine.exhibit.tour import lesson_stops, route
from attn_machine.exhibit.tour.books import BEAT_NAMED
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.user_files.lessons import shipped_lessons
from attn_machine_ui.window.system.application import start_qt
from attn_machine_ui.window.venues.teaching import TeachingWindow
from foundry.demo import SIZE

QUALITY = 72
PAUSE_MS = 500


def show_beat(name: str, window: TeachingWindow) -> None:
    route.go_to(window.state, BEAT_NAMED[name])


def show_teaching(window: TeachingWindow) -> None:
    show_beat("teach", window)
    for notch in (TURN, TURN, WORKED):
        cabinet_actions.travel_to(window.state, notch)


def show_labels(window: TeachingWindow) -> None:
    target = next(target for target in window.picture.targets() if target.name == "drawer.labels")
    middle = window.to_widget.map(target.box.center()).toPoint()
    QTest.mouseClick(window, Qt.MouseButton.LeftButton, pos=middle)


def show_lamps(window: TeachingWindow) -> None:
    window.state.library.add(surveyed(load_machine("gpt2")))
    show_beat("lamps", window)


def show_chat(window: TeachingWindow) -> None:
    window.state.library.add(surveyed(load_machine("smollm2")))
    show_beat("fool_chat", window)


def show_editor(window: TeachingWindow) -> None:
    window.open_lesson(shipped_lessons()["10-minutes"])
    lesson_stops.go_to_stop(window.state, 1)
    window.set_editing(True)


PICTURES: dict[str, Callable[[TeachingWindow], None]] = {
    "face": partial(show_beat, "fool"),
    "cabinet": partial(show_beat, "threads"),
    "teaching": show_teaching,
    "machine": show_labels,
    "desk": partial(show_beat, "context"),
    "patching": partial(show_beat, "crossing"),
    "lamps": show_lamps,
    "chat": show_chat,
    "editor": show_editor,
}


def is_changing(window: TeachingWindow) -> bool:
    drawing_stops = window.editor is not None and window.editor.strip.thumbnails.busy
    return window.picture.motion.moving or window.worker.busy or drawing_stops


def settle(window: TeachingWindow) -> None:
    QTest.qWait(PAUSE_MS)
    while is_changing(window):
        QTest.qWait(PAUSE_MS)
    QTest.qWait(PAUSE_MS)  # for the last frame to be painted


def take_all(folder: Path) -> None:
    start_qt(on_screen=False)
    folder.mkdir(parents=True, exist_ok=True)
    for name, set_up in PICTURES.items():
        window = TeachingWindow(MachineState(load_machine()))
        window.resize(*SIZE)
        window.show()
        settle(window)
        set_up(window)
        settle(window)
        path = folder / f"{name}.webp"
        if not window.grab().save(str(path), quality=QUALITY):
            sys.exit(f"cannot write {path}")
        window.close()


if __name__ == "__main__":
    take_all(Path(sys.argv[1]))
