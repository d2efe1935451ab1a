"""The `attn-machine` command: it reads the flags, and runs the module of the command named."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module

from attn_machine.exits import exit_status
from attn_machine_ui.commands.grammar import make_parser
from attn_machine_ui.window.system.heap import garbage_left_alone


def main(arguments: Sequence[str] | None = None) -> int:
    # On a busy computer more threads only wait for each other. This must precede numpy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    return exit_status(lambda: _run(list(sys.argv[1:] if arguments is None else arguments)))


def _run(arguments: list[str]) -> int:
    answer = io.StringIO()
    try:
        with redirect_stdout(answer):  # argparse would hide a failure to print --help
            options = make_parser().parse_args(arguments, argparse.Namespace(arguments=arguments))
    finally:
        if answer.getvalue():
            print(answer.getvalue(), end="")
    module = (options.command or "window").replace("-", "_")
    with garbage_left_alone():
        command = import_module(f"attn_machine_ui.commands.{module}")
    status: int = command.run(options)
    return status
