"""Pictures, figures, decks, animations and numbers, from the window and from `render`."""

import csv
import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.travel import TURN
from attn_machine.exhibit.changes import cabinet_actions, drum_actions
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surveys import surveyed
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import SMALL_BEATS
from attn_machine.exhibit.tracing import run as traced
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.exports import animation, numbers
from attn_machine_ui.exports.pictures import as_image, picture_of
from attn_machine_ui.narration.snippet import python_for
from attn_machine_ui.window.exhibit import ExhibitWindow
from tests.helpers import change, described, pages
from tests.ui.test_other_renderers import by_resvg
from tests.ui.visitor import as_array

CONTROL = Qt.KeyboardModifier.ControlModifier


def frames_of(path):
    with Image.open(path) as film:
        return [np.asarray(each.convert("RGB"), int) for each in ImageSequence.Iterator(film)]


def written_on(figure):
    figure.refresh(figure.area.size().toSize())
    return [line.text for line in figure.compositor.composition.written()]


# From the window.


def test_exports_keep_the_selection_and_equal_the_screen(visitor, documents):
    visitor.type("e'")
    for drawer, name in (
        ("labels", "asker.back"),
        ("heads", "head.L1H2"),
        ("heads", "pull"),
        ("training", "drum.back"),
    ):
        visitor.open(drawer)
        visitor.touch(name)
    visitor.window.picture.motion.time = 0
    screen, trace = (
        visitor.pixels(),
        visitor.expected(
            visitor.scene.inputs.text, visitor.scene.inputs.step, visitor.scene.inputs.pulled
        ),
    )
    visitor.key("S", CONTROL)
    for name in ("png", "copy", "pdf", "svg", "numbers"):
        visitor.save(f"export.{name}")
    assert np.array_equal(as_array(QImage(documents / "picture-1.png")), screen)
    assert np.array_equal(as_array(QApplication.clipboard().image()), screen)
    assert "Pull out another head" not in (
        text := " ".join(PdfReader(documents / "page-1.pdf").pages[0].extract_text().split())
    )
    assert "Drag the drum through time" in text

    told = json.loads((documents / "numbers-1.json").read_text())
    assert (told["asker"], told["lifted"], told["probs"]) == (18, "L1H2", trace.probs[17].tolist())
    with (documents / "numbers-1.csv").open() as file:
        weights = [row for row in csv.DictReader(file) if row["quantity"] == "weight"]
    pattern = trace.blocks[0].attn.pattern[1]
    assert [float(row["value"]) for row in weights] == pattern[np.tril_indices(19)].tolist()
    assert weights[-1]["row_name"] == "apostrophe"

    chart = ElementTree.parse(documents / "chart-1.svg")
    assert chart.find("{*}title").text.startswith("Layer 1, head 2")
    assert len(chart.findall(".//{*}rect")) >= 19 * 20 // 2


def test_an_export_that_cannot_be_saved_says_why(visitor, documents):
    documents.parent.touch()
    visitor.key("S", CONTROL)
    visitor.touch("export.numbers")
    assert visitor.says("Not saved: cannot make the folder")


def test_a_figure_alone_has_the_chosen_theme_and_size(visitor, documents):
    visitor.key("S", CONTROL)
    for name in ("export.projector", "export.size"):
        visitor.touch(name)
    width, height = visitor.scene.top_card.pixels
    visitor.save("export.png")
    figure = as_array(QImage(documents / "figure-1.png"))
    assert 1920 != width >= figure.shape[1]
    assert height - 2 <= figure.shape[0] <= height or figure.shape[1] == width
    assert figure[0, 0].min() > 200
    assert visitor.scene.surroundings.theme == "gallery"


def test_the_window_goes_on_while_it_saves_and_a_cancelled_export_leaves_nothing(
    visitor, documents, qtbot
):
    visitor.key("S", CONTROL)
    for name in ("export.training", "export.gif"):
        visitor.touch(name)
    qtbot.waitUntil(lambda: bool(visitor.scene.surroundings.saving), timeout=60_000)
    visitor.wait()
    assert visitor.says(f"Saving… {visitor.scene.surroundings.saving}%")
    child = visitor.window.requests.saver.child
    visitor.touch("export.cancel")
    assert (visitor.says("Nothing was saved"), child.poll() is None) == (True, False)

    visitor.touch("export.gif")
    visitor.window.requests.saver.child.kill()
    qtbot.waitUntil(lambda: visitor.says("the export stopped by itself"), timeout=60_000)
    assert not documents.exists()


