"""The supervisor's child: a kiosk's window, and the heartbeat that shows it to be alive."""

import os
import sys
import time
from argparse import Namespace
from typing import TYPE_CHECKING

from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.unattended.attendant import Rules
from attn_machine_ui.commands.kiosk_files import open_kiosk
from attn_machine_ui.kiosk import reporting
from attn_machine_ui.kiosk.only_one import OnlyOne
from attn_machine_ui.kiosk.reporting import Start, report
from attn_machine_ui.user_files.tally_file import keep_score
from attn_machine_ui.window.system.application import run_window, start_qt
from attn_machine_ui.window.system.preflight import check_system

if TYPE_CHECKING:
    from attn_machine_ui.window.venues.kiosk import KioskWindow

HEARTBEAT_MS = 1000


def run(options: Namespace) -> int:
    reporting.end_with_the_supervisor()
    only_one = OnlyOne()
    if not only_one.is_free():
        return reporting.SECOND_COPY
    told = os.environ[reporting.SUPERVISED]
    start = Start(told) if told in list(Start) else Start.FIRST
    opened = open_kiosk(options, start, report, os.environ.get(reporting.WITHDRAWN, "").split())
    check_system()  # no waiting would cure what this finds
    report(reporting.OPENING)
    start_qt(on_screen=True)
    # The claim comes after Qt has started. Otherwise a copy that was left waiting for a lost
    # display would hold it, and keep out the copy that the next login starts.
    if not only_one.claim():
        return reporting.SECOND_COPY
    sys.excepthook = reporting.die_of
    keep_score(opened.state.scorekeeper)
    window = _show(opened.state, opened.rules)
    opened.remember()
    return run_window(window)


def _show(state: MachineState, rules: Rules) -> "KioskWindow":
    from PySide6.QtCore import QCoreApplication, Qt, QTimer

    from attn_machine_ui.window.system.awake import keep_awake
    from attn_machine_ui.window.venues.kiosk import KioskWindow
    from attn_machine_ui.window.venues.kiosk_screen import KioskScreen

    running_for = time.monotonic() - reporting.started_at()
    window = KioskWindow(state, rules, lambda name: report(reporting.COUNT + name), running_for)
    window.opener.opening.connect(lambda name: report(reporting.OPENING_MODEL + name))
    window.opener.settled.connect(lambda name: report(reporting.MODEL_SETTLED + name))
    window.opener.withdrawn.connect(report)
    window.staff_left.connect(lambda: QCoreApplication.exit(reporting.STAFF_EXIT))
    window.closed_by_system.connect(lambda: report(reporting.SHUTTING_DOWN))
    screen = KioskScreen(window, rules.screen, report)
    window.frame_drawn.connect(screen.note_appearance, Qt.ConnectionType.SingleShotConnection)

    def beat() -> None:
        report(reporting.HEARTBEAT)
        screen.keep()

    heart = QTimer(window, interval=HEARTBEAT_MS)
    heart.timeout.connect(beat)
    heart.start()
    beat()
    keep_awake(window)
    return window
