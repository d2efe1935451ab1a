"""The game behind the fourth door, played as visitors play it."""

import json
import tomllib
from datetime import date, timedelta
from threading import Event

import pytest
from PySide6.QtCore import Qt

from attn_machine.exhibit.changes import actions, game_actions, room_actions
from attn_machine.exhibit.game.passages import COMMON_SENSE, TRAPS
from attn_machine.exhibit.game.rounds import ROUNDS, TILES, Kind, round_of
from attn_machine.exhibit.game.score import DayTally, Scorekeeper
from attn_machine.exhibit.game.table import round_on_show
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import hub, lesson_stops, route
from attn_machine.exhibit.tour.doors.game import GAME
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head
from attn_machine.text.alphabet import ALPHABET, encode
from attn_machine_ui.i18n.words import words_of
from attn_machine_ui.narration import game_findings
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.user_files import tally_file
from attn_machine_ui.user_files.settings import Settings
from attn_machine_ui.user_files.tally_file import TallyFile
from attn_machine_ui.window.access.news import News
from attn_machine_ui.window.access.things import Survey
from attn_machine_ui.window.venues.lecture import LectureWindow
from tests.helpers import keep_stop
from tests.ui import kiosks
from tests.ui.test_stage_rules import breaches, picture_in

DEALS = range(len(TRAPS["en"]))
CONTROL = Qt.KeyboardModifier.ControlModifier
TODAY = date(2030, 5, 17)


def real_guess(machine, text):
    return ALPHABET[forward(machine.weights_at(9000), encode(text)).logits[-1].argmax()]


def tile(state, right):
    answer = round_on_show(state.scene).answer
    return next(each for each in game_actions.tiles(state) if (each == answer) == right)


def touch_tile(visitor, right):
    visitor.touch(f"tile.{game_actions.tiles(visitor.state).index(tile(visitor.state, right))}")


def play(state, right=True):
    hub.play_again(state)
    for _ in range(ROUNDS):
        game_actions.pick(state, tile(state, right))
        route.step(state, 1)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_meaning_favours_people_and_nonsense_the_machine_and_no_game_repeats(machine, language):
    word_filter = Settings().word_filter()
    for number, kind in enumerate(Kind, start=1):
        rounds = [round_of(deal, number, language) for deal in DEALS]
        guesses = [real_guess(machine, each.text) for each in rounds]
        right = sum(guess == each.answer for guess, each in zip(guesses, rounds, strict=True))
        assert right <= 2 if kind.needs_meaning else right >= len(DEALS) - 1
        assert len({each.text for each in rounds}) == len(DEALS)
        for each, guess in zip(rounds, guesses, strict=True):
            assert word_filter.passes(each.text + each.ending)
            assert all(each.meaning) == (language == "zh" and kind.needs_meaning)
            for its in (guess, each.answer, *each.decoys):
                assert len(set(each.tiles(its))) == TILES
                assert {its, each.answer} <= set(each.tiles(its))
    assert len(COMMON_SENSE[language]) == len(TRAPS[language]) == len(DEALS)


def test_a_nonsense_round_has_one_answer_which_looking_back_finds():
    for deal in range(200):
        for number in (n for n, kind in enumerate(Kind, start=1) if not kind.needs_meaning):
            asked = round_of(deal, number, "en")
            assert asked.text.count(asked.text[-3:]) == 2
            assert asked.text[-3:] + asked.answer in asked.text
            assert asked.text.count(asked.text[-1]) == 2 + (asked.kind == Kind.LOOK_ALIKES)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_what_is_said_of_the_thread_is_what_the_heads_did(machine, language):
    state, said = MachineState(machine), set()
    room_actions.set_language(state, language)
    for _ in DEALS[:6]:
        hub.play_again(state)
        for _ in range(ROUNDS):
            route.step(state, 1)
            text, facts = state.scene.inputs.text, Facts(state, words_of(state))
            trace, guess = (
                forward(machine.weights_at(9000), encode(text)),
                real_guess(machine, text),
            )
            looks = sum(trace.blocks[1].attn.pattern[head.number, -1] for head in state.copiers)
            end, source = int(looks.argmax()), 1 + int(looks[1:].argmax())
            claims = {
                "copied": text[source - 1 : source + 1] == text[-1] + guess,
                "copied_blindly": text[source] == guess != round_on_show(state.scene).answer,
                "rested": end == 0 and text[0] != guess,
                "looked": end > 0 or text[0] == guess,
            }
            told, key = game_findings.why(facts), facts.letter(end)
            (claim,) = (name for name in claims if facts.say(f"game.{name}", key=key) == told)
            assert claims[claim], (text, told)
            said.add(claim)
            route.step(state, 1)
    assert said >= {"copied", "copied_blindly", "rested"}


