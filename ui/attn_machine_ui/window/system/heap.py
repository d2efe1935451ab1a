"""Keeps glibc from hoarding freed frames. Other systems' allocators are left as they are."""

import ctypes
from contextlib import suppress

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
