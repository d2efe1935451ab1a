"""The desk, worked by real input."""

import json
import re
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSize, Qt

from attn_machine.desk.sheet import CELLS, EXAMPLE, MATRICES, Page, Sheet
from attn_machine.desk.steps import steps_of
from attn_machine.errors import InputError
from attn_machine.exhibit.changes import desk_actions
from attn_machine.exhibit.scene import DESK_DRAWERS, Drawer
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import lesson_stops, route
from attn_machine.exhibit.tour.desk_beats import DESK_BEATS
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine_ui.cue import cue
from attn_machine_ui.desk_parts.base import PANES, PAPER, STRIP
from attn_machine_ui.exports.pictures import as_svg, picture_of
from attn_machine_ui.exports.screen import screen_of
from attn_machine_ui.i18n.words import languages, word_count, words_in
from attn_machine_ui.picture import Picture
from attn_machine_ui.staging.buttons import LARGE
from attn_machine_ui.user_files.lessons import read_lesson
from attn_machine_ui.window.exhibit import ExhibitWindow
from tests.helpers import as_long_as, change, keep_stop
from tests.ui.places import cell, from_drawer
from tests.ui.visitor import as_array

EVERYWHERE = {"restart", "language", "menu", "deeper", "back", "next"}
# From chapter 3 of Raschka's book.
SIMPLE = {
    "scores": "0.9544 1.4950 1.4754 0.8434 0.7070 1.0865",
    "weights": "0.1385 0.2379 0.2333 0.1240 0.1082 0.1581",
    "context": "0.4419 0.6515 0.5683",
}
PROJECTED = {
    "query": "0.4306 1.4551",
    "scores": "1.2705 1.8524 1.8111 1.0795 0.5577 1.5440",
    "weights": "0.1500 0.2264 0.2199 0.1311 0.0906 0.1820",
    "context": "0.3061 0.8210",
}


@pytest.fixture
def lessons(visitor):
    visitor.choose("desk")
    return visitor


@pytest.fixture
def desk(lessons):
    """In free play."""
    lessons.choose("desk_play")
    return lessons


def throw(desk, switch):
    from_drawer(desk, "switches", switch)


def turn_to(desk, page):
    from_drawer(desk, "pages", f"page.{page}")


def screen(desk):
    return screen_of(desk.window.picture, desk.window.pixels)


def offered(desk):
    """The desk's own controls."""
    return {control["name"] for control in screen(desk)["controls"]} - EVERYWHERE


def paper(desk):
    """Column by column."""
    lines = [line for line in desk.lettering() if PAPER.contains(line.box)]
    return " ".join(
        line.text
        for line in sorted(lines, key=lambda line: (round(line.box.center().x()), line.box.top()))
    )


def everything(desk):
    return " ".join(desk.reads())


def go(desk, name):
    for _ in as_long_as(lambda: desk.scene.tour.beat != name):
        desk.touch("next")


def test_the_command_gives_both_worked_examples(run):
    told = json.loads(run("desk", "--json")[1])
    for way, figures in (("simple", SIMPLE), ("projected", PROJECTED)):
        assert {name: " ".join(f"{n:.4f}" for n in told[way][name]) for name in figures} == figures
    assert "0.3061   0.8210" in run("desk")[1]


@pytest.mark.parametrize(("way", "figures"), [("off", SIMPLE), ("on", PROJECTED)])
def test_the_screen_gives_both_worked_examples(desk, way, figures):
    throw(desk, f"projected.{way}")
    assert figures["scores"] in paper(desk)
    assert figures["weights"] in paper(desk)
    for name, result in (("context", "context"), ("query", "queries")):
        for column, figure in enumerate(figures.get(name, "").split()):
            assert cell(desk, f"{result}.-1.{column}") == figure
    assert "Raschka" in everything(desk)


def test_every_product_and_sum_can_be_stepped_through_and_is_right(desk):
    throw(desk, "projected.on")
    from_drawer(desk, "steps", "working")
    assert PROJECTED["scores"] not in paper(desk)
    sums = []
    for _ in as_long_as(lambda: desk.scene.sheet.step):
        (line,) = (text for text in desk.reads(STRIP) if " = " in text)
        sums.append(line)
        desk.touch("working.on")
    assert len(set(sums)) == 77
    for line in sums:
        sum_, result = line.translate(str.maketrans("×÷−", "*/-")).split(" = ")
        assert eval(sum_, {"exp": lambda x: 2.718281828**x}) == pytest.approx(
            float(result), abs=4e-4
        )
    desk.touch("working.back")
    desk.key("Left")
    assert sums[-2] in desk.reads(STRIP)


