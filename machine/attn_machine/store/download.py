"""Filling a download's folder from the user's Hugging Face cache or from the hub."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import BinaryIO

from attn_machine.errors import InputError
from attn_machine.files import FileInUseError, replace_file, unused_path
from attn_machine.store.catalogue import Download, File
from attn_machine.store.checksums import (
    can_be_opened,
    has_checksum,
    holds_another_model,
    is_still_sound,
    unsound_files,
)
from attn_machine.store.download_error import DownloadError, Reason, failure_to_write

__all__ = ["SET_ASIDE", "DownloadError", "Reason", "check_download", "damage", "get"]

SET_ASIDE = "replaced-weights"
_SECONDS_BETWEEN_LOOKS = 0.05


def check_download(download: Download) -> None:
    """Refuse a damaged copy. Some other model that was put in its folder is not checked."""
    for file in download.files:
        if not is_still_sound(download.folder / file.name, file):
            if holds_another_model(download):
                return
            raise damage(download, file)


def damage(download: Download, file: File) -> InputError:
    path = download.folder / file.name
    fault = "is damaged: it fails its checksum" if os.path.exists(path) else "is missing"
    return InputError(
        f"{download.title} cannot be opened, because {path} {fault}. "
        f"Run `attn-machine get {download.name}`, or copy the folder again"
    )


def get(
    download: Download, progress: Callable[[int, int], None], cancelled: Callable[[], bool]
) -> Path:
    """Fetch what is missing or damaged. No file takes its place until all have been checked.

    Until then each file is a draft, from which a later call carries on. `progress` hears how many
    bytes have come, and how many will. Any thread may call this.
    """
    if not (wanted := unsound_files(download)):
        return download.folder
    total = sum(file.size for file in wanted)

    def look() -> None:
        if cancelled():
            raise DownloadError(Reason.CANCELLED, "it was cancelled")
        progress(_arrived(download, wanted), total)

    try:
        _spare_another_model(download)
        download.folder.mkdir(parents=True, exist_ok=True)
        with _our_turn(download.folder, look):
            # Another `get` may have brought some of the files while this one waited.
            left = [file for file in wanted if not has_checksum(download.folder / file.name, file)]
            needed = sum(file.size for file in left) - _arrived(download, left)
            if shutil.disk_usage(download.folder).free < needed:
                raise OSError(errno.ENOSPC, "")
            for file in left:
                _complete_draft(download, file, look)
            _put_in_place(download, left)
    except FileInUseError as error:
        raise DownloadError(Reason.CANNOT_WRITE, str(error)) from error
    except OSError as error:
        raise failure_to_write(error, download.folder, total) from error
    progress(total, total)
    return download.folder


def _spare_another_model(download: Download) -> None:
    if holds_another_model(download):
        raise DownloadError(
            Reason.ANOTHER_MODEL,
            f"{download.folder} holds some other model. "
            f"Move that away, or set {download.variable} to another folder",
        )


@contextmanager
def _our_turn(folder: Path, look: Callable[[], None]) -> Iterator[None]:
    """Wait for any other `get` in this folder. `look` shows that one's progress meanwhile."""
    from filelock import FileLock, Timeout  # Loading it sooner would delay every window.

    lock = FileLock(folder / ".lock")
    while not lock.is_locked:
        look()
        with suppress(Timeout):
            lock.acquire(timeout=_SECONDS_BETWEEN_LOOKS)
    try:
        yield
    finally:
        lock.release()
    with suppress(OSError):  # The folder is complete now, so no one has anything left to guard.
        Path(lock.lock_file).unlink()


def _draft(download: Download, file: File) -> Path:
    return download.folder / f"{file.name}.part"


def _arrived(download: Download, files: list[File]) -> int:
    count = 0
    for file in files:
        with suppress(FileNotFoundError):
            count += min(_draft(download, file).stat().st_size, file.size)
    return count


def _complete_draft(download: Download, file: File, look: Callable[[], None]) -> None:
    """Have a thread do the writing, so that a silent network cannot hold up a cancellation.

    A thread that is left behind does no harm: its next write fails, since the draft is closed.
    """
    path, outcome = _draft(download, file), Future[None]()

    def write(draft: BinaryIO) -> None:
        try:
            _write_rest(download, file, draft)
            outcome.set_result(None)
        except Exception as error:
            outcome.set_exception(error)

    with path.open("ab") as draft:
        Thread(target=write, args=[draft], name="download", daemon=True).start()
        while not outcome.done() and draft.tell() <= file.size:
            look()
            wait([outcome], _SECONDS_BETWEEN_LOOKS)
        if outcome.done():
            outcome.result()
        draft.flush()
        os.fsync(draft.fileno())
    if not has_checksum(path, file):
        path.unlink()
        cause = f"{file.name} arrived with the wrong checksum, and was thrown away. Try again"
        raise DownloadError(Reason.WRONG_CHECKSUM, cause)


def _write_rest(download: Download, file: File, draft: BinaryIO) -> None:
    from attn_machine.store import hub

    if draft.tell() >= file.size:
        return
    if copy := hub.cached_copy(download, file):
        draft.truncate(0)
        draft.seek(0)
        with copy.open("rb") as source:
            shutil.copyfileobj(source, draft)
    else:
        hub.fetch_rest(download, file, draft)


def _put_in_place(download: Download, files: list[File]) -> None:
    # Weights of the right size that still open may be damaged, or may be the user's own fine-tune.
    weights = download.folder / download.weights.name
    if download.weights in files and can_be_opened(weights):
        replace_file(weights, unused_path(download.folder, SET_ASIDE, ".bak"))
    for file in files:
        replace_file(_draft(download, file), download.folder / file.name)
