"""A big machine on the stage: mostly a tiny random GPT-2, and for the tour the real one."""

import random
from dataclasses import replace
from threading import Event

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import card_actions, room_actions, text_actions, writing_actions
from attn_machine.exhibit.measuring import worker
from attn_machine.exhibit.measuring.patching import path_of, two_texts
from attn_machine.exhibit.measuring.subjects import brightness
from attn_machine.exhibit.measuring.trial import Trial
from attn_machine.exhibit.scene import Lamps, Route
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surveys import surveyed
from attn_machine.exhibit.tour import hub, route
from attn_machine.exhibit.tour.gpt2_beats import GPT2_BEATS
from attn_machine.exhibit.tracing import run as traced
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head
from attn_machine.store.download import DownloadError, Reason
from attn_machine.store.gpt2 import export_gpt2
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.cabinet.lamp_board import LampBoard
from attn_machine_ui.exports.screen import screen_of
from attn_machine_ui.i18n.words import WORKING, languages, percent, words_in
from attn_machine_ui.picture import Picture
from attn_machine_ui.window import opener
from attn_machine_ui.window.exhibit import ExhibitWindow
from tests.ui import test_stage_rules as rules
from tests.ui.visitor import as_array

BRIGHTEST = {"L6H2", "L6H6", "L7H10", "L8H3", "L8H11"}


@pytest.fixture
def big(visit, tiny):
    return visit(ExhibitWindow(MachineState(tiny)))


def lamp(visitor, head):
    (board,) = (part for part in visitor.window.picture.parts if isinstance(part, LampBoard))
    return board._place(board._grid(visitor.case.rest.foot), head).toTuple()


def tile(visitor, place):
    return visitor.case.box_at_rest(place).center().toTuple()


def afresh(state):
    return traced(state.machine, state.scene.inputs)


def test_any_text_is_typed_as_it_is_and_shows_the_models_own_chance(big):
    big.key("Delete")
    big.type("R2-D2 said ")
    for letters in ("wo", "", "nihao"):
        QApplication.sendEvent(big.window, QInputMethodEvent(letters, []))
        big.wait()
        assert {"wo", "nihao"} & set(big.reads()) == {letters} - {""}
    caret = big.window.inputMethodQuery(Qt.InputMethodQuery.ImCursorRectangle)
    ghost = big.case.box_at_rest(len(big.state.pieces))
    assert ghost.contains(big.window.in_picture(QPointF(caret.center())))
    chosen = QInputMethodEvent()
    chosen.setCommitString("你好")
    QApplication.sendEvent(big.window, chosen)
    big.wait()
    assert big.scene.inputs.text == "R2-D2 said 你好"
    drawn = {text.lstrip("␣") for text in big.reads()}
    assert {"❧", "你", "好", "3/3"} <= drawn
    assert not {"start", "nihao", "BD"} & drawn
    assert "“好”" in big.caption()
    assert percent(float(afresh(big.state).probs[-1].max())) in big.caption()


def test_a_full_window_is_not_taken_for_the_models_limit(big):
    big.paste("and so on, " * 40)
    assert big.says(
        "This window keeps 64 pieces, so the oldest fell off. The model itself holds 128"
    )


def test_the_drawn_keys_have_capitals_and_digits(big):
    big.touch("drawer.keyboard")
    for name in ("clear", "key_page", "key.Q", "key_page", "key.7", "key_page", "key.a"):
        big.touch(name)
    assert big.scene.inputs.text == "Q7a"


def test_keys_are_taken_while_it_works_and_no_old_number_is_shown(big, monkeypatch):
    release, texts, run_on = Event(), [], worker.run

    def held(machine, inputs, start):
        texts.append((inputs.text, len(start.tokens)))
        release.wait(20)
        return run_on(machine, inputs, start)

    monkeypatch.setattr(worker, "run", held)
    before, count = big.scene.inputs.text, len(big.scene.inputs.tokens)
    for key in ("Period", "Comma", "Period"):
        big.key(key, wait=False)
    big.window.picture.motion.settle()
    assert big.scene.inputs.text == before + ".,."
    assert WORKING in big.reads()
    assert not any("%" in text for text in big.reads())
    assert not brightness(big.state).any()
    release.set()
    big.wait()
    # The text in between was never run, and nor was the start again.
    assert texts == [(before + ".", count), (before + ".,.", count + 1)]
    assert big.state.trace.probs == pytest.approx(afresh(big.state).probs, abs=1e-5)


