"""What the editor needs of the window that it stands in."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from attn_machine.exhibit.history import History
from attn_machine.exhibit.state import MachineState
from attn_machine_ui.action_table.action import WindowRequest
from attn_machine_ui.user_files.open_lesson import OpenLesson


class Host(Protocol):
    state: MachineState
    lesson: OpenLesson
    history: History

    def admits(self) -> bool:
        """Saves what has been typed, and marks a place for undo."""

    def attempt(self, edit: Callable[[], object]) -> bool: ...

    def open_lesson(self, path: Path | None) -> bool: ...

    def add_words(self) -> None: ...

    def choose_pictures(self, for_this_slide: bool) -> None: ...

    def rename_lesson(self, name: str) -> bool: ...

    def request(self, request: WindowRequest, detail: str = "") -> None: ...