def test_a_game_by_touch_is_scored_and_its_tally_outlasts_the_kiosks_reset(visit, machine):
    kiosk = kiosks.open_in(visit, machine)
    hub.go_to_hub(kiosk.state)
    kiosk.wait()
    kiosk.touch("door.beat")
    texts = []
    for number in range(ROUNDS):
        texts.append(kiosk.scene.inputs.text)
        assert (kiosk.case.reading.guesses(1), kiosk.case.reading.open_storeys) == ([], [])
        touch_tile(kiosk, right=number != 1)
        assert kiosk.scene.game.played[number].guesses[-1] == real_guess(machine, texts[-1])
        assert kiosk.case.reading.open_storeys
        assert kiosk.caption().startswith("You missed." if number == 1 else "You got it!")
        kiosk.touch("next")
    assert kiosk.caption().startswith("You beat the machine, 4 to 3!")
    assert kiosk.scene.game.today == DayTally(people=1)
    kiosk.touch("back")  # A round that has been played cannot be played again.
    assert "tile.0" not in kiosk.names()
    kiosks.pass_time(kiosk, 41)
    kiosk.touch((900, 500))
    route.go_to(kiosk.state, GAME[0])
    assert (kiosk.scene.game.scores, kiosk.scene.inputs.text in texts) == ([0, 0], False)
    play(kiosk.state, right=False)
    assert kiosk.scene.game.today == DayTally(people=1, machine=1)


def test_friends_play_by_keyboard_and_neither_sees_the_others_pick(visitor):
    state = visitor.state
    route.go_to(state, GAME[0])
    visitor.wait()
    visitor.click("friend")
    visitor.type("x")
    assert visitor.says("Choose one of the four letters")
    assert not visitor.scene.game.has_begun
    seen = []
    for right in (False, True):
        visitor.type(tile(state, right).upper())
        seen.append(visitor.reads())
        assert visitor.caption().startswith("Player 2, which")
        if not right:
            visitor.key("Z", CONTROL)
    assert seen[0] == seen[1]
    visitor.window.keys.focus_on(f"tile.{game_actions.tiles(state).index(tile(state, False))}")
    visitor.key("Return")
    assert visitor.caption().startswith("Player 1 got it!")
    for _ in range(ROUNDS - 1):
        visitor.key("Return")
        visitor.type(tile(state, True) + tile(state, False))
    visitor.key("Z", CONTROL)  # The game still counts only once.
    visitor.type(tile(state, False))
    visitor.key("Return")
    assert visitor.caption().startswith("Player 1 wins, 5 to 3!")
    assert visitor.scene.game.today == DayTally(people=1, machine=1)


def test_a_screen_reader_is_told_the_choices_and_the_score_and_can_press_a_tile(visitor):
    route.go_to(visitor.state, GAME[0])
    visitor.wait()
    news = News(visitor.window.picture, with_the_machine=True)
    said = news.take().text
    assert "Letters to choose from: “c”, “d”, “s”, “w”" in said
    assert "a rabbit munches a" in said
    assert visitor.says("a rabbit munches a")
    things = {thing.name: thing for thing in Survey(visitor.window.picture, 1).things()}
    things["“c”"].press()
    said = news.take().text
    assert "Score: You 1, Machine 0. Answer: “c” carrot. Guesses: You “c”, Machine “s”" in said