def test_heads_are_chosen_aimed_and_pulled_by_finger(big):
    head = Head(1, 2)
    big.touch(lamp(big, head))
    big.touch("first")
    weights = afresh(big.state).blocks[1].attn.pattern[2, -1]
    assert percent(float(weights.max())) in big.caption()
    assert big.says("(1.2 in papers)")
    looks = [block.attn.pattern[:, -1, weights.argmax()] for block in afresh(big.state).blocks]
    assert brightness(big.state) == pytest.approx(np.array(looks), abs=1e-5)

    whole = big.state.best_guess()
    big.finger("press", "handle")
    big.finger("move", tile(big, 3))
    big.finger("release", tile(big, 3))
    big.wait()
    assert big.state.trace.blocks[1].attn.pattern[2, -1, 3] == 1
    assert percent(whole.chance) in big.caption()

    for name in ("seal", "drawer.heads", "pull"):
        big.touch(name)
    ids = np.array(big.scene.inputs.ids)
    assert big.state.chances == pytest.approx(
        forward(big.state.weights, ids, Edits([head])).probs[-1], abs=1e-5
    )


def test_the_crank_writes_the_best_guesses_when_cold_and_keeps_the_start_token(big):
    big.retype("and so on, " * 40)
    big.touch("drawer.writing")
    writing_actions.set_sampling(big.state, replace(big.scene.writing.sampling, temperature=0))
    for _ in range(3):
        best = int(afresh(big.state).probs[-1].argmax())
        big.touch("crank")
        tokens = big.scene.inputs.tokens
        assert (tokens[0], tokens[-1].id) == (big.state.machine.tokenizer.start, best)
    assert len(tokens) == 64


def test_the_lens_shows_what_the_worker_found(big):
    big.touch("drawer.labels")
    big.touch("open.layers")
    big.state.update(replace(big.scene.selection, notch=big.state.machine.shape.n_layers))
    big.wait()
    (seen,), best = big.case.reading.guesses(1), big.state.best_guess()
    assert (seen.token, seen.chance) == (best.token, pytest.approx(best.chance, abs=1e-5))


@pytest.mark.parametrize("seed", [1])
def test_after_any_touch_the_trace_is_true_and_the_kept_picture_fresh(qapp, tiny, seed):
    """The worker is left to lag, so that everything is also done while it works."""
    rng, size, state = random.Random(seed), QSize(640, 360), MachineState(tiny)
    picture, helper = Picture(state), worker.Worker(state)
    for turn in range(106):
        targets = [t for t in picture.targets() if t.name not in ("menu", "language", "board")]
        if rng.random() < 0.25:
            text_actions.type_text(
                state,
                rng.choice(["a", " ", "你", "\n", "😀", "ab " * 30]),
                rng.choice([0, 0, 1, 999]),
            )
        else:
            target = rng.choice(targets)
            box = target.box
            point = box.topLeft() + QPointF(rng.random() * box.width(), rng.random() * box.height())
            (target.drag if target.drag and rng.random() < 0.5 else target.press)(point)
        picture.advance(0.05)
        picture.refresh(size)
        known = len(state.trace.tokens)
        assert state.trace.probs == pytest.approx(afresh(state).probs[:known], abs=1e-4)
        if rng.random() < 0.5:
            helper.finish()
        if turn % 15 == 0:
            helper.finish()
            picture.motion.settle()
            picture.refresh(size)
            fresh = Picture(state.snapshot())
            if state.scene.inputs.aims:  # the row rightly stays as it was before the drag
                fresh.case._in_use = picture.case._in_use
                fresh.state.update()
                fresh.motion.settle()
            fresh.refresh(size)
            assert np.abs(as_array(picture.frame) - as_array(fresh.frame)).max() <= 2, turn


# Its door.


def at_the_doors(visit, state):
    route.go_to(state, route.BEAT_NAMED["matters"])
    return visit(ExhibitWindow(state))


def test_the_door_offers_the_download_and_it_can_be_cancelled_or_fail(
    visit, qtbot, state, monkeypatch
):
    calls = []

    def get(download, progress, cancelled):
        calls.append(progress(1, 4))
        if len(calls) > 1:
            raise DownloadError(Reason.FULL_DISK, "")
        while not cancelled():
            Event().wait(0.01)
        raise DownloadError(Reason.CANCELLED, "")

    monkeypatch.setattr(opener, "get", get)
    visitor = at_the_doors(visit, state)
    visitor.touch("door.chat")
    assert visitor.says("Download 726 MB")
    assert not calls
    visitor.touch("download.get")
    qtbot.waitUntil(lambda: visitor.says("182 of 726 MB"), timeout=20_000)
    visitor.touch("download.cancel")
    qtbot.waitUntil(lambda: not visitor.window.opener.busy, timeout=20_000)
    visitor.touch("download.get")
    qtbot.waitUntil(lambda: visitor.says("no room for 726 MB"), timeout=20_000)
    assert not state.machine.is_slow


