"""Each experiment, done by touch."""

import os
import signal

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, QSize, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from attn_machine.exhibit import cards
from attn_machine.exhibit.scene import Route, Running
from attn_machine.exhibit.surroundings import Phase
from attn_machine.exhibit.tour import route
from attn_machine.measure.copying import copy_exam
from attn_machine.measure.prose import PROSE
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head
from attn_machine.probes.lens import lens
from attn_machine.probes.receipt import Receipt
from attn_machine.store.machine_file import load_machine
from attn_machine.text.alphabet import ALPHABET, GIBBERISH_EXAMPLE, encode
from attn_machine.text.own_word import planted
from attn_machine_ui.commands.flags import settings_from, state_to_show
from attn_machine_ui.commands.grammar import make_parser
from attn_machine_ui.i18n.words import percent, signed, with_sign
from attn_machine_ui.parts import read_out
from attn_machine_ui.window.exhibit import ExhibitWindow
from tests.helpers import change, described
from tests.ui.places import card_lines, dial_at, on_card, sort_at


def begin(visitor, number):
    in_the_menu = {6: ["grow"], 7: ["notebook"]}
    visitor.choose(*in_the_menu.get(number, ["experiments", f"experiment.{number}"]))


def guess(visitor):
    return ALPHABET[visitor.state.chances.argmax()]


def test_moving_the_induction_threads_together_changes_the_guess(visitor):
    begin(visitor, 1)
    visitor.touch(sort_at(visitor, 1))
    assert (guess(visitor), len(visitor.scene.inputs.aims)) == ("z", 3)
    weights, aims = visitor.state.weights, visitor.scene.inputs.aims
    moved, alone = (
        percent(
            float(forward(weights, encode(GIBBERISH_EXAMPLE), Edits(aims=each)).probs[-1].max())
        )
        for each in (aims, frozenset())
    )
    assert "it guesses “z”. Left alone, it guesses “l”." in visitor.caption()
    assert f"now “z” ({moved}). Left alone, it is “l” ({alone})." in visitor.more()[1]
    assert "Threads moved" in visitor.reads()
    visitor.touch("together")
    assert (guess(visitor) != "z", len(visitor.scene.inputs.aims)) == (True, 1)
    visitor.touch("seal")
    assert guess(visitor) == "l"
    assert "Threads moved" not in visitor.reads()


def test_on_the_cabinet_the_thread_is_dragged_or_a_letter_is_touched(visitor):
    begin(visitor, 1)
    visitor.drag("handle", sort_at(visitor, 1))
    assert "it guesses “z”. Left alone, it guesses “l”." in visitor.caption()
    visitor.touch(sort_at(visitor, 2))
    assert (guess(visitor), visitor.state.asker) == ("x", 16)


def test_the_two_that_leave_the_exhibit_are_not_on_the_walk(visitor):
    walk = route.beats_on(Route.EXPERIMENTS, visitor.state.venue)
    assert {beat.chapter for beat in walk} == {1, 2, 3, 4, 5, 8}
    begin(visitor, 7)
    assert visitor.scene.staged_card == cards.Notebook()


def test_a_thread_is_dragged_in_free_play_and_the_baffle_stops_it(visitor):
    visitor.touch(sort_at(visitor, 10))
    visitor.finger("press", "threads")
    visitor.finger("move", dial_at(visitor, 2))
    assert {aim.key for aim in visitor.scene.inputs.aims} == {2}
    visitor.finger("move", dial_at(visitor, 15))
    visitor.wait()
    assert {aim.key for aim in visitor.scene.inputs.aims} == {10}
    assert visitor.says("The baffle stops the thread")
    visitor.finger("release", dial_at(visitor, 15))
    visitor.open("heads")
    visitor.touch("restore")
    assert not visitor.scene.inputs.aims


