"""Starting Qt."""

import os
import re
import signal
import sys
from importlib import import_module
from threading import Thread
from typing import TYPE_CHECKING

from attn_machine_ui.window.system.heap import keep_large_blocks_apart
from attn_machine_ui.window.system.preflight import WITHOUT_A_DISPLAY, check_system
from attn_machine_ui.window.system.taskbar import mark_this_process

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from attn_machine_ui.window.frames import FrameWindow


def start_qt(on_screen: bool) -> "QApplication":
    if not on_screen:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if sys.platform == "win32":
        # With no window, Qt would know no font but ours.
        os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%SystemRoot%\Fonts"))
    mark_this_process()
    if (os.cpu_count() or 1) <= 2:  # the other core is the display's, so sharing out only delays
        os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
    os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
    _reach_fcitx_through_ibus()
    check_system()
    keep_large_blocks_apart()

    from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    if isinstance(running := QApplication.instance(), QApplication):
        return running
    complaints: list[str] = []

    def instead_of_aborting(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        complaints.append(message)
        if kind == QtMsgType.QtFatalMsg:
            cause = f"cannot open a window: {complaints[0].strip()}"
            print(f"attn-machine: {cause}\n{WITHOUT_A_DISPLAY}", file=sys.stderr, flush=True)
            os._exit(2)  # Qt would abort as soon as this function returned

    qInstallMessageHandler(instead_of_aborting)
    application = QApplication(["attn-machine"])
    qInstallMessageHandler(None)
    application.setDesktopFileName("attn-machine")
    return application


def _reach_fcitx_through_ibus() -> None:
    """Qt's wheels have no plugin for Fcitx, but Fcitx 5 also answers at IBus's portal."""
    for name in ("QT_IM_MODULE", "QT_IM_MODULES"):
        if "fcitx" in (modules := os.environ.get(name, "")):
            os.environ[name] = re.sub("fcitx5?", "ibus", modules)
            os.environ["IBUS_USE_PORTAL"] = "1"


def run_window(window: "FrameWindow") -> int:
    """Until it is closed. Returns the exit status."""
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QApplication

    from attn_machine_ui.window.access.voice import system_voice

    warming = Thread(target=warm_up)
    window.frame_drawn.connect(warming.start, Qt.ConnectionType.SingleShotConnection)
    window.frame_drawn.connect(system_voice().start_soon, Qt.ConnectionType.SingleShotConnection)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would otherwise swallow Ctrl+C
    return QApplication.exec()


def warm_up() -> None:
    """What is slow to load and not needed for the first frame. It may run on another thread."""
    from attn_machine_ui.drawing.sprites import prepare_desk
    from attn_machine_ui.i18n.words import languages, own_entries

    prepare_desk()
    for language in languages():
        own_entries(language)
    import_module("pyqtgraph")
