"""Why a download failed."""

import errno
from enum import StrEnum, auto
from pathlib import Path

from attn_machine.errors import InputError


class Reason(StrEnum):
    """The window has a sentence for each of these, under `download` in its words."""

    NO_NETWORK = auto()
    LOGIN_PAGE = auto()
    REFUSED = auto()
    INTERRUPTED = auto()
    WRONG_CHECKSUM = auto()
    FULL_DISK = auto()
    CANNOT_WRITE = auto()
    ANOTHER_MODEL = auto()
    CANCELLED = auto()


class DownloadError(InputError):
    reason: Reason

    def __init__(self, reason: Reason, cause: str) -> None:
        super().__init__(cause, reason)


def failure_to_write(error: OSError, folder: Path, size: int) -> DownloadError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        cause = f"the disk is full. It needs room for {size / 1e6:,.0f} MB in {folder}"
        return DownloadError(Reason.FULL_DISK, cause)
    cause = f"cannot write in {folder}: {error.strerror or error}"
    return DownloadError(Reason.CANNOT_WRITE, cause)
