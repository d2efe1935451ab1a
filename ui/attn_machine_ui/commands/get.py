"""`attn-machine get`: download a model, or check and mend the copy that is there."""

import sys
from argparse import Namespace
from contextlib import ExitStack
from typing import NoReturn

from tqdm import tqdm

from attn_machine.errors import InputError
from attn_machine.store.catalogue import DOWNLOADS, Download
from attn_machine.store.download import SET_ASIDE, get
from attn_machine_ui.commands.get_torch import get_torch


def run(options: Namespace) -> int:
    name = options.model.lower()
    if name == "torch":
        return get_torch()
    download = DOWNLOADS.get(name)
    title = download.title if download else repr(options.model)
    try:
        if download:
            _get_from_catalogue(download)
        else:
            _get_repository(options.model)
    except InputError as error:
        raise InputError(f"{title} was not downloaded: {error}") from error
    return 0


def _get_from_catalogue(download: Download) -> None:
    with ExitStack() as stack:
        bars: list[tqdm[NoReturn]] = []

        def show(done: int, total: int) -> None:
            if not bars:  # Only now is it known that anything is missing.
                bar = tqdm(
                    desc=download.title,
                    initial=done,
                    total=total,
                    unit="B",
                    unit_scale=True,
                    mininterval=0.2 if sys.stderr.isatty() else 5,
                )
                bars.append(stack.enter_context(bar))
            bars[0].update(done - bars[0].n)

        folder = get(download, show, cancelled=lambda: False)  # Ctrl+C cancels it here.
    print(
        f"{download.title} is in {folder}, and its checksums are right. "
        f"Try: attn-machine --machine {download.name}"
    )
    for path in sorted(folder.glob(f"{SET_ASIDE}*")):
        print(f"{path} holds weights that failed the checksum. Delete it, unless they are yours.")


def _get_repository(repository: str) -> None:
    from attn_machine.store.hub import fetch_into_cache, is_repository

    if not is_repository(repository):
        raise InputError(
            f"name one of {', '.join(DOWNLOADS)} or torch, or a model on Hugging Face as OWNER/NAME"
        )
    folder = fetch_into_cache(repository)
    print(f"{repository} is in {folder}. Try: attn-machine --machine {repository}")
