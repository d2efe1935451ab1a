"""`attn-machine train`. The work is a child process's, so this package never imports torch."""

import json
import signal
import subprocess
import sys
from argparse import Namespace

from attn_machine.errors import InputError
from attn_machine.exits import INTERRUPTED


def run(options: Namespace) -> int:
    if options.step is not None and options.earlier is None:
        raise InputError("--step needs --from, the machine to carry on")
    order = {
        "books": [str(book) for book in options.books],
        "out": str(options.out),
        "books_only": options.books_only,
        "earlier": options.earlier,
        "force": options.force,
        "settings": {
            name: getattr(options, name)
            for name in ("steps", "seed", "step", "layers")
            if getattr(options, name) is not None
        },
    }
    # The order goes by standard input, because a long list of books would not fit a command line.
    command = [sys.executable, "-P", "-m", "attn_machine.training"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, text=True) as child:
        # The child saves what it has recorded when it is told to stop, so wait for it.
        stops = {
            stop: signal.signal(stop, lambda *_: _ask_to_stop(child))
            for stop in (signal.SIGINT, signal.SIGTERM)
        }
        child.communicate(json.dumps(order))
    for stop, handler in stops.items():
        signal.signal(stop, handler)
    if -child.returncode in stops:  # before it was ready to be asked
        return INTERRUPTED
    if child.returncode < 0:
        raise InputError(
            f"the system ended the training ({signal.strsignal(-child.returncode)}), as it does "
            "when there is not enough memory. Any steps that were recorded are kept"
        )
    return child.returncode


def _ask_to_stop(child: subprocess.Popen[str]) -> None:
    if sys.platform != "win32":  # there Ctrl+C reaches the child itself, and terminating kills
        child.terminate()
