"""A chat template turns a conversation into the one text that a chatbot carries on from."""

import json
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from attn_machine.errors import InputError

SECONDS = 10


class Chat(NamedTuple):
    """What stands round a user's words."""

    system: str | None = None  # With None, the template may put in a line of its own.
    reply: str = ""  # The answer is made to start with this.

    @classmethod
    def if_wanted(cls, chat: bool, system: str | None, reply: str | None) -> "Chat | None":
        if not chat and (system, reply) != (None, None):
            raise InputError("a system line or a reply belongs to a chat: ask for chat too")
        return cls(system, reply or "") if chat else None


class Template(NamedTuple):
    source: str
    names: Mapping[str, str]  # These are its variables, such as `bos_token`.
    folder: Path

    def filled(self, text: str, system: str | None) -> str:
        """A template is a stranger's code. It runs in a sandbox, in a process that can be ended."""
        turns = [] if system is None else [{"role": "system", "content": system}]
        given = {**self.names, "messages": [*turns, {"role": "user", "content": text}]}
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