def test_layer_2_aims_anew_when_a_layer_1_thread_is_moved(visitor):
    begin(visitor, 1)
    visitor.touch("next")
    visitor.drag("handle", sort_at(visitor, 13))
    assert {aim.head for aim in visitor.scene.inputs.aims} == {Head(0, 1)}
    trace = forward(
        visitor.state.weights, encode(GIBBERISH_EXAMPLE), Edits(aims=visitor.scene.inputs.aims)
    )
    key = trace.blocks[1].attn.pattern[2, -1].argmax()
    assert GIBBERISH_EXAMPLE[key] == "k"
    assert "has turned from “l” to “k”" in visitor.caption()
    assert f"has turned from “l”, letter 8, to “k”, letter {key + 1}." in visitor.more()[1]


def test_the_bill_on_the_screen_adds_up_for_any_glass_and_opens_down_to_the_products(visitor):
    begin(visitor, 2)
    logits = visitor.expected(GIBBERISH_EXAMPLE).logits[-1]
    for token in (0, 11):
        x, y = read_out.vial_foot(token)
        visitor.choose("turn_over")
        visitor.touch(visitor.on_machine((x, y - 30)))
        visitor.choose("turn_over")
        visitor.touch("aside")
        figures = [
            float(line.text.replace("−", "-"))
            for line in card_lines(visitor)
            if line.size in (28, 34) and line.text[-1].isdigit()
        ]
        assert figures[13] == pytest.approx(logits[token], abs=0.006)
        assert sum(figures[:13]) == pytest.approx(figures[13])
        assert sum(figures[14:]) == pytest.approx(figures[9])  # the lifted head's line
    assert "direct effects only" in visitor.more()[0]
    visitor.touch("line.L1H2")
    visitor.touch("fetched.15")
    assert visitor.scene.top_card == cards.Score(15)
    assert "How “p” scores “k”" in on_card(visitor)
    visitor.touch("score card.close")
    assert visitor.scene.shows(cards.Receipt)


def test_each_handle_tells_what_its_head_brings(visitor):
    begin(visitor, 2)
    trace = visitor.expected(GIBBERISH_EXAMPLE)
    receipt = Receipt(visitor.state.weights, trace, 16, ALPHABET.index("l"))
    for line in (line for line in receipt.lines if line.head in (Head(0, 1), Head(1, 0))):
        visitor.touch(f"handle.{line.head.name}")
        source = GIBBERISH_EXAMPLE[np.abs(receipt.fetched(line.head)).argmax()]
        assert f"adds {with_sign(line.amount, 1)} to the score of “l”" in visitor.caption()
        assert f"comes from “{source}”" in visitor.caption()
    assert visitor.scene.selection.lifted == Head(1, 0)


def test_the_lens_slides_up_the_tube(visitor):
    begin(visitor, 3)
    trace = visitor.expected(visitor.scene.inputs.text)
    for stage, chances in enumerate(lens(visitor.state.weights, trace, -1)):
        there = visitor.where("lens").x(), visitor.case.rest.stretches[stage].center().y()
        visitor.drag("lens", there)
        assert np.array_equal(visitor.state.chances, chances)
        assert f"({percent(float(chances.max()))})" in visitor.caption()
    assert visitor.state.chances == pytest.approx(trace.probs[-1], abs=1e-5)
    visitor.touch("aside")
    assert visitor.scene.staged_card == cards.Tube(4)
    visitor.touch("aside")
    assert ("lens" in visitor.names(), visitor.scene.selection.notch) == (True, 4)


@pytest.mark.parametrize("layer", [0, 1])
def test_a_touched_needle_tells_what_it_is_for(visitor, layer):
    begin(visitor, 4)
    change(visitor.state, open_mlps=frozenset({layer}))
    visitor.wait()
    visitor.touch(visitor.target("needles").spot.toTuple())
    number = visitor.scene.selection.card.index - 128 * layer
    answers = visitor.expected().blocks[layer].mlp.post[:, number]
    assert f", letter {answers.argmax() + 1}. It votes for" in visitor.caption()
    visitor.touch("aside")
    pairs = [
        forward(visitor.state.weights, encode(a + b)).blocks[layer].mlp.post[1, number]
        for a in ALPHABET
        for b in ALPHABET
    ]
    assert {
        f"Layer {layer + 1}, neuron {number + 1}",
        signed(float(max(pairs))),
        signed(float(answers[-1])),
    } <= set(on_card(visitor))


