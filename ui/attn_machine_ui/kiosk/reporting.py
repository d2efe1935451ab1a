"""What the exhibit and its supervisor tell each other: variables, lines and an exit status."""

import ctypes
import os
import signal
import sys
import time
import traceback
from contextlib import suppress
from enum import StrEnum, auto
from types import TracebackType

SUPERVISED = "ATTN_MACHINE_SUPERVISED"  # holds a `Start`
STARTED_AT = "ATTN_MACHINE_STARTED_AT"  # holds the supervisor's start, by `time.monotonic`
WITHDRAWN = "ATTN_MACHINE_WITHDRAWN"  # holds the names of the downloads that have failed to open
HEARTBEAT, COUNT = "heartbeat", "count "
OPENING = "opening the display"  # all its files have been read
OPENING_MODEL, MODEL_SETTLED = "opening the model ", "done with opening "  # A name follows each.
SHUTTING_DOWN = "the system is shutting down"
STAFF_EXIT, FAULT, SECOND_COPY = 77, 70, 75
_PR_SET_PDEATHSIG = 1


class Start(StrEnum):
    FIRST = auto()
    AGAIN = auto()  # it has been on the screen, so no file may keep it off now
    PLAIN = auto()  # it keeps failing before it gets there, so it does without staff's machine


def started_at() -> float:
    """When staff or a login started the kiosk. All processes share that clock."""
    return float(os.environ.get(STARTED_AT) or time.monotonic())


def report(line: str) -> None:
    """An exhibit whose supervisor is gone ends: nothing would restart it, or count its visits."""
    try:
        print(line, flush=True)
    except OSError:
        os._exit(FAULT)


def end_with_the_supervisor() -> None:
    """Linux can see to it even when the exhibit is too frozen to report."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def die_of(kind: type[BaseException], _: BaseException, where: TracebackType | None) -> None:
    """A fresh start is safer than going on. The message is left out: it could quote a visitor."""
    report("".join(traceback.format_tb(where)) + kind.__name__)
    os._exit(FAULT)
