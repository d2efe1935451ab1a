import signal
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from tests.release.background import started_in

pytest.register_assert_rewrite("tests.release.pins")


@pytest.fixture(scope="session")
def outcome(tmp_path_factory):
    with started_in(tmp_path_factory.mktemp("background")) as outcome:
        yield outcome


@pytest.fixture(scope="session", autouse=True)
def head_start(request):
    """`bench` mostly waits, so it starts with the first pin if a later one will ask for it."""
    if any("outcome" in test.fixturenames for test in request.session.items):
        request.getfixturevalue("outcome")


@pytest.fixture
def picture(run):
    """What `render` draws with these flags, which it must take without a warning."""

    def picture(*flags):
        assert run("render", "picture.png", "--size", "320x180", *flags) == (0, "", "")
        return Path("picture.png").read_bytes()

    return picture


@pytest.fixture
def open_window(run, qapp, monkeypatch):
    """Starts the window, hands it to `use` in place of the event loop, and closes it."""

    def open_window(use, *flags):
        before, interrupt = set(qapp.topLevelWidgets()), signal.getsignal(signal.SIGINT)
        results = []

        def in_place_of_the_loop(*_):
            opened = [w for w in qapp.topLevelWidgets() if w not in before and w.isVisible()]
            results.append(use(opened[0]))
            for window in opened:
                window.close()
                window.deleteLater()
            return 0

        monkeypatch.setattr(QApplication, "exec", in_place_of_the_loop)
        status, _, error = run(*flags)
        signal.signal(signal.SIGINT, interrupt)
        assert status == 0, error
        return results[0]

    return open_window