def test_a_name_is_planted_twice_and_the_three_machines_answer_after_the_bet(visitor, twin):
    begin(visitor, 5)
    for key in "wopzikx":
        visitor.touch(f"key.{key}")
    visitor.touch("erase")
    visitor.touch("space")
    assert visitor.says("only the letters a to z")
    visitor.touch("next")
    assert visitor.scene.inputs.text == "if you see wopzik tell wo"
    assert not any("%" in line for line in on_card(visitor))
    visitor.touch("key.e")
    chances = forward(twin.weights_at(9000), encode(visitor.scene.inputs.text)).probs[-1]
    assert percent(float(chances.max())) in on_card(visitor)
    assert "You bet on “e”. The word goes on with “p”. The drilled twin gets it" in (
        visitor.caption()
    )
    visitor.touch("play")
    assert (visitor.scene.tour.running, visitor.scene.inputs.step) == (Running.TRAINING, 0)
    assert visitor.says("both twins miss")
    assert on_card(visitor).count("Missed") == 3


@pytest.mark.parametrize("won", [True, False])
def test_a_bet_is_won_by_the_words_own_letter_whatever_the_machines_say(visitor, won):
    begin(visitor, 5)
    visitor.type("zoe")
    visitor.touch("next")
    change(visitor.state, step=0)
    visitor.type("e" if won else visitor.state.best_guess().symbol)
    assert "both twins miss" in visitor.caption()
    assert ("and won" in visitor.caption()) == won


def test_keys_go_on_spelling_the_word_after_escape(visitor):
    begin(visitor, 5)
    visitor.type("s")
    visitor.key("Escape")
    visitor.type("am")
    assert {"s", "a", "m"} <= set(on_card(visitor))
    visitor.key("Return")
    assert visitor.scene.inputs.text == "if you see sam tell sa"
    assert visitor.scene.tour.covered


def test_a_right_guess_from_random_weights_is_put_down_to_luck(visit):
    flags = make_parser().parse_args(["render", "x.png", "--experiment=5", "--beat=2", "--step=0"])
    visitor = visit(ExhibitWindow(state_to_show(flags, settings_from(flags, or_usual=False))))
    assert ALPHABET[visitor.expected(planted("zorblat"), step=0).probs[-1].argmax()] == "r"
    visitor.touch("next")
    for told in (visitor.caption(), visitor.more()[1]):
        assert "with “r”, and both twins say so. Untrained, that is pure luck." in told
    change(visitor.state, word="zoe", text=planted("zoe"))
    assert "goes on with “e”, and both twins miss" in visitor.caption()
    change(visitor.state, step=9000, word="the", text=planted("the"))
    assert "and both twins say so. Try a stranger word." in visitor.caption()


def test_a_recorded_mark_says_that_it_is_the_whole_machines_while_a_head_is_out(visitor):
    begin(visitor, 5)
    for name in ("key.z", "key.o", "key.k", "next", "key.e"):
        visitor.touch(name)
    visitor.open("heads")
    visitor.touch("pull")
    mark = percent(copy_exam().score(visitor.state.weights))
    assert f"Tampered with. Whole, it copies {mark}" in on_card(visitor)
    visitor.touch("restore")
    assert f"Copying test: {mark} right" in on_card(visitor)


def drop(visitor, *paths):
    files, how = QMimeData(), (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    files.setUrls([QUrl.fromLocalFile(path) for path in paths])
    QApplication.sendEvent(
        visitor.window, QDragEnterEvent(QPointF(9, 9), Qt.DropAction.CopyAction, files, *how)
    )
    QApplication.sendEvent(
        visitor.window, QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, files, *how)
    )