def test_any_word_can_ask(desk):
    desk.touch((1040, 240))  # the dial of "one"
    assert [cell(desk, f"scores.{row}.0") for row in (2, 4)] == ["0.7154", "0.6654"]
    desk.key("Down")
    from_drawer(desk, "steps", "word.back", "word.back")
    assert desk.scene.sheet.asker == 3


def test_every_entry_can_be_changed_by_touch_and_one_touch_restores_them(desk):
    for place in CELLS:
        desk.touch(".".join(map(str, place)))
        desk.touch("more")
        assert desk.scene.sheet.number_in(place) == pytest.approx(
            EXAMPLE[place.table][place.row][place.column] + 0.1
        )
    assert PROJECTED["weights"] not in paper(desk)
    desk.touch("numbers")
    assert PROJECTED["weights"] in paper(desk)


def test_the_pad_and_the_keyboard_enter_numbers_and_the_rest_follows(desk):
    before = desk.pixels()
    desk.touch("inputs.0.0")
    for key in ("−", "2", ".", "7", "erase", "5", "set"):
        desk.touch(f"pad.{key}")
    assert cell(desk, "products.0.0") == "−1.3750"
    desk.type("0,2")
    desk.key("Return")
    assert cell(desk, "products.0.0") == "0.1100"
    desk.paste("3")
    assert cell(desk, "products.0.0") == "1.6500"
    changed = (desk.pixels() != before).any(axis=-1)
    for area in (
        *PANES,
        QRectF(600, 205, 80, 60),
        QRectF(590, 70, 600, 80),
    ):  # arrows, a dial, threads
        assert changed[
            int(area.top()) : int(area.bottom()), int(area.left()) : int(area.right())
        ].any()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("abc", "not a number"),
        ("nan", "not a number"),
        ("1e999", "1,000"),
        ("0.0000000000005", "too long"),
    ],
)
def test_a_bad_entry_is_refused_and_the_old_number_stays(desk, typed, reason):
    desk.type(typed)
    desk.key("Return")
    assert reason in everything(desk)
    assert desk.scene.sheet.holds_example


def test_dividing_by_the_sum_breaks_on_a_negative_score_and_on_zero(lessons):
    desk = lessons
    go(desk, "by_sum")
    assert cell(desk, "weights.1.0") == f"{1.495 / 6.5617:.4f}"
    go(desk, "negative")
    assert cell(desk, "weights.5.0").startswith("−")
    assert "A negative score breaks" in everything(desk)
    for column in range(3):
        desk.touch(f"inputs.1.{column}")
        desk.paste("0")
    assert "add up to zero, and nothing" in everything(desk)
    assert "nan" not in everything(desk).lower()
    desk.touch("softmax.on")
    assert cell(desk, "weights.5.0") == "0.1667"


def test_naive_softmax_really_overflows_and_the_stable_one_does_not(lessons):
    desk = lessons
    go(desk, "overflow")
    assert (cell(desk, "terms.1.0"), cell(desk, "weights.1.0")) == ("∞", "?")
    assert "more than the computer can hold" in everything(desk)
    desk.touch("stable.on")
    assert (cell(desk, "terms.1.0"), cell(desk, "weights.1.0")) == ("1.0000", "1.0000")
    desk.touch("stable.off")
    assert cell(desk, "terms.1.0") == "∞"


def test_root_d_changes_the_weights_and_rescues_long_vectors(desk):
    throw(desk, "scaled.on")
    assert cell(desk, "scaled.1.0") == f"{1.495 / 3**0.5:.4f}"
    turn_to(desk, "dimensions")
    desk.touch((1826, 785))
    assert (desk.scene.sheet.dimension, desk.scene.sheet.page) == (1024, Page.DIMENSIONS)
    labels = QRectF(560, 150, 660, 40)
    assert "40%" in desk.reads(labels)
    throw(desk, "scaled.off")
    assert sorted(desk.reads(labels)) == ["<1%"] * 5 + [">99%"]


def test_the_mask_hides_later_words(desk):
    desk.touch("masked.on")
    assert [cell(desk, f"weights.{row}.0") for row in (0, 1, 2)] == ["0.3680", "0.6320", "0.0000"]
    desk.touch("masked.off")
    assert SIMPLE["weights"] in paper(desk)


def test_loops_and_matrix_products_fill_in_the_same_table(lessons):
    desk, tables = lessons, []
    go(desk, "all_rows")
    for way, steps in (("on", 48), ("off", 3)):
        desk.touch(f"looped.{way}")
        tables.append(paper(desk))
        desk.touch("working.on")
        assert f"Step 1 of {steps}" in everything(desk)
        assert paper(desk) != tables[-1]
    assert tables[0] == tables[1]
    assert len(re.findall(r"\d\.\d{4}", tables[0])) == 36 + 36 + 18


