"""Fetching GPT-2 from Hugging Face. Only this and `get torch` use the network."""

import errno
import hashlib
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path

from attn_machine.errors import InputError
from attn_machine.files import FileInUseError, replace_file
from attn_machine.store.catalogue import CONFIG, WEIGHTS, Download, File
from attn_machine.store.checksums import has_checksum, is_still_sound
from attn_machine.store.gpt2_config import read_json

_DRAFT = ".gpt2-part"


class Reason(StrEnum):
    NO_NETWORK = auto()  # or the hub refuses
    FULL_DISK = auto()
    WRONG_CHECKSUM = auto()
    INTERRUPTED = auto()
    CANCELLED = auto()
    CANNOT_WRITE = auto()


class DownloadError(InputError):
    reason: Reason

    def __init__(self, reason: Reason, cause: str) -> None:
        super().__init__(f"GPT-2 was not downloaded: {cause}", reason)


def unsound_files(download: Download) -> list[File]:
    """Those that are missing or fail their checksum. It reads them all."""
    return [
        file
        for file in download.files
        if not has_checksum(download.folder / file.name, file.sha256)
    ]


def check_download(download: Download) -> None:
    """Refuse a damaged copy. Some other model that was put in its folder is not checked."""
    sound = [is_still_sound(download.folder / file.name, file.sha256) for file in download.files]
    sized = (download.folder / WEIGHTS).stat().st_size == download.files[-1].size
    if (sound[0] or sized) and not all(sound):
        raise InputError(
            f"{download.folder / download.files[sound.index(False)].name} is damaged: it fails its checksum. "
            "Run `attn-machine get gpt2`, or copy the folder again"
        )


def get(
    download: Download, progress: Callable[[int, int], None], cancelled: Callable[[], bool]
) -> Path:
    """Fetch what is missing or damaged. No file takes its place until all have been checked.

    `progress` hears how many bytes have come, and how many will. Any thread may call this.
    """
    folder, wanted = download.folder, unsound_files(download)
    if not wanted:
        return folder
    if download.files[0] in wanted and _holds_settings(folder / CONFIG):
        raise DownloadError(Reason.CANNOT_WRITE, f"{folder} holds some other model")
    drafts = {file: folder / f"{secrets.token_hex(8)}{_DRAFT}" for file in wanted}
    done, total = 0, sum(file.size for file in wanted)
    try:
        _make_room(folder, total)
        progress(done, total)
        for file, draft in drafts.items():
            for count in _saving(download, file, draft):
                if cancelled():
                    raise DownloadError(Reason.CANCELLED, "it was cancelled")
                progress(done := done + count, total)
        for file, draft in drafts.items():
            replace_file(draft, folder / file.name)
    except FileInUseError as error:
        raise DownloadError(Reason.CANNOT_WRITE, str(error)) from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise _full_disk(folder, total) from error
        cause = f"cannot write in {folder}: {error.strerror}"
        raise DownloadError(Reason.CANNOT_WRITE, cause) from error
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
    return folder


def _holds_settings(path: Path) -> bool:
    with suppress(InputError):
        return bool(read_json(path))
    return False


def _make_room(folder: Path, size: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for left_by_a_crash in folder.glob(f"*{_DRAFT}"):
        left_by_a_crash.unlink()
    if shutil.disk_usage(folder).free < size:
        raise _full_disk(folder, size)


def _full_disk(folder: Path, size: int) -> DownloadError:
    cause = f"the disk is full. It needs {size / 1e6:,.0f} MB free for {folder}"
    return DownloadError(Reason.FULL_DISK, cause)


def _saving(download: Download, file: File, draft: Path) -> Iterator[int]:
    """The size of each piece, as it is written."""
    checksum = hashlib.sha256()
    with draft.open("xb") as saved:
        for piece in _arriving(download, file.name):
            saved.write(piece)
            checksum.update(piece)
            if saved.tell() > file.size:
                break
            yield len(piece)
        saved.flush()
        os.fsync(saved.fileno())
    if checksum.hexdigest() != file.sha256:
        cause = f"{file.name} arrived with the wrong checksum, and was thrown away. Try again"
        raise DownloadError(Reason.WRONG_CHECKSUM, cause)


def _arriving(download: Download, name: str) -> Iterator[bytes]:
    """By the hub's own client, which knows its mirrors and proxies.

    `hf_hub_download` itself cannot be cancelled, and keeps trying when there is no network.
    """
    from huggingface_hub import constants, get_session, hf_hub_url

    url, answered = hf_hub_url(download.repository, name, revision=download.revision), False
    try:
        with get_session().stream("GET", url, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT) as answer:
            if answered := answer.is_success:
                yield from answer.iter_bytes()
    except Exception as error:  # the kinds differ from one version of the client to the next
        if answered:
            raise DownloadError(
                Reason.INTERRUPTED, "the connection broke off. Try again"
            ) from error
        cause = f"Hugging Face cannot be reached. Check the network ({error})"
        raise DownloadError(Reason.NO_NETWORK, cause) from error
    if not answered:
        cause = (
            f"Hugging Face answered {answer.status_code} {answer.reason_phrase}. Try again later"
        )
        raise DownloadError(Reason.NO_NETWORK, cause)
