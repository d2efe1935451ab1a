"""Whether a model would fit. One that does not would have the system kill the process."""

import sys
from contextlib import suppress
from pathlib import Path

from attn_machine.errors import InputError

BYTES_EACH = 4.6  # A weight takes 4, and the largest tensor is briefly held twice.
WORKING_ROOM = 150e6  # This is for the tokenizer and the trace of a short text.
CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


class NoRoomError(InputError):
    """It carries the figures, in gigabytes, for a window to say in its own words."""

    def __init__(self, folder: Path, parameters: int, needed: float, free: float) -> None:
        super().__init__(
            f"the model in {folder} would not fit in memory: its {parameters:,} parameters need "
            f"{needed:,.2f} GB, and {free:,.2f} GB are free"
        )
        self.needed, self.free = needed, free


def check_room_in_memory(folder: Path, parameters: int) -> None:
    needed, free = parameters * BYTES_EACH + WORKING_ROOM, free_memory()
    if needed > free:
        raise NoRoomError(folder, parameters, needed / 1e9, free / 1e9)


def free_memory() -> int:
    """Take the least of what the computer, a container and `ulimit -v` leave to this process."""
    import psutil  # It is slow to load, and only a large model needs it.

    free, process = psutil.virtual_memory().available, psutil.Process()
    if sys.platform == "linux":
        used, (most, _) = process.memory_info(), process.rlimit(psutil.RLIMIT_AS)
        if most != psutil.RLIM_INFINITY:
            free = min(free, most - used.vms)
        with suppress(OSError, ValueError):  # It holds "max" if there is no limit.
            free = min(free, int(CONTAINER_LIMIT.read_text()) - used.rss)
    return max(0, free)