def test_the_deck_is_the_lesson_and_not_what_was_done_since(open_lecture, tmp_path, documents):
    path = tmp_path / "talk.toml"
    path.write_text('[[stop]]\nminute = 1\n[[stop]]\ndesk = 2\ninstruction = "Take a pencil"')
    lecture = open_lecture(path)
    lecture.type("grimble")
    lecture.key("S", CONTROL)
    lecture.touch("export.lesson")
    lecture.save("export.deck")
    first, second = pages(documents / "slides-1.pdf")
    assert ("rimble" in first.replace(" ", ""), "Take a pencil" in second) == (False, True)


def test_a_big_machine_saves_its_picture_and_its_own_numbers(visit, tiny_gpt2, documents):
    big = visit(ExhibitWindow(MachineState(surveyed(load_machine(tiny_gpt2, start=False)))))
    big.retype("=Zoë, 你好")
    big.window.picture.motion.time = 0
    screen, inputs = big.pixels(), big.scene.inputs
    big.key("S", CONTROL)
    assert "export.training" not in big.names()
    for name in ("png", "numbers"):
        big.save(f"export.{name}")
    assert np.abs(as_array(QImage(documents / "picture-1.png")) - screen).max() <= 2

    trace, head = traced(big.state.machine, inputs), big.scene.selection.lifted
    pattern = trace.blocks[head.layer].attn.pattern[head.number]
    told = json.loads((documents / "numbers-1.json").read_text(), parse_constant=pytest.fail)
    assert (told["ids"], told["lifted"]) == (inputs.ids, head.name)
    np.testing.assert_allclose(told["probs"], trace.probs[-1], atol=1e-5)
    np.testing.assert_allclose(told["lifted_pattern"], pattern, atol=1e-5)
    with (documents / "numbers-1.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    best = next(row for row in rows if row["quantity"] == "chance")
    assert int(best["column"]) == trace.probs[-1].argmax() + 1
    weights = [row for row in rows if row["quantity"] == "weight"]
    values = [float(row["value"]) for row in weights]
    np.testing.assert_allclose(values, pattern[np.tril_indices(len(pattern))], atol=1e-5)
    assert weights[0]["row_name"] == '"="'  # or a spreadsheet would take it for a formula


# From the command line.


def test_a_figure_has_neither_our_words_nor_controls(qapp, state):
    whole = " ".join(described(picture_of(state)).values())
    figure = " ".join(written_on(picture_of(state, bare=True)))
    assert "Type, and watch it guess" in whole
    assert "the jump" in figure
    assert not any(words in figure for words in ("watch it guess", "Start over", "Keyboard"))


def test_a_map_has_every_rows_letter_and_is_light_in_the_light_theme(run, state):
    text = "harry potter met harry p"
    change(state, text=text, card=cards.Map())
    assert written_on(picture_of(state, bare=True)).count("r") == 2 * text.count("r")
    for theme, is_light in (("gallery", False), ("projector", True)):
        assert run("render", "map.svg", "--text", text, "--lift", "L2H3", "--theme", theme)[0] == 0
        drawn = np.asarray(by_resvg(Path("map.svg").read_bytes(), zoom=1).convert("L"))
        assert (np.median(drawn) > 128) == is_light


def test_a_lecture_is_drawn_in_its_own_theme_unless_another_is_named(run):
    for flags, is_light in (([], True), (["--theme", "gallery"], False)):
        assert run("render", "a.png", "--size", "160x90", "--present", *flags)[0] == 0
        assert (np.median(as_array(QImage("a.png"))) > 128) == is_light


def test_the_training_plays_from_its_first_step_to_its_last(run, state, machine, monkeypatch):
    few = replace(machine.description, record=machine.record[:3])
    short = MachineState(replace(machine, description=few))
    film = animation.as_animation(short, (320, 180), False, "training", "gif", lambda *_: None)
    Path("a.gif").write_bytes(film)
    stills = []
    for index in range(3):
        drum_actions.turn_drum(short, index)
        stills.append(as_array(as_image(short, (320, 180))))
    for index, frame in enumerate(frames := frames_of("a.gif")):
        assert np.argmin([np.abs(frame - still).mean() for still in stills]) == index
    assert len(frames) == 3


@pytest.mark.parametrize("machine_flags", [[], ["--machine", "gpt2"]])
@pytest.mark.parametrize(("play", "name"), [("writing", "a.gif"), ("beads", "A.WEBP")])
def test_an_animation_moves_and_loops(run, play, name, machine_flags, tiny_gpt2, monkeypatch):
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(tiny_gpt2))
    monkeypatch.setattr(animation, "TOKENS_WRITTEN", 3)
    monkeypatch.setattr(animation, "BEAD_FRAMES", 4)
    assert run("render", name, "--play", play, "--size", "480x270", *machine_flags)[0] == 0
    first, *others = frames_of(name)
    assert (first.shape, len(others)) == ((270, 480, 3), 3)
    assert all(np.abs(first - other).max() > 50 for other in others)
    with Image.open(name) as film:
        assert film.info["loop"] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.gif", "needs --play"),
        ("a.png --play beads", ".gif or .webp"),
        ("a.gif --play beads --size 3840x2160", "1920x1080"),
        ("a.gif --play training --desk 2", "the desk has no training"),
        ("a.gif --play beads --chapter 2", "no beads"),
        ("a.json --bare", "no words"),
        ("a.pdf --all-stops", "needs --lesson"),
        ("a.png --all-stops --lesson 10-minutes", ".pdf"),
        ("a.pdf --all-stops --lesson 10-minutes --text a", "leave out --text"),
        ("a.pdf --all-stops --lesson 10-minutes --gpt2 1", "leave out --gpt2"),
        ("a.pdf --all-stops --lesson empty.toml", "no stop"),
    ],
)
def test_what_cannot_be_made_is_refused_with_its_cause(run, arguments, cause):
    Path("empty.toml").write_text("format = 2")
    status, _, said = run("render", *arguments.split())
    assert (status != 0, cause in said) == (True, True), said
    assert not Path(arguments.split()[0]).exists()


