"""A chat gives up its second thread when other programs want the core."""

from types import SimpleNamespace

import numpy  # noqa: F401  It loads the library whose threads are counted.
import pytest
from threadpoolctl import threadpool_info

from attn_machine.exhibit.chat import cores


def threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


@pytest.mark.parametrize(("given", "later"), [(1.9, 2), (1.3, 1)])
def test_the_second_thread_is_kept_only_while_it_has_a_core(monkeypatch, given, later):
    taken = []
    clocks = SimpleNamespace(
        perf_counter=lambda: 0.2 * len(taken), process_time=lambda: 0.2 * given * len(taken)
    )
    monkeypatch.setattr(cores, "time", clocks)
    monkeypatch.setattr(cores, "THREADS", 2)
    cores._products.cache_clear()
    before = threads()
    for step in cores.on_spare_cores(threads() for _ in range(5)):
        taken.append(step)
    assert taken == [{2}, {2}, {later}, {later}, {later}]
    assert threads() == before