def test_every_way_for_a_download_to_fail_has_its_words():
    assert {f"download.{why}" for why in Reason if why != Reason.CANCELLED} <= set(
        words_in("en").entries
    )


def test_the_door_opens_the_tour_with_the_name_and_undo_and_start_over_lead_back(
    visit, qtbot, state, tiny_gpt2, monkeypatch
):
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(tiny_gpt2))
    route.begin(state, Route.MINUTE)
    text_actions.type_text(state, "omar")
    visitor, small = at_the_doors(visit, state), state.machine
    visitor.touch("door.gpt2")
    qtbot.waitUntil(lambda: state.machine.is_slow, timeout=20_000)
    assert visitor.scene.inputs.text == "strawberry, 你好, Omar"
    visitor.key("Z", Qt.KeyboardModifier.ControlModifier)
    assert (state.machine, visitor.scene.tour.beat) == (small, "matters")
    visitor.touch("door.gpt2")
    visitor.type("Zoë")
    visitor.touch("next")
    assert visitor.scene.inputs.text.startswith("My name is Zoë ")
    visitor.touch("doors")
    assert (state.machine, visitor.scene.inputs.text) == (small, "one day, zoe said ")
    assert "gpt2" in visitor.scene.tour.visited
    visitor.choose("minute")
    assert (state.machine, visitor.scene.inputs.text) == (small, "hi zoe")
    visitor.choose("gpt2")
    visitor.touch("restart")
    assert (state.machine, visitor.scene.inputs.text) == (small, "the queen. the qu")


# The real one.


def test_the_tour_shows_the_trick_breaks_it_and_says_only_what_it_finds(visit, real):
    visitor = visit(ExhibitWindow(MachineState(real)))

    def then(*touches):
        for name in touches:
            visitor.touch(name)
        return visitor.caption()

    assert "20 characters make 11 pieces" in then("show_me")
    then("next")
    assert visitor.says("In a test on other text")
    assert not brightness(visitor.state)[[10, 11], [7, 10]].any()  # These suppress copying.
    assert "of its attention to “or”" in then(lamp(visitor, Head(6, 9)))
    covered = then("next", "trial.brightest")
    assert {head.name for head in visitor.scene.inputs.pulled} == BRIGHTEST
    assert "Others cover for them" in covered
    assert ">99% before, and 99% now" in covered
    broken = then("trial.copiers")
    assert "“or” went from >99% to 3%" in broken
    assert "“Mary” falls from 68% to 26%" in broken
    compared = then("trial.others")
    assert "99% without the brightest, 3% without all the copiers, and 99% without as" in compared
    assert "So the copiers share the job" in compared
    assert len(visitor.scene.inputs.pulled) == 10
    assert "“Mary” (68%)" in then("next")
    assert "looks most at “Mary”, and backs “Mary”" in then(lamp(visitor, Head(9, 9)))
    assert "opposes “Mary”" in then(lamp(visitor, Head(10, 7)))

    assert "takes “Mary” from 68% down to 3%" in then("next")
    shares = path_of(two_texts(visitor.state).map)
    assert np.flatnonzero(shares.max(axis=0) > 0.2).tolist() == [10, 14]  # "John" and "to"
    assert (shares[:7, 10] > 0.9).all()
    assert (shares[10:, 14] > 0.8).all()
    assert "11% of the loss comes back" in then(lamp(visitor, Head(8, 10)))

    then("next", "drawer.heads", "lamps.induction", "pull")
    assert len(visitor.scene.inputs.pulled) == 10
    then("pull", "lamps.previous")
    assert visitor.state.scene.selection.lifted == Head(4, 11)


def test_the_real_ones_doubt_and_scraps_are_told_as_they_are(visit, real):
    visitor = visit(ExhibitWindow(MachineState(real)))
    route.go_to(visitor.state, route.BEAT_NAMED["tower"])
    visitor.wait()
    assert "It is unsure: its best guess has only 8%, and “Paris” has 7%" in visitor.caption()
    route.free_play(visitor.state)
    visitor.retype("我说你")
    visitor.touch(tile(visitor, len(visitor.state.pieces) - 2))
    assert "up to part 1 of “你”, it guesses “你”" in visitor.caption()


@pytest.mark.parametrize(
    ("chances", "needs", "shared"),
    [((0.99, 0.04, 0.98), True, True), ((0.3, 0.04, 0.98), True, False),
     ((0.99, 0.9, 0.98), False, False), ((0.99, 0.04, 0.5), False, False)],
)  # fmt: skip
def test_a_conclusion_needs_all_of_its_measurements(chances, needs, shared):
    found = Trial(0.99, *chances)
    assert (found.needs_copiers, found.is_shared) == (needs, shared)