def test_the_lessons_begin_with_a_diagram_and_end_on_the_machine(visitor):
    visitor.type("en")
    visitor.choose("desk")
    assert "A DIAGRAM" in everything(visitor)
    visitor.choose("to_machine")
    assert visitor.scene.inputs.text == "the queen. the quen"
    visitor.choose("desk")
    for beat in DESK_BEATS[1:]:
        visitor.key("PageDown")
        assert visitor.scene.tour.beat == beat.name
    head = visitor.scene.selection.lifted
    score = visitor.expected().blocks[head.layer].attn.scores[head.number, -1].max()
    visitor.touch("deeper")
    assert f"top score, {score:.2f}, to letter 7" in everything(visitor)


def test_render_draws_each_lesson(run, tmp_path):
    pictures = set()
    for number in range(1, 11):
        assert run("render", "out.png", "--desk", number, "--size", "320x180")[0] == 0
        pictures.add((tmp_path / "out.png").read_bytes())
    assert len(pictures) == 10


def test_no_page_leaves_anything_behind_on_the_next(desk):
    for page in ("dimensions", "all_words", "dimensions", "one_word"):
        turn_to(desk, page)
        desk.window.picture.motion.time = 0
        assert np.array_equal(
            desk.pixels(), as_array(Picture(desk.state).image(desk.window.pixels))
        )


def test_each_lesson_offers_only_what_it_needs_and_its_mark_does_something(lessons):
    needs = {
        "length": {"less", "more"},
        "negative": {"softmax.off", "softmax.on"},
        "desk_softmax": {"less", "more"},
        "overflow": {"stable.off", "stable.on"},
        "all_rows": {"working.back", "working.on", "looped.off", "looped.on"},
        "root_d": {"dimension", "scaled.off", "scaled.on"},
        "desk_mask": {"masked.off", "masked.on"},
    }
    for beat in DESK_BEATS[:-1]:
        assert offered(lessons) == needs.get(beat.name, set()), beat.name
        (marked,) = (t for t in lessons.window.picture.targets() if t.name == beat.mark)
        spot = None if marked.step else marked.spot  # a slider is marked on its knob
        lessons.touch((spot or marked.box.center()).toTuple())
        assert lessons.scene.sheet != beat.sheet, beat.name
        lessons.window.picture.motion.time = 0
        fresh = Picture(lessons.state).image(lessons.window.pixels)
        assert np.array_equal(lessons.pixels(), as_array(fresh)), beat.name
        lessons.touch("next")


def test_the_pad_opens_without_moving_the_desk_or_the_lessons_switch(lessons):
    go(lessons, "negative")
    names = "inputs.0.0", "softmax.on"
    before = [lessons.where(name) for name in names]
    lessons.touch("inputs.0.0")
    assert "pad.7" in offered(lessons)
    assert [lessons.where(name) for name in names] == before
    lessons.touch("cell.back")  # round the inputs, since the matrices are put away
    assert lessons.scene.sheet.cell == ("inputs", 5, 2)
    lessons.touch("drawer.numbers")
    assert offered(lessons) == {"softmax.off", "softmax.on"}


def test_a_stray_key_does_not_turn_a_lessons_page(lessons):
    lessons.type("7")
    lessons.key("Right")
    lessons.paste("7")
    assert lessons.scene.sheet == DESK_BEATS[0].sheet


def test_later_columns_appear_when_the_pencil_reaches_them(lessons):
    go(lessons, "dot")
    lessons.touch("scores.5.0")
    assert "weights.0.0" not in lessons.names()
    lessons.key("Right")
    assert cell(lessons, "terms.0.0") == f"{np.exp(0.9544):.4f}"


def test_free_play_keeps_the_numbers_and_has_more_undo_and_a_way_back(lessons):
    go(lessons, "negative")
    lessons.choose("desk_play")
    assert (lessons.scene.tour.beat, cell(lessons, "inputs.5.1")) == (None, "−2.00")
    throw(lessons, "masked.on")
    lessons.key("Z", Qt.KeyboardModifier.ControlModifier)
    assert (lessons.scene.at_desk, lessons.scene.sheet.masked) == (True, False)
    lessons.touch("deeper")
    assert lessons.says("This is all of attention")
    assert lessons.says("Divided by the sum")
    lessons.touch("deeper")
    lessons.touch("next")
    assert (lessons.scene.at_desk, lessons.scene.selection.drawer) == (False, None)
    assert "show_me" not in lessons.names()  # one tap too many does nothing