def test_the_view_with_its_words_can_be_light(visitor):
    visitor.key("S", CONTROL)
    for name in ("export.whole_projector", "export.copy"):
        visitor.touch(name)
    picture = as_array(QApplication.clipboard().image())
    assert (picture.shape[:2], picture[0, 0].min() > 200) == ((1080, 1920), True)


def test_worksheets_are_among_the_options_and_saving_shows_with_the_card_closed(
    visitor, documents, qtbot
):
    visitor.choose("options", "options.worksheet", "worksheet.this")
    visitor.key("Escape")
    assert visitor.scene.top_card is None
    assert visitor.says("Saving…")
    qtbot.waitUntil(lambda: visitor.says("Saved:"), timeout=60_000)
    assert not visitor.says("Saving…")
    assert (documents / "worksheet-1.pdf").exists()


def test_the_cabinet_alone_has_its_drum_its_type_and_its_glasses(qapp, state):
    route.go_to(state, next(beat for beat in SMALL_BEATS if beat.chapter == 9))
    figure = picture_of(state, bare=True)
    boxes = [target.box for target in figure.targets() if target.name in ("drum", "row", "ghost")]
    assert len(boxes) == 3
    assert all(figure.area.contains(box.center()) for box in boxes)
    assert any(text.endswith("%") for text in written_on(figure))


def test_the_film_of_beads_turns_their_crank(run):
    assert run("render", "a.gif", "--play", "beads", "--chapter", 5, "--size", "480x270")[0] == 0
    first, *others = frames_of("a.gif")
    glasses = np.s_[:60, 280:]
    assert len(others) == TURN
    assert np.abs(first[glasses] - others[-1][glasses]).max() > 50


def test_a_turned_dial_is_reproduced_by_the_snippet_the_saved_numbers_and_the_flag(state, run):
    usual = state.chances
    cabinet_actions.touch_dial(state, 1)
    cabinet_actions.turn_dial(state, 1, 47.25)
    saved, copied = json.loads(numbers.as_json(state)), {}
    exec(python_for(state), copied)
    flags = [f"--turn={name}" for name in saved["turned"]]
    told = json.loads(run("inspect", saved["text"], "--json", *flags)[1])
    assert state.chances.argmax() != usual.argmax()
    assert f"{saved['lifted']}:17:2=47.25" in told["turned"]
    for probs in (copied["trace"].probs[-1], saved["probs"], told["probs"]):
        np.testing.assert_allclose(probs, state.chances, atol=1e-5)


def test_the_answers_of_a_class_set_say_where_a_seed_goes(run):
    run("desk", "--worksheet", "set.pdf", "--class-set", 2)
    assert "desk--seed" in "".join(PdfReader("set.pdf").pages[-1].extract_text().split())
