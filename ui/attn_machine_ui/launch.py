"""What every launcher starts. With no terminal to complain in, it shows a fault in a window.

The program is its child, so that even a crash is seen. It imports only the standard library, and
so still speaks when the rest of the installation is damaged.
"""

import ctypes
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from threading import Thread

TITLE = "The Attention Machine"
REFUSED, TRY_AGAIN = 2, 75
LINES_KEPT = 30
_PREFIX = "attn-machine: "
# Into a pipe, Windows would write only what its own code page has.
_PROGRAM = (
    "import sys; sys.stderr.reconfigure(encoding='utf-8', errors='backslashreplace'); "
    "import attn_machine_ui.__main__"
)
_ENDINGS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


def main(arguments: list[str]) -> int:
    while True:
        status, said = _run(arguments)
        if status == 0:
            return 0
        if _show(cause_of(status, said), is_refusal=status == REFUSED) != TRY_AGAIN:
            return REFUSED


def _run(arguments: list[str]) -> tuple[int, list[str]]:
    """The program's exit status, and the last that it said."""
    said: deque[str] = deque(maxlen=LINES_KEPT)
    child = _start([sys.executable, "-P", "-c", _PROGRAM, *arguments], stderr=subprocess.PIPE)
    listener = Thread(target=_listen, args=(child.stderr, said), daemon=True)
    listener.start()
    status = _wait(child)
    listener.join(timeout=1)  # a child of its own may still hold the pipe
    return status, list(said)


def _listen(lines: Iterable[bytes], said: deque[str]) -> None:
    for line in lines:
        said.append(line.decode(errors="replace").rstrip())
        with suppress(OSError, AttributeError):  # for the session's log, if there is one
            sys.stderr.buffer.write(line)
            sys.stderr.flush()


def _start(command: list[str], stderr: int | None = None) -> "subprocess.Popen[bytes]":
    nothing = subprocess.DEVNULL
    return subprocess.Popen(command, stdin=nothing, stdout=nothing, stderr=stderr)


def _wait(child: "subprocess.Popen[bytes]") -> int:
    """When the system ends either of us, as at a log-out, both end and nothing is shown."""
    asked: list[int] = []

    def pass_on(ending: int, _: object) -> None:
        asked.append(ending)
        child.terminate()

    for ending in _ENDINGS:
        signal.signal(ending, pass_on)
    status = child.wait()
    if asked or -status in _ENDINGS:
        raise SystemExit(0)
    return status


def cause_of(status: int, said: list[str]) -> str:
    if status == REFUSED:  # the message is the last thing said, after any warnings
        starts = [n for n, line in enumerate(said) if line.startswith(_PREFIX)]
        said = said[starts[-1] :] if starts else said
    elif status == 1:  # the end of a traceback
        said = said[-3:]
    else:
        how = signal.strsignal(-status) if status < 0 else f"status {status:#x}"
        said = [*said[-3:], f"The program was ended: {how}"]
    return "\n".join(said).removeprefix(_PREFIX).strip() or "The program was ended from outside."


def _show(cause: str, is_refusal: bool) -> int:
    """In the exhibit's own style, or if Qt is what failed, in any window that the system has."""
    kind = "refusal" if is_refusal else "crash"
    window = [sys.executable, "-P", "-m", "attn_machine_ui.window.system.fault", kind, cause]
    if (answer := _wait(_start(window, subprocess.DEVNULL))) in (0, TRY_AGAIN):
        return answer
    cure = "" if is_refusal else "\n\nInstall the program again. Your own files will stay."
    message = f"{TITLE} cannot run: {cause}{cure}"
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, TITLE, 0x10)  # with the sign for an error
        return 0
    for command in _system_dialogs(message):
        with suppress(OSError):
            if _wait(_start(command)) == 0:
                break
    return 0


def _system_dialogs(message: str) -> list[list[str]]:
    if sys.platform == "darwin":
        script = "on run said\ndisplay alert (item 1 of said) message (item 2 of said)\nend run"
        return [["osascript", "-e", script, TITLE, message]]
    return [
        ["zenity", "--error", "--no-markup", "--title", TITLE, "--text", message],
        ["kdialog", "--title", TITLE, "--error", message],
        ["xmessage", "-center", "-title", TITLE, message],
        ["notify-send", "--urgency=critical", TITLE, message],
    ]


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