@pytest.mark.parametrize("ending", ["stopped", "killed"])
def test_a_machine_grows_in_the_window_and_its_steps_outlive_its_training(
    visitor, qtbot, documents, tmp_path, ending
):
    change(visitor.state, reduced_motion=True)  # or the beads are drawn all through the wait
    documents.mkdir(parents=True)
    (documents / "grown-1.safetensors").write_text("mine")
    if ending == "stopped":
        (tmp_path / "book.txt").write_text(PROSE * 4, "utf-16")
        drop(visitor, tmp_path / "book.txt")
    else:
        begin(visitor, 6)
        visitor.touch("grow.drills")
    qtbot.waitUntil(lambda: 0 < visitor.scene.inputs.step < 9000, timeout=120_000)
    seen = visitor.state.machine.steps
    if ending == "stopped":
        visitor.touch("grow.stop")
    else:
        os.kill(visitor.window.requests.grower.child.processId(), signal.SIGKILL)
    qtbot.waitUntil(lambda: not visitor.scene.surroundings.growth.busy, timeout=60_000)
    assert visitor.scene.surroundings.growth.phase == (
        Phase.ENDED if ending == "stopped" else Phase.FAILED
    )
    saved = load_machine(documents / "grown-2.safetensors")
    assert saved.steps[: len(seen)] == seen
    assert len(saved.description.books) == (ending == "stopped")
    assert np.array_equal(
        visitor.state.trace.logits,
        forward(saved.weights_at(9000), encode(GIBBERISH_EXAMPLE)).logits,
    )
    assert (documents / "grown-1.safetensors").read_text() == "mine"
    visitor.open("training")
    visitor.touch("show.chart")
    assert visitor.says("the whole run")
    visitor.key("Escape")
    visitor.touch("grow.back")
    assert guess(visitor) == "l"


@pytest.mark.qt_log_ignore("This plugin does not support")  # said of any dialog when offscreen
@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"%PDF-1.7", "not plain text"),
        (b"a short note", "too short"),
        ("汉字".encode() * 9000, "outside the machine"),
    ],
)
def test_a_chosen_file_that_is_no_book_is_refused_with_the_reason(
    visitor, qtbot, tmp_path, data, reason
):
    (tmp_path / "book.txt").write_bytes(data)
    begin(visitor, 6)
    visitor.touch("grow.books")
    chooser = visitor.window.findChild(QFileDialog)
    chooser.selectFile(str(tmp_path / "book.txt"))
    chooser.accept()
    qtbot.waitUntil(lambda: visitor.scene.surroundings.growth.phase == Phase.FAILED, timeout=60_000)
    assert visitor.says(reason)


def test_the_python_on_the_card_gives_the_numbers_on_the_screen(visitor, documents):
    begin(visitor, 7)
    visitor.type("'")
    visitor.open("training")
    visitor.touch("drum.back")
    visitor.open("heads")
    for name in ("head.L1H2", "pull", "notebook.copy", "notebook.export"):
        visitor.touch(name)
    printed = []
    exec(QApplication.clipboard().text(), {"print": printed.append})
    assert np.array_equal(printed[0], visitor.state.chances)
    assert (documents / "gpt2-1/model.safetensors").exists()


@pytest.mark.parametrize("way", [Route.MINUTE, Route.WHOLE, Route.DESK, Route.EXPERIMENTS])
def test_every_beat_can_be_drawn_in_motion_after_any_key_with_its_card_or_without(visitor, way):
    picture, small = visitor.window.picture, QSize(192, 108)
    for beat in route.beats_on(way, visitor.state.venue):
        for aside in (False, True) if beat.card else (False,):
            route.go_to(visitor.state, beat)
            change(visitor.state, aside=aside)
            picture.motion.settle()
            for key in ("Escape", "Down", "A", "Left", "Up", "Delete"):
                visitor.key(key, wait=False)
            assert described(picture)["Narration"].strip(". "), beat.name
            assert not picture.image(small).isNull()
