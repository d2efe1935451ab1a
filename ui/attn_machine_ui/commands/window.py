"""`attn-machine` with no command: open the exhibit on a desktop, in a lecture or in a kiosk."""

import os
import sys
from argparse import Namespace
from contextlib import closing
from typing import TYPE_CHECKING, Any

from attn_machine.exhibit.state import MachineState
from attn_machine_ui.commands.flags import settings_from, state_to_show
from attn_machine_ui.i18n.words import languages
from attn_machine_ui.kiosk import reporting
from attn_machine_ui.user_files.folders import log_folder
from attn_machine_ui.user_files.remembered import recall
from attn_machine_ui.user_files.tally_file import keep_score
from attn_machine_ui.window.system.application import run_window, start_qt
from attn_machine_ui.window.system.heap import garbage_left_alone

if TYPE_CHECKING:
    from attn_machine_ui.window.exhibit import ExhibitWindow


def run(options: Namespace) -> int:
    if options.kiosk and not os.environ.get(reporting.SUPERVISED):
        return _supervise(options.arguments)
    if options.kiosk:
        from attn_machine_ui.commands import kiosk

        return kiosk.run(options)
    settings = settings_from(options, or_usual=True)
    state = state_to_show(options, settings, _own_looks(options.present))
    start_qt(on_screen=True)
    if state.scene.from_above and not (state.scene.at_desk or state.scene.shows_a_slide):
        from attn_machine_ui.drawing.sprites import prepare_whole_machine

        prepare_whole_machine()
    keep_score(state.scorekeeper)
    with garbage_left_alone():
        window = _lecture(state) if options.present else _desktop(state)
    return run_window(window)


def _own_looks(presenting: bool) -> dict[str, Any]:
    """As the window was left, and at first in the system's language."""
    looks = recall().looks() | ({"theme": "projector"} if presenting else {})
    if "language" not in looks:
        try:
            from PySide6.QtCore import QLocale
        except ImportError:  # the missing library is named when the window is about to open
            return looks

        tags = [tag.lower() for tag in QLocale.system().uiLanguages()]
        spoken = (name for tag in tags for name in (tag, tag.split("-")[0]) if name in languages())
        looks["language"] = next(spoken, "en")
    return looks


def _desktop(state: MachineState) -> "ExhibitWindow":
    from attn_machine_ui.window.venues.desktop import DesktopWindow

    window = DesktopWindow(state)
    window.open_as_it_was()
    return window


def _lecture(state: MachineState) -> "ExhibitWindow":
    from attn_machine_ui.window.system.awake import keep_awake
    from attn_machine_ui.window.venues.lecture import LectureWindow

    window = LectureWindow(state)
    window.screens.take()
    keep_awake(window)
    return window


def _supervise(arguments: list[str]) -> int:
    from attn_machine_ui.kiosk.logbook import Logbook
    from attn_machine_ui.kiosk.supervisor import Patience, Supervisor

    # In UTF-8, since Windows's own code page may lack the characters of a path that it reports.
    command = [sys.executable, "-X", "utf8", "-P", "-m", "attn_machine_ui", *arguments]
    with closing(Logbook(log_folder())) as logbook:
        return Supervisor(command, logbook, Patience()).run()