@pytest.mark.parametrize(("name", "claim"), [("same_trick", "surname"), ("drink", "John gives")])
def test_a_beat_stops_speaking_of_its_sentence_once_another_is_typed(big, name, claim):
    route.go_to(big.state, next(beat for beat in GPT2_BEATS if beat.name == name))
    assert claim in big.caption()
    big.key("Delete")
    big.type("hi")
    assert (big.scene.tour.beat, big.scene.inputs.text) == (name, "hi")
    assert claim not in big.caption()


def test_a_model_that_cannot_copy_is_not_said_to(qapp, tiny):
    picture = Picture(MachineState(tiny))
    said = {}
    for beat in GPT2_BEATS:
        route.go_to(picture.state, beat)
        said[beat.name] = rules.screen_of(picture, rules.SIZE)["prose"]
    assert "copies it" not in said["same_trick"]
    assert "brightest copy" not in said["lamps"]
    assert "no head that passes" in said["control"]
    assert "GPT-2" not in "".join(said.values())


def pieces_in_view(screen, picture):
    drawn = "".join(line["text"] for line in screen["texts"])
    text = "".join(picture.state.shown).replace(" ", "")
    # The label of a character that takes several tiles is drawn after all of them.
    if not rules.in_order("".join(sorted(text, key=lambda c: not c.isascii())), drawn):
        yield "the text is not whole"


@pytest.mark.parametrize("language", languages())
def test_every_screen_keeps_the_rules_of_the_stage(qapp, real, language, monkeypatch):
    monkeypatch.setattr(rules, "text_in_view", pieces_in_view)
    state = MachineState(real, venue=Venue(VenueKind.KIOSK, free_typing=language == "en"))
    room_actions.set_language(state, language)
    picture, found = Picture(state), {}
    hub.go_to_hub(state)  # From now on, each screen also has the way back to it.
    for beat in GPT2_BEATS:
        route.go_to(state, beat)
        found[beat.name] = rules.breaches(picture)
        card_actions.toggle_overlay(state, cards.Deeper())
        found[f"{beat.name}, more"] = rules.breaches(picture)
    route.open_up(state, real)
    state.update(replace(state.scene.inputs, tokens=real.tokenize("Zorb, Z")))
    presses = [
        *(f"drawer.{name}" for name in ("sentences", "writing", "heads")),
        *(f"lamps.{lamps}" for lamps in Lamps),
        "drawer.labels",
        *("open.query", "aside", "open.lookers", "aside", "open.layers", "aside"),
        *("open.receipt", "glass.1", "aside", "open.order", "open.neighbours", "open.beads"),
        *("open.senses", "leaves", "open.senses", "aside", "show.swap", "show.swap", "storey.2"),
        "drawer.keyboard",
    ]
    for name in presses:
        for target in (each for each in picture.targets() if each.name == name):
            target.press(target.box.center())
        found[name] = rules.breaches(picture)
    assert {name: broken for name, broken in found.items() if broken} == {}


def test_the_menu_has_the_stage_without_the_row_of_pieces(big):
    pictures = []
    for text in ("one", "a much longer text than that"):
        big.retype(text)
        big.touch("menu")
        assert not {"row", "ghost"} & {target.name for target in big.window.picture.targets()}
        pictures.append(big.pixels())
    assert np.array_equal(*pictures)


def test_it_can_write_on_behind_the_menu(big):
    count = len(big.state.pieces)
    big.touch("menu")
    writing_actions.crank(big.state)
    big.touch("menu")
    assert len(big.window.picture.case.pieces) == count + 1


def test_the_tour_ends_with_a_summary_and_a_touched_lamp_gets_its_name_from_the_papers(big):
    route.go_to(big.window.state, route.beats_on(Route.GPT2, Venue())[-1], Route.GPT2)
    big.touch("next")
    assert big.says("Big or small")
    assert not big.says("(1.2 in papers)")
    big.touch(lamp(big, Head(1, 2)))
    assert big.says("(1.2 in papers)")


def test_an_export_of_the_small_machine_takes_gpt2s_tour_in_its_own_letters(qapp, state, tmp_path):
    export_gpt2(state.weights, tmp_path / "own", state.edit)
    state = MachineState(surveyed(load_machine(tmp_path / "own")))
    for beat in GPT2_BEATS:
        route.go_to(state, beat)
        assert screen_of(Picture(worker.measured(state)), QSize(480, 270))["instruction"]
    assert state.scene.inputs.text == "once upon a"