def test_a_clicker_chooses_a_tile_and_a_game_of_passes_is_not_counted(visit, machine):
    state = MachineState(machine, venue=Venue(VenueKind.LECTURE))
    route.go_to(state, GAME[0])
    hall = visit(LectureWindow(state))
    for _ in range(game_actions.tiles(state).index(tile(state, True)) + 1):
        hall.key("PageUp")
    hall.key("PageDown")
    assert state.scene.game.scores == [1, 0]
    hall.key("PageDown")
    for _ in range(TILES + 1):
        hall.key("PageUp")
    assert state.beat == GAME[0]
    hub.play_again(state)
    for _ in range(2 * ROUNDS):
        hall.key("PageDown", wait=False)
    assert (state.beat, state.scene.game.today) == (GAME[-1], DayTally())


def test_a_lesson_keeps_only_the_round_and_carries_one_game_through_its_stops(machine, tmp_path):
    state, path = MachineState(machine), tmp_path / "lesson.toml"
    play(state)
    for beat in GAME[:2]:
        route.go_to(state, beat)
        stops = keep_stop(path, state)
    assert tomllib.loads(path.read_text())["stop"] == [{"door": 4, "beat": n} for n in (1, 2)]
    state = MachineState(machine, venue=Venue(lesson=stops))
    lesson_stops.go_to_stop(state, 0)
    for _ in stops:
        game_actions.pick(state, tile(state, True))
        route.step(state, 1)
    assert state.scene.game.scores == [2, 1]


def test_nothing_can_tamper_with_the_machine_and_the_language_changes_no_score(machine):
    state = MachineState(machine)
    route.go_to(state, GAME[0])
    english = state.scene
    actions.toggle_pulled(state, Head(1, 2))
    actions.uncover(state)
    assert (state.scene.inputs, state.scene.tour) == (english.inputs, english.tour)
    room_actions.set_language(state, "zh")
    pinyin = state.scene.inputs.text
    game_actions.pick(state, tile(state, True))
    room_actions.set_language(state, "en")
    assert english.inputs.text != pinyin == state.scene.inputs.text
    assert state.scene.game.scores == [1, 0]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_games_answers_keep_the_rules_of_the_stage(qapp, machine, language):
    picture = picture_in(machine, language, VenueKind.KIOSK)
    state, found = picture.state, []
    route.go_to(state, GAME[0])
    game_actions.toggle_friend(state)
    for number in range(ROUNDS):
        for right in (number % 2 == 0, number < 2):
            game_actions.pick(state, tile(state, right))
        found += breaches(picture)
        route.step(state, 1)
    assert found + breaches(picture) == []


def started(day, path):
    keeper = Scorekeeper(lambda: day[0])
    file = TallyFile(keeper, path)
    file.wait()
    return keeper, file


def test_the_tally_is_counts_alone_outlasts_a_restart_and_starts_afresh_each_day(machine, tmp_path):
    state, day, path = MachineState(machine), [TODAY], tmp_path / "state" / "tally.json"
    for right in (True, True, False):
        state.scorekeeper, file = started(day, path)
        play(state, right)
        file.wait()
    stored = {"format": 1, "day": "2030-05-17", "people": 2, "draws": 0, "machine": 1}
    assert json.loads(path.read_text()) == stored
    day[0] += timedelta(days=1)
    assert started(day, path)[0].today()[1] == DayTally()
    play(state)
    assert state.scene.game.today == DayTally(people=1)


@pytest.mark.parametrize("damage", [b"", b"\xff{", b'{"day": "2030-05-17", "people": -1}'])
def test_a_damaged_tally_starts_from_nothing(damage, tmp_path):
    (path := tmp_path / "tally.json").write_bytes(damage)
    assert started([TODAY], path)[0].today() == (TODAY, DayTally())


def test_games_go_on_while_the_disk_hangs_and_are_saved_once_it_answers(
    machine, monkeypatch, tmp_path
):
    state, path, answers = MachineState(machine), tmp_path / "tally.json", Event()
    write = tally_file.write_atomically
    monkeypatch.setattr(tally_file, "write_atomically", lambda *a: answers.wait(30) and write(*a))
    state.scorekeeper, file = started([TODAY], path)
    play(state)
    play(state)
    assert (state.scene.game.today, path.exists()) == (DayTally(people=2), False)
    answers.set()
    file.wait()
    assert json.loads(path.read_text())["people"] == 2
