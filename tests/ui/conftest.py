from dataclasses import replace

import pytest

from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surveys import surveyed
from attn_machine.exhibit.tour import lesson_stops
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.user_files.lessons import read_lesson
from attn_machine_ui.window.exhibit import ExhibitWindow
from attn_machine_ui.window.venues.lecture import LectureWindow
from tests.ui.visitor import Visitor


@pytest.fixture
def visit(qtbot):
    def visit(window):
        qtbot.addWidget(
            window, before_close_func=lambda window: getattr(window, "let_staff_out", bool)()
        )
        window.resize(1920, 1080)
        with qtbot.waitActive(window):
            window.show()
        return Visitor(window)

    return visit


@pytest.fixture(scope="module")
def tiny(tiny_gpt2):
    return surveyed(load_machine(tiny_gpt2))


@pytest.fixture(scope="module")
def real(real_gpt2):
    return surveyed(replace(load_machine(real_gpt2), name="gpt2"))


@pytest.fixture
def visitor(visit, state):
    return visit(ExhibitWindow(state))


@pytest.fixture
def open_lecture(visit, machine):
    def open_lecture(path=None):
        lesson = read_lesson(path, machine) if path else ()
        state = MachineState(
            machine, venue=Venue(VenueKind.LECTURE, lesson=lesson, lesson_file=path)
        )
        lesson_stops.go_to_stop(state, 0)
        return visit(LectureWindow(state))

    return open_lecture


@pytest.fixture
def lecture(open_lecture):
    return open_lecture()


@pytest.fixture
def documents(tmp_path):
    return tmp_path / "documents" / "Attention Machine"