def test_free_play_is_kept_as_a_stop_and_replayed_with_its_cue(desk, machine, tmp_path):
    throw(desk, "projected.on")
    desk.paste("2")
    path = tmp_path / "lesson.toml"
    keep_stop(path, desk.state)
    replayed = MachineState(machine, venue=Venue(lesson=read_lesson(path, machine)))
    lesson_stops.go_to_stop(replayed, 0)
    for group in ("sheet", "selection", "tour"):
        assert getattr(replayed.scene, group) == getattr(desk.scene, group)
    for state in (desk.state, replayed):
        told = cue(state, words_in("en"))
        assert told.title == "Free play at the desk"
        assert cell(desk, "context.-1.0") in told.measured


def test_a_stop_has_a_room_or_a_beat_and_only_that_rooms_drawers(machine, tmp_path):
    path = tmp_path / "lesson.toml"
    path.write_text('format = 1\n[[stop]]\nroom = "desk"\nchapter = 1', encoding="utf-8")
    with pytest.raises(InputError, match="room"):
        read_lesson(path, machine)
    state = MachineState(machine)
    change(state, drawer=Drawer.SWITCHES)
    assert state.scene.selection.drawer is None


def test_a_lecturer_with_no_console_sees_what_is_typed(visit, machine):
    lecture = visit(ExhibitWindow(MachineState(machine, venue=Venue(VenueKind.LECTURE))))
    route.go_to(lecture.state, DESK_BEATS[1])
    lecture.key("T")
    lecture.type("1.5")
    assert "1.5_" in lecture.reads(STRIP)


def test_the_svg_is_the_whole_desk_whether_or_not_a_drawer_is_open(desk):
    opened = as_svg(desk.state, (320, 180))
    desk.touch("drawer.switches")
    assert as_svg(desk.state, (320, 180)) == opened
    assert picture_of(desk.state, bare=True).area.contains(PAPER)


def assert_keeps_the_rules(picture, most_words):
    picture.motion.settle()
    shown = screen_of(picture, QSize(1920, 1080))
    instruction, texts = shown["instruction"], shown["texts"]
    assert word_count(instruction) <= 10
    assert word_count(f"{instruction} {shown['prose']}") <= most_words
    assert len({control["group"] for control in shown["controls"]}) <= 10
    buttons = [QRectF(*c["box"]) for c in shown["controls"] if c["box"][3] >= LARGE]
    boxed = [(text, QRectF(*text["box"])) for text in texts]
    for text, box in boxed:
        on_button = any(button.contains(box.center()) for button in buttons)
        least = 56 if text["text"] == instruction else 28 if on_button else 20
        assert text["size"] >= least, text
    assert [
        (a, b) for (a, one), (b, other) in combinations(boxed, 2) if one.intersects(other)
    ] == []
    return shown


@pytest.mark.parametrize("language", languages())
def test_every_lesson_and_drawer_keeps_the_rules_of_the_stage(qapp, state, language):
    picture = Picture(state)
    change(state, language=language)
    for beat in DESK_BEATS[:-1]:
        route.go_to(state, beat)
        shown = assert_keeps_the_rules(picture, 45)
        assert shown["marked"]["name"] == beat.mark
        assert words_in(language)(f"tour.{beat.name}.text_short") in shown["prose"]
        assert beat.name == "why" or shown["prose"] != words_in(language)(
            f"tour.{beat.name}.text_short"
        )
        desk_actions.step_working(state, -1)
        desk_actions.type_entry(state, "−000000000000")
        assert_keeps_the_rules(picture, 45)
    desk_actions.play_freely(state)
    for page, drawer in product(list(Page)[1:], DESK_DRAWERS):
        state.update(Sheet(page=page, cell=CELLS[-1]))
        change(state, drawer=drawer)
        assert assert_keeps_the_rules(picture, 25)["prose"]


@pytest.mark.parametrize(
    ("language", "size"), [("en", 1000), ("zh", 1000), ("en", 19.99), ("zh", 3)]
)
def test_no_numbers_make_the_lettering_too_small(qapp, state, language, size):
    picture = Picture(state)
    change(state, language=language)
    desk_actions.play_freely(state)
    large = Sheet(
        inputs=((-size, 0.9999 - size, 0.0001), (size, size, -0.5)) * 3,
        **dict.fromkeys(MATRICES, ((size, -size),) * 3),
    )
    ways = {"softmax": False}, {"stable": False}, {"page": Page.ALL_WORDS, "looped": True}
    for projected, way in product((False, True), ways):
        sheet = replace(large, projected=projected, scaled=projected, **way)
        for step in {step.result: step for step in steps_of(sheet)}.values():
            if step.result in ("keys", "scores", "total", "weights", "context"):
                state.update(replace(sheet, step=step))
                assert_keeps_the_rules(picture, 25)
