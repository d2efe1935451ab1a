"""Products take one thread, except in a chat, where a visitor waits for each piece."""

import os
import time
from collections.abc import Generator, Iterator
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

THREADS = min(2, os.cpu_count() or 1)
JUDGED_OVER = 0.3  # seconds
FAIR_SHARE = 0.72  # of that many cores

Step = TypeVar("Step")


def on_spare_cores(steps: Iterator[Step]) -> Generator[Step, None, None]:
    """Take the steps on two threads, for as long as the process is really given two cores.

    On a busy computer each thread waits for the other at every product, and is ten times slower.
    """
    with _products().limit(limits=THREADS, user_api="blas"):
        clock, worked = time.perf_counter(), time.process_time()
        for step in steps:
            yield step
            if (passed := time.perf_counter() - clock) > JUDGED_OVER:
                if time.process_time() - worked < FAIR_SHARE * THREADS * passed:
                    break
                clock, worked = time.perf_counter(), time.process_time()
    with _products().limit(limits=1, user_api="blas"):
        yield from steps


@cache
def _products() -> ThreadpoolController:
    return ThreadpoolController()
