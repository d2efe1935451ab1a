"""The chatbot's twin from before chat training, given the bare question.

It is as large as the chatbot, so it runs in a process of its own, which frees its memory by ending.
"""

import json
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass

from attn_machine.asking.question import Question
from attn_machine.asking.writing import Writing
from attn_machine.exhibit.measuring.measurements import Job
from attn_machine.measure.slices import Sliced
from attn_machine.model.sampling import Sampling
from attn_machine.store.catalogue import CHATBOT_BASE, DOWNLOADS
from attn_machine.store.machine import Machine
from attn_machine.store.machine_file import WRITING_TOKENS, load_machine
from attn_machine.store.memory import free_memory

PIECES = 30
ROOM = 2.2e9  # Its process takes 1.7 GB, and the computer must not be left gasping.


def can_run_beside() -> bool:
    return DOWNLOADS[CHATBOT_BASE].is_here and free_memory() > ROOM


@dataclass(frozen=True)
class TwinAnswer(Job[tuple[str, ...] | bool]):
    """Its pieces, or False if it could not be run."""

    question: str

    def work(self, machine: Machine) -> Sliced[tuple[str, ...] | bool]:
        with subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as child:
            unsent: bytes | None = json.dumps(self.question).encode()
            try:
                while True:
                    with suppress(subprocess.TimeoutExpired):
                        printed, _ = child.communicate(unsent, timeout=0.05)
                        return not child.returncode and tuple(json.loads(printed))
                    unsent = None
                    yield
            finally:
                child.kill()


if __name__ == "__main__":
    twin = load_machine(CHATBOT_BASE, context=WRITING_TOKENS)
    asked = Question.of(twin, json.load(sys.stdin), WRITING_TOKENS - PIECES, None, None)
    print(json.dumps(list(Writing(asked, PIECES, Sampling(0)).pieces())))
