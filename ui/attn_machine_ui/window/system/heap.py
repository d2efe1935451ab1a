"""Keeps glibc from hoarding freed frames, and Python from searching for garbage too soon."""

import ctypes
import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8


def keep_large_blocks_apart() -> None:
    with suppress(OSError, AttributeError):
        libc = ctypes.CDLL("libc.so.6")
        libc.mallopt(M_MMAP_THRESHOLD, 2 * 2**20)
        libc.mallopt(M_TRIM_THRESHOLD, 12 * 2**20)
        libc.mallopt(M_ARENA_MAX, 1)  # or each thread would keep a heap of its own


def give_back_free_memory() -> None:
    with suppress(OSError, AttributeError):
        ctypes.CDLL("libc.so.6").malloc_trim(0)


@contextmanager
def garbage_left_alone() -> Iterator[None]:
    """Loading the program makes many objects and little garbage, so a search for it only delays."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
