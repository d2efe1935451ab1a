"""`attn-machine get gpt2`: download GPT-2, or check and mend the copy that is there."""

import sys
from argparse import Namespace
from contextlib import ExitStack
from typing import NoReturn

from tqdm import tqdm

from attn_machine.store.catalogue import DOWNLOADS, GPT2
from attn_machine.store.download import get
from attn_machine_ui.commands.get_torch import get_torch


def run(options: Namespace) -> int:
    if options.model == "torch":
        return get_torch()
    with ExitStack() as stack:
        bars: list[tqdm[NoReturn]] = []

        def show(done: int, total: int) -> None:
            if not bars:  # only now is it known that anything is missing
                seldom = 0.2 if sys.stderr.isatty() else 5
                bar = tqdm(desc="GPT-2", total=total, unit="B", unit_scale=True, mininterval=seldom)
                bars.append(stack.enter_context(bar))
            bars[0].update(done - bars[0].n)

        folder = get(DOWNLOADS[GPT2], show, cancelled=lambda: False)  # Ctrl+C does that here
    print(f"GPT-2 is in {folder}, and its checksums are right. Try: attn-machine --machine gpt2")
    return 0
