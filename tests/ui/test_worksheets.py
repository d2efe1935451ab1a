"""The desk's worksheets, from the window and from the command."""

import json
from dataclasses import replace

import pytest
from pypdf import PdfReader

from attn_machine.desk.exercise import class_seeds
from attn_machine.exhibit.changes import desk_actions
from attn_machine.exhibit.scene import Drawer
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine_ui.picture import Picture
from tests.helpers import change, pages
from tests.ui.places import cell, from_drawer


@pytest.fixture
def desk(visitor):
    visitor.choose("desk")
    visitor.choose("desk_play")
    return visitor


def test_a_worksheet_is_of_the_desk_as_it_stands_with_its_answers_apart(desk, documents):
    desk.touch("inputs.0.0")
    desk.paste("1.23")
    score = cell(desk, "scores.0.0")
    from_drawer(desk, "pages", "worksheet", "worksheet.letter")
    desk.save("worksheet.this")
    desk.save("worksheet.fresh")
    blanks, answers = pages(documents / "worksheet-1.pdf")
    assert ("1.23" in blanks, score in blanks, score in answers) == (True, False, True)
    assert PdfReader(documents / "worksheet-1.pdf").pages[0].mediabox.upper_right == (792, 612)
    assert "1.23" not in pages(documents / "exercise-1.pdf")[0]


def test_the_command_prints_a_seeded_exercise_whose_answers_are_its_json(run):
    told = json.loads(run("desk", "--json", "--seed", 7, "--projected", "--worksheet", "w.pdf")[1])
    answers = pages("w.pdf")[1]
    assert all(f"{weight:.4f}" in answers for weight in told["projected"]["weights"])
    assert PdfReader("w.pdf").pages[0].mediabox.upper_right == (842, 595)


def test_a_class_sets_answers_can_be_kept_from_the_students_file(desk, documents):
    from_drawer(desk, "pages", "worksheet", "worksheet.apart")
    change(desk.state, overlay=replace(desk.scene.top_card, students=5))
    desk.save("worksheet.set")
    blanks = pages(documents / "class-set-1.pdf")
    (answers,) = pages(documents / "class-set-1.answers.pdf")
    assert len(set(blanks)) == len(blanks) == 5
    assert ("seed" in answers.lower(), "seed" in "".join(blanks).lower()) == (True, False)


def test_each_line_of_a_class_sets_answers_belongs_to_its_own_sheet(run):
    seed = run("desk", "--worksheet", "set.pdf", "--class-set", 3)[1].split()[-1]
    *blanks, answers = pages("set.pdf")
    seeds = class_seeds(int(seed), 3)
    worked = [json.loads(run("desk", "--json", "--seed", own)[1])["simple"] for own in seeds]
    for column in zip(*(told["weights"] for told in worked), strict=True):
        assert " ".join(f"{weight:.4f}" for weight in column) in answers
    for blank, told in zip(blanks, worked, strict=True):
        assert " ".join(f"{number:g}" for row in told["inputs"] for number in row) in blank
    run("desk", "--worksheet", "again.pdf", "--class-set", 3, "--seed", seed, "--no-answers")
    assert pages("again.pdf") == blanks


def test_a_worksheet_can_go_without_its_answers_and_its_seed(run):
    run("desk", "--worksheet", "a.pdf", "--seed", 4321)
    run("desk", "--worksheet", "b.pdf", "--seed", 4321, "--no-seed", "--no-answers")
    assert ["4321" in page for page in (*pages("a.pdf"), *pages("b.pdf"))] == [True, True, False]
    assert "needs --worksheet" in run("desk", "--class-set", 3)[2]


def test_a_kiosk_has_no_worksheet(qapp, machine):
    state = MachineState(machine, venue=Venue(VenueKind.KIOSK))
    desk_actions.play_freely(state)
    change(state, drawer=Drawer.PAGES)
    assert {"page.one_word", "worksheet"} & {t.name for t in Picture(state).targets()} == {
        "page.one_word"
    }
