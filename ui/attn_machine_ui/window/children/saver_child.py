"""The process that makes one export for `saver.py`."""

import pickle
import sys

from attn_machine.exits import exit_status
from attn_machine_ui.i18n.words import use_curated_files
from attn_machine_ui.window.children.parcel import receive
from attn_machine_ui.window.system.application import start_qt


def answer(news: object) -> None:
    pickle.dump(news, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main() -> int:
    start_qt(on_screen=False)
    order, curated = receive(sys.stdin.buffer)
    use_curated_files(curated)
    answer(order.files(lambda done, count: answer(100 * done // count)))
    return 0


if __name__ == "__main__":
    sys.exit(exit_status(main, tell=answer))
