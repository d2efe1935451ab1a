"""Starts the exhibit as a child process, and starts it again whenever it dies or freezes."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Thread

from attn_machine.store.catalogue import DOWNLOADS
from attn_machine_ui.kiosk import reporting
from attn_machine_ui.kiosk.logbook import Logbook
from attn_machine_ui.kiosk.reporting import Start

BAD_INPUT = 2
LOOK_EVERY = 0.25
ENDINGS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


@dataclass(frozen=True)
class Patience:
    """In seconds."""

    frozen: float = 12  # of silence from a window that has been running
    starting: float = 17  # for its first heartbeat; doubled each time that this is not enough
    steady: float = 60  # a run this long wipes out earlier failures
    pause: float = 0.2
    longest_pause: float = 60
    for_display: float = 2  # between tries
    for_shutdown: float = 30  # after which it must have been called off
    prompt_restarts: int = 3
    false_starts: int = 3  # in a row, before the shipped machine is tried

    def pause_after(self, failures: int) -> float:
        doublings = min(failures - self.prompt_restarts, 10)
        return min(2.0**doublings, self.longest_pause) if doublings > 0 else self.pause


@dataclass
class _Run:
    """What became of one start."""

    status: int | None = None
    opening: bool = False
    shown: bool = False
    shutting_down: bool = False
    unopened: set[str] = field(default_factory=set)  # It began to open these, and did not succeed.
    said: list[str] = field(default_factory=list)  # before it was shown

    @property
    def lacked_a_display(self) -> bool:
        return self.status == BAD_INPUT and self.opening and not self.shown


class Supervisor:
    def __init__(self, command: Sequence[str], logbook: Logbook, patience: Patience) -> None:
        self._command, self._logbook, self._patience = command, logbook, patience
        self._started_at = time.monotonic()
        self._told_to_end = self._has_run = False
        self._withdrawn: set[str] = set()
        self._starting = patience.starting
        self._failures = self._false_starts = 0
        self._waiting: _Run | None = None  # the last start, if it found no display

    def run(self) -> int:
        """Ends when staff leave, when the system says so, or if the exhibit can never start."""
        for request in ENDINGS:
            if signal.getsignal(request) != signal.SIG_IGN:  # as under nohup
                signal.signal(request, self._end)
        while not self._told_to_end:
            began = time.monotonic()
            run = self._run_once()
            if run.status == reporting.STAFF_EXIT or self._told_to_end:
                break
            if run.status == reporting.SECOND_COPY:
                self._tell("attn-machine: a kiosk is already running, so this one was not started")
                return 0
            if run.status == BAD_INPUT and not (self._has_run or run.lacked_a_display):
                return BAD_INPUT
            for name in run.unopened:  # The next visitor to ask for it would meet the same crash.
                self._withdrawn.add(name)
                self._logbook.note(
                    f"{DOWNLOADS[name].title} is not offered until the kiosk is started again: "
                    "the exhibit ended before it had opened, perhaps for lack of memory"
                )
            self._sleep(self._pause_after(run, time.monotonic() - began))
        self._logbook.note("ended by the system" if self._told_to_end else "ended by staff")
        return 0

    def _end(self, *_: object) -> None:
        self._told_to_end = True

    def _pause_after(self, run: _Run, seconds: float) -> float:
        patience, waited = self._patience, self._waiting
        self._waiting = run if run.lacked_a_display else None
        if self._waiting:
            if not waited:
                self._tell("attn-machine: waiting for the display")
            return patience.for_display
        if run.shutting_down:
            return patience.for_shutdown
        self._failures = 1 + self._failures * (seconds < patience.steady)
        self._false_starts = 0 if run.shown else self._false_starts + 1
        pause = patience.pause_after(self._failures)
        self._logbook.note(f"the exhibit ended with status {run.status}; restarting in {pause:g} s")
        return pause

    def _sleep(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until and not self._told_to_end:
            time.sleep(min(seconds, LOOK_EVERY))

    def _tell(self, line: str) -> None:
        """Until the exhibit has been shown, whoever started it may be watching a terminal."""
        self._logbook.note(line)
        if not self._has_run and sys.stderr:
            with suppress(OSError):
                print(line, file=sys.stderr)

    @property
    def _start(self) -> Start:
        if self._false_starts >= self._patience.false_starts:
            return Start.PLAIN
        return Start.AGAIN if self._has_run else Start.FIRST

    @property
    def _environment(self) -> dict[str, str]:
        return os.environ | {
            reporting.SUPERVISED: self._start,
            reporting.STARTED_AT: str(self._started_at),
            reporting.WITHDRAWN: " ".join(self._withdrawn),
        }

    def _run_once(self) -> _Run:
        run = _Run()
        try:
            child = subprocess.Popen(
                self._command,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            self._logbook.note(f"cannot start the exhibit: {error.strerror}")
            return run
        if not self._waiting:
            self._logbook.note(f"started the exhibit as process {child.pid}")
        lines: SimpleQueue[str | None] = SimpleQueue()
        Thread(target=_pass_on, args=(child, lines), daemon=True).start()
        self._listen(child, lines, run)
        child.kill()
        run.status = child.wait()
        return run

    def _listen(
        self, child: "subprocess.Popen[str]", lines: "SimpleQueue[str | None]", run: _Run
    ) -> None:
        deadline = time.monotonic() + self._starting
        while not self._told_to_end:
            if time.monotonic() > deadline:
                self._logbook.note("the exhibit is frozen")
                self._starting = self._starting if run.shown else min(2 * self._starting, 600)
                return
            # Its output does not always end when it does: another process may hold the pipe.
            has_ended = child.poll() is not None
            try:
                line = lines.get(timeout=LOOK_EVERY)
            except Empty:
                if has_ended:
                    return
                continue
            if line is None:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(timeout=2)
                return
            if line == reporting.HEARTBEAT:
                deadline = time.monotonic() + self._patience.frozen
                if self._waiting and not run.shown:
                    self._logbook.note(f"the display is there; the exhibit is process {child.pid}")
                run.shown = self._has_run = True
                self._logbook.catch_up()
            else:
                self._hear(line, run)

    def _hear(self, line: str, run: _Run) -> None:
        if line.startswith(reporting.COUNT):
            self._logbook.count(line.removeprefix(reporting.COUNT))
        elif line == reporting.OPENING:
            run.opening = True
        elif (name := line.removeprefix(reporting.OPENING_MODEL)) in DOWNLOADS:
            run.unopened.add(name)
        elif (name := line.removeprefix(reporting.MODEL_SETTLED)) in DOWNLOADS:
            run.unopened.discard(name)
        elif run.shown:
            run.shutting_down |= line == reporting.SHUTTING_DOWN
            self._logbook.note(line)
        else:
            run.said.append(line)
            if not (self._waiting and line in self._waiting.said):  # once is enough for a long wait
                self._tell(line)


def _pass_on(child: "subprocess.Popen[str]", lines: "SimpleQueue[str | None]") -> None:
    assert child.stdout is not None
    with child.stdout:
        for line in child.stdout:
            lines.put(line.rstrip())
    lines.put(None)
