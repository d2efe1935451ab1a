"""A chat template turns a conversation into the one text that a chatbot carries on from."""

import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from attn_machine.errors import InputError

SECONDS = 10
_BLANK = "\ue000"
_TWO_QUESTIONS = "system", "user", "assistant", "user"


class Chat(NamedTuple):
    """What stands round a user's words."""

    system: str | None = None  # With None, the template may put in a line of its own.
    reply: str = ""  # The answer is made to start with this.

    @classmethod
    def if_wanted(cls, chat: bool, system: str | None, reply: str | None) -> "Chat | None":
        if not chat and (system, reply) != (None, None):
            raise InputError("a system line or a reply belongs to a chat: ask for chat too")
        return cls(system, reply or "") if chat else None


class Part(NamedTuple):
    text: str
    has_markers: bool = False  # In anyone's words but the template's, a marker is only text.


class Frame(NamedTuple):
    """What a template writes round the words of a conversation."""

    opening: str  # before the system line
    to_first_question: str
    to_answer: str
    to_next_question: str


class Template(NamedTuple):
    source: str
    names: Mapping[str, str]  # These are its variables, such as `bos_token`.
    folder: Path

    def filled(self, text: str, system: str | None) -> str:
        return self._run([*([] if system is None else [("system", system)]), ("user", text)])

    def frame(self) -> Frame:
        """Fill it in once with a blank for each turn, since each run starts a process."""
        parts = self._run([(role, _BLANK) for role in _TWO_QUESTIONS]).split(_BLANK)
        if len(parts) != len(_TWO_QUESTIONS) + 1:
            raise InputError(
                f"the chat template in {self.folder} cannot be used: it leaves out or repeats turns"
            )
        opening, to_first_question, _, to_next_question, to_answer = parts
        return Frame(opening, to_first_question, to_answer, to_next_question)

    def _run(self, turns: list[tuple[str, str]]) -> str:
        """A template is a stranger's code. It runs in a sandbox, in a process that can be ended."""
        given = {**self.names, "messages": [{"role": r, "content": text} for r, text in turns]}
        try:
            child = subprocess.run(
                [sys.executable, "-P", "-m", "attn_machine.text.template_child"],
                input=json.dumps([self.source, given]).encode(),
                capture_output=True,
                timeout=SECONDS,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except subprocess.TimeoutExpired:
            cause = f"it did not finish in {SECONDS} seconds"
        else:
            if not child.returncode:
                return str(json.loads(child.stdout))
            cause = child.stderr.decode(errors="replace").strip()[-300:] or "it crashed"
        raise InputError(f"the chat template in {self.folder} cannot be used: {cause}")
