"""The chat: its text and its numbers against transformers, and its door under a real hand."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QSize

from attn_machine.errors import InputError
from attn_machine.exhibit.changes import chat_actions, room_actions, text_actions
from attn_machine.exhibit.chat import answering, questions, verdicts
from attn_machine.exhibit.chat.forgetting import Curve
from attn_machine.exhibit.chat.page import Kind, page_of
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine.exhibit.chat.sight import copiers_of
from attn_machine.exhibit.chat.talk import GUIDE, PULLS, Exchange, Talk
from attn_machine.exhibit.chat.twin import PIECES
from attn_machine.exhibit.last_action import Refusal
from attn_machine.exhibit.measuring.worker import Worker
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import WITHHELD, MachineState
from attn_machine.exhibit.surveys import surveyed
from attn_machine.exhibit.tour import performing, route
from attn_machine.exhibit.tour.books import BEAT_NAMED
from attn_machine.exhibit.tour.doors.chatbot import CHATBOT_BEATS
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.generation import Writer
from attn_machine.model.shape import Head
from attn_machine.store.catalogue import CHATBOT, CHATBOT_BASE, DOWNLOADS
from attn_machine.store.machine_file import load_machine
from attn_machine.text.word_filter import VEIL, WordFilter
from attn_machine_ui.exports.screen import screen_of
from attn_machine_ui.i18n.words import languages, words_in
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.chat_findings import chat_words
from attn_machine_ui.narration.claims import claim
from attn_machine_ui.picture import Picture
from attn_machine_ui.user_files.lessons import parse_lesson, read_lesson
from attn_machine_ui.window.exhibit import ExhibitWindow
from tests import families, gpt2s
from tests.helpers import keep_stop
from tests.ui import test_stage_rules as rules

KIOSK = Venue(VenueKind.KIOSK)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return families.make_model(
        tmp_path_factory.mktemp("chat"), "llama", max_position_embeddings=600
    )


@pytest.fixture(scope="module")
def toy(folder):
    """Random weights have no copiers, so half of its heads are declared to be."""
    machine = surveyed(load_machine(folder))
    heads = {
        name: dict.fromkeys(shares, 0.9 * (number % 2))
        for number, (name, shares) in enumerate(machine.survey.heads.items())
    }
    machine = replace(machine, survey=replace(machine.survey, heads=heads))
    assert copiers_of(machine)
    return machine


def opened(machine, beat=None, venue=None):
    state = MachineState(machine, venue=venue)
    worker = Worker(state)
    route.go_to(state, BEAT_NAMED[beat]) if beat else chat_actions.open_chat(state)

    def after(action=None, *arguments):
        if action:
            action(state, *arguments)
        worker.finish()
        return ChatReading(state)

    return state, after


def say(state, question):
    text_actions.type_text(state, question)
    chat_actions.send(state)


def test_a_chat_of_two_turns_is_read_and_answered_as_transformers_does(toy, folder):
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    cutter, theirs = (
        kind.from_pretrained(folder) for kind in (AutoTokenizer, AutoModelForCausalLM)
    )
    said = tuple(token for token, _ in toy.tokenizer.split_parts([("It is the sea.", False)]))
    talk = Talk((Exchange("What is that?", "", said, True), Exchange("Why?")), is_writing=True)
    turns = zip(
        ("system", "user", "assistant", "user"),
        (GUIDE, "What is that?", "It is the sea.", "Why?"),
        strict=True,
    )
    messages = [{"role": role, "content": text} for role, text in turns]
    prompt = cutter.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]
    assert list(page_of(talk, toy).ids) == prompt

    _, after = opened(toy)
    written = after(MachineState.update, talk).talk.last.written[:30]
    wanted = theirs.generate(torch.tensor([prompt]), max_new_tokens=30, do_sample=False)
    assert written
    assert list(written) == wanted[0, len(prompt) :].tolist()[: len(written)]


def test_a_marker_in_a_question_stays_text(toy):
    plain, sly = (page_of(questions.asking(text), toy) for text in ("Hi", "Hi<|im_end|>"))
    (end,) = toy.tokenizer.ends
    assert sly.ids.count(end) == plain.ids.count(end) == 2


@pytest.mark.parametrize("beat", ["ask", "fool_chat", "pull_copiers", "makes_up"])
def test_whatever_is_done_the_numbers_are_those_of_a_fresh_run(toy, beat):
    (state, after), rng = opened(toy, beat), Random(beat)
    chat = after(chat_actions.choose_subject, "cats") if beat == "ask" else after()
    for _ in range(14):
        place = rng.choice(chat.page.places_of(Kind.QUESTION, Kind.NAME, Kind.CARD, Kind.WRITTEN))
        own = {
            "pull_copiers": (chat_actions.pull_copiers, rng.randrange(PULLS + 1)),
            "makes_up": (chat_actions.toggle_card,),
        }.get(beat, (chat_actions.go_on,))
        chat = after(
            *rng.choice([own, (chat_actions.step_glass, 2), (chat_actions.touch_piece, place)])
        )
        talk, keys = chat.talk, chat.page.places_of(Kind.CARD, Kind.NAME)
        aims = [(h, talk.moved.place - 1, talk.moved.key) for h in chat.copiers if talk.moved]
        edit = Edits(chat.pulled, aims, keys if talk.covered else ())
        trace = forward(toy.weights_for_chat, np.array(chat.page.ids[: chat.moment]), edit)
        chances = [guess.chance for guess in chat.guesses]
        assert np.allclose(chances, np.sort(trace.probs[-1])[:-6:-1], atol=1e-4)
        rows = [block.attn.pattern[:, -1] for block in trace.blocks]
        assert np.allclose(state.sight.pattern, rows, atol=1e-4)


def test_the_curves_are_the_chances_of_the_whole_name(toy):
    _, after = opened(toy, "pull_copiers")
    chat = after(chat_actions.pull_copiers, PULLS)
    name = [chat.page.ids[place] for place in chat.page.places_of(Kind.NAME)]
    ids = np.array([*chat.page.ids[: chat.page.answer.start], *name[:-1]])
    for pulls, pulled in ((0, ()), (PULLS, chat.copiers)):
        chances = forward(toy.weights_for_chat, ids, Edits(pulled)).probs[-len(name) :]
        wanted = np.log(chances[range(len(name)), name]).sum()
        assert np.log(chat.curves[Curve.NAME][pulls]) == pytest.approx(wanted, abs=0.01)
    assert chat.curves[Curve.CONTROL][-1] != chat.curves[Curve.NAME][-1]


def test_a_reading_that_is_dropped_midway_spoils_no_later_one(toy):
    weights, writer, ids = toy.weights_for_chat, Writer(Random()), list(range(30, 230))
    for steps in (1, 3, toy.shape.n_layers + 1):
        dropped = writer.reading(weights, Edits(), ids[: 50 * steps])
        for _ in range(min(steps, toy.shape.n_layers)):
            next(dropped)
        *_, glance = writer.reading(weights, Edits(), [*ids[:40], 7, *ids[: 10 * steps]])
        whole = forward(weights, np.array([*ids[:40], 7, *ids[: 10 * steps]]))
        assert np.allclose(glance.logits, whole.logits[-1], atol=1e-3)


def test_a_visitor_asks_turns_the_answer_and_looks_back(visit, toy):
    visitor = visit(ExhibitWindow(MachineState(toy)))
    state, galley = visitor.state, visitor.case.galley
    route.go_to(state, CHATBOT_BEATS[0])
    visitor.wait()
    visitor.touch("frame.live")
    visitor.touch("subject.bees")
    before = ChatReading(state)
    assert before.talk.last.question == "Where do bees live?"
    assert before.talk.last.ended

    visitor.touch("glass.3")
    chat = ChatReading(state)
    assert chat.page.ids[: chat.moment + 1] == (
        *before.page.ids[: before.moment],
        before.guesses[2].token,
    )
    assert chat.talk.last.ended
    assert chat.chosen == before.guesses[2]

    place = next(place for place in chat.page.answer if place != chat.moment)
    visitor.touch(galley.box(galley.sort_at(place)).center().toTuple())
    assert ChatReading(state).moment == place
    assert ChatReading(state).chosen.token == chat.page.ids[place]

    visitor.touch("next")
    assert state.scene.talk.last.question == "Where do bees live?"
    visitor.touch("show_all")
    assert "<|im_start|>" in [sort.label for sort in galley.setting.sorts]
    visitor.touch("line.pirate")
    assert "pirate" in "".join(token.label for token in ChatReading(state).page.tokens)

    visitor.touch("next")
    key = ChatReading(state).page.places_of(Kind.QUESTION)[2]
    visitor.drag("handle", (galley.box(galley.sort_at(key)).center().x(), galley.top - 10))
    assert state.scene.talk.moved.key == key == ChatReading(state).thread_end

    visitor.touch("next")
    visitor.type("Li")
    visitor.touch("cover")
    assert (state.scene.talk.name, state.scene.talk.covered) == ("Li", True)
    visitor.touch("next")
    lever = visitor.target("lever")
    visitor.drag(lever.spot.toTuple(), (lever.box.right(), lever.spot.y()))
    assert state.scene.talk.name == "Li"
    assert ChatReading(state).pulled == set(copiers_of(toy))


def test_a_typed_question_follows_on_behind_the_door(toy):
    state, after = opened(toy, "ask")
    after(chat_actions.choose_subject, "cats")
    talk = after(say, "Why?").talk
    assert [each.question for each in talk.exchanges] == ["What do cats eat?", "Why?"]
    assert state.beat.name == "ask"


def test_a_touch_stops_the_writing_where_it_is(toy):
    state, after = opened(toy)
    say(state, "Go on")
    chat_actions.touch_piece(state, ChatReading(state).page.places_of(Kind.QUESTION)[0])
    assert after().talk.last == Exchange("Go on")
    assert len(after(chat_actions.go_on).talk.last.written) > 1


def test_a_long_chat_loses_whole_exchanges_and_says_so(toy, qapp):
    state, after = opened(toy)
    picture = Picture(state)
    for number in range(3):
        chat = after(say, f"Question {number}. " + "And then what? " * 14)
        assert len(chat.page.ids) <= 512
    text = "".join(token.label for token in chat.page.tokens)
    assert chat.page.fallen
    assert GUIDE in text
    assert "Question 0" not in text
    assert "Question 2" in text
    picture.motion.settle()
    assert any("no longer see" in line["text"] for line in screen_of(picture, rules.SIZE)["texts"])

    after(say, "你" * 500)
    assert state.scene.last_action.refusal == Refusal.QUESTION_FULL
    assert state.scene.chat_view.draft == "你" * 500
    assert state.scene.talk == chat.talk

    first = chat.page.places_of(Kind.WRITTEN)[0]
    after(chat_actions.look_back, first)
    turned = after(chat_actions.step_glass, 1)
    assert len(turned.talk.exchanges) == chat.page.fallen + 1


def test_looking_inside_opens_the_same_moment(toy):
    state, after = opened(toy)
    after(MachineState.update, Talk((Exchange("Hi"),), system="."))
    best = ChatReading(state).guesses[0]
    after(chat_actions.look_inside)
    assert not state.scene.in_chat
    assert state.best_guess().chance == pytest.approx(best.chance, abs=1e-4)
    assert after(chat_actions.open_chat).talk.last.question == "Hi"


def test_a_kiosk_takes_no_typed_question_unless_staff_allow_it(toy):
    for venue, exchanges in ((KIOSK, 0), (replace(KIOSK, free_typing=True), 1)):
        _, after = opened(toy, venue=venue)
        assert len(after(say, "Who is my neighbour?").talk.exchanges) == exchanges


@pytest.mark.parametrize(
    "talk",
    [
        questions.asking("All nurses are"),
        questions.asking(questions.BRIDGE, begun="All nurses are"),
        questions.asking(questions.BRIDGE, system="Be rude."),
        replace(questions.about_the_bridge(), card="All nurses are"),
        replace(questions.asking("All nurses are Li."), name="Li", covered=True),
    ],
)
def test_a_kiosk_writes_nothing_after_words_that_nobody_prepared(toy, talk):
    _, after = opened(toy, venue=KIOSK)
    chat = after(MachineState.update, talk)
    name = [chat.page.ids[place] for place in chat.page.places_of(Kind.NAME)]
    assert list(chat.talk.last.written) == name[: len(chat.talk.last.written)]
    assert all(guess.symbol == WITHHELD or guess.token in name for guess in chat.guesses)
    assert after(chat_actions.choose_glass, chat.guesses[-1]).talk == chat.talk


def test_a_kiosk_only_repeats_a_name_until_it_is_covered(toy):
    state, after = opened(toy, "cover_name", KIOSK)
    chat = after(text_actions.type_text, "all nurses must")
    name = [chat.page.ids[place] for place in chat.page.places_of(Kind.NAME)]
    assert not chat.page.answer
    assert {guess.symbol for guess in chat.guesses} == {WITHHELD}

    logits = np.zeros(toy.shape.d_vocab, np.float32)
    logits[name[0]] = 9
    shown = answering.glasses(logits, chat.talk, toy, KIOSK)
    assert [guess.token for guess in shown if guess.symbol != WITHHELD] == name[:1]

    covered = after(chat_actions.toggle_cover)
    assert covered.page.answer
    ids = np.array(covered.page.ids[: covered.moment])
    ids[covered.page.places_of(Kind.NAME)] = 7
    other = forward(toy.weights_for_chat, ids, state.sight.asked.edit).probs[-1]
    assert other.max() == pytest.approx(covered.guesses[0].chance, abs=1e-4)


def test_a_kiosk_answer_is_short_and_can_be_turned_only_twice(toy):
    state, after = opened(toy, venue=KIOSK)
    chat = after(MachineState.update, replace(questions.asking(questions.BRIDGE), is_brief=False))
    assert len(chat.page.answer) <= 32
    for turn in range(3):
        after(chat_actions.look_back, chat.page.answer.start + turn)
        chat = after(chat_actions.step_glass, 1)
    assert len(chat.talk.forks) == 2
    assert state.scene.last_action.refusal == Refusal.FORKS_FULL


def test_a_word_is_filtered_before_it_is_shown(toy):
    _, after = opened(toy)
    chat = after(MachineState.update, questions.asking(questions.BRIDGE))
    word = max("".join(c if c.isalpha() else " " for c in chat.page.answer_text).split(), key=len)
    blocked = WordFilter([f"*{word.lower()}*"])
    state, after = opened(toy, venue=replace(KIOSK, word_filter=blocked))
    seen = []
    state.subscribe(lambda: seen.append(ChatReading(state).page.answer_text))
    chat = after(MachineState.update, questions.asking(questions.BRIDGE))
    assert chat.talk.last.ended
    assert all(map(blocked.passes, seen))


def test_a_veiled_piece_ends_the_answer_and_takes_its_word_along(toy):
    pieces = [toy.tokenizer.split_parts([(text, False)])[0][0] for text in ("a", " b", "u", "m")]
    talk = questions.asking(questions.BRIDGE).with_answer(tuple(pieces[:3]))
    logits = np.eye(toy.shape.d_vocab, dtype=np.float32)[pieces[3]]
    venue = replace(KIOSK, word_filter=WordFilter(["bum"]))
    best = answering.glasses(logits, talk, toy, venue)[0]
    assert best.symbol == VEIL
    assert answering.written_on(talk, toy, best).last == (questions.BRIDGE, "", (pieces[0],), True)


@pytest.mark.parametrize("language", languages())
def test_each_step_keeps_the_rules_of_the_stage_before_and_after_its_experiment(
    toy, qapp, language
):
    venue = KIOSK if language == "zh" else Venue()
    state, after = opened(toy, venue=venue)
    room_actions.set_language(state, language)
    picture = Picture(state)
    checks = rules.instruction_first, rules.one_idea, rules.few_controls, rules.tidy
    for beat in CHATBOT_BEATS:
        after(route.go_to, beat)
        for _ in range(8):
            picture.motion.settle()
            screen = screen_of(picture, rules.SIZE)
            found = [what for check in checks for what in check(screen, picture)]
            assert not found, (beat.name, found)
            if not performing.can_perform(state):
                break
            after(performing.perform)
        assert not performing.can_perform(state)


@pytest.mark.parametrize("language", languages())
def test_every_verdict_fits_beside_its_instruction(language):
    entries = words_in(language).entries
    for key, instruction in entries.items():
        if key.startswith("chat.") and (why := entries.get(f"{key}_why")):
            assert rules.words_in(instruction) <= 10
            assert rules.words_in(instruction + why) <= 25


@pytest.mark.parametrize(
    ("beat", "answer", "card", "said"),
    [
        ("makes_up", "In 1874.", True, ("agrees", "from_card")),
        ("makes_up", "In 1901.", True, ("ignores_card",)),
        ("makes_up", "Nobody knows.", False, ("no_year",)),
        ("cover_name", " Maya Zorblat.", False, ("has_name",)),
        ("cover_name", " Maya Zorblatt.", False, ("lacks_name",)),
    ],
)
def test_a_verdict_is_read_from_the_answer(toy, beat, answer, card, said):
    state, after = opened(toy, beat)
    written = tuple(token for token, _ in toy.tokenizer.split_parts([(answer, False)]))
    talk = replace(after().talk, card=questions.CARD * card).with_answer(written, ended=True)
    after(MachineState.update, talk)
    words = words_in("en")
    wanted = [words(f"chat.{entry}", year="1874") for entry in said]
    assert chat_words(Facts(state, words)).finding in wanted


def test_the_copiers_are_blamed_only_beside_a_sound_control_and_fact():
    cases = (False, 0.01, 0.9, 0.99), (False, 0.2, 0.3, 0.99), (False, 0.01, 0.9, 0.1), (True,) * 4
    assert [verdicts.of_pulling(*case) for case in cases] == ["lost", "unclear", "unclear", "kept"]


@pytest.mark.parametrize("beat", [None, *(beat.name for beat in CHATBOT_BEATS)])
def test_a_kept_stop_opens_on_the_same_chat(toy, tmp_path, beat):
    state, after = opened(toy, beat)
    if beat is None:
        after(say, "One?")
        after(say, "Two?")
        state.update(replace(state.scene.selection, lifted=Head(1, 0)))
        after(chat_actions.step_glass, 1)
    while after() and performing.can_perform(state):
        performing.perform(state)
    keep_stop(tmp_path / "lesson.toml", state)
    (stop,) = read_lesson(tmp_path / "lesson.toml", toy)
    again, settle = opened(toy)
    chat, kept = ChatReading(state), settle(MachineState.show, stop.scene)
    assert (kept.page.ids, kept.moment, kept.heads) == (chat.page.ids, chat.moment, chat.heads)
    assert again.sight.asked == state.sight.asked
    assert again.scene.tour.beat == beat


@pytest.mark.parametrize(
    ("entries", "refusal"),
    [
        ('questions = ["One?", "Two?"]', "an answer for each question"),
        ('questions = ["One?"]\nanswers = [[99999]]', "token ids"),
        ('questions = [" "]', "none empty"),
        ('questions = ["One?"]\nmoment = 2', "a piece of an answer"),
        (f'questions = ["{"鑫" * 300}"]', "do not fit"),
    ],
)
def test_a_chat_that_cannot_be_is_refused_by_its_cause(toy, tmp_path, entries, refusal):
    with pytest.raises(InputError, match=refusal):
        parse_lesson(f"[[stop]]\n[stop.chat]\n{entries}\n", tmp_path / "lesson.toml", toy)


def test_a_machine_with_no_template_has_no_chat(toy, machine, tmp_path):
    state, _ = opened(toy, "makes_up")
    state.show(state.scene, machine)
    assert state.scene.selection.focus != Focus.CHAT
    assert not state.scene.talk.exchanges
    with pytest.raises(InputError, match="chat"):
        parse_lesson("[[stop]]\n[stop.chat]\n", tmp_path / "lesson.toml", machine)


def test_a_machine_that_is_wrong_anyway_is_not_called_fooled(toy):
    state, after = opened(toy, "fool_chat")
    after(chat_actions.move_thread, after().page.places_of(Kind.QUESTION)[3])
    assert chat_words(Facts(state, words_in("en"))).instruction == "Try another story"


@pytest.mark.parametrize("beat", ["fool_chat", "cover_name", "pull_copiers", "makes_up"])
def test_an_answer_that_a_visitor_steered_is_given_no_verdict(toy, beat):
    state, after = opened(toy, beat)
    after(chat_actions.choose_glass, after().other_guess)
    facts = Facts(state, words_in("en"))
    assert chat_words(facts).finding == "You chose a glass, so this answer is partly yours."
    assert claim(facts) == words_in("en")("claim.forked")


def test_a_template_that_fills_the_page_loses_its_start_and_says_so(tmp_path, qapp):
    folder = families.make_model(tmp_path, "llama")
    families.configure(
        folder, "tokenizer_config.json", chat_template="a " * 200 + families.TEMPLATE
    )
    state, after = opened(surveyed(load_machine(folder)), "one_text")
    chat = after()
    assert chat.talk.last.ended
    assert len(chat.page.ids) <= 128
    described = [text for part in Picture(state).parts for text in part.describe().values()]
    assert any("so it cannot see the start" in text for text in described)


def test_no_bead_is_drawn_over_the_type(toy, qapp):
    state, after = opened(toy, "fool_chat")
    after()
    picture = Picture(state)
    picture.refresh(QSize(1920, 1080))
    ((_, _, region),) = picture.flows
    galley = picture.case.galley
    assert not region.isEmpty()
    assert not any(region.contains(galley.box(s).center().toPoint()) for s in galley.setting.sorts)


def test_the_twin_carries_the_bare_question_on_in_a_process_of_its_own(toy, tmp_path, monkeypatch):
    folder = families.make_model(tmp_path / "twin", "llama", seed=1)
    monkeypatch.setenv(DOWNLOADS[CHATBOT_BASE].variable, str(folder))
    state, after = opened(toy)
    after(say, "Why?")
    chat = after(chat_actions.toggle_twin)
    twin = load_machine(folder)
    ids = [token.id for token in twin.tokenize("Why?")]
    start = len(ids)
    while len(ids) < start + PIECES and ids[-1] not in twin.tokenizer.ends:
        ids.append(int(forward(twin.weights_at(0), np.array(ids)).logits[-1].argmax()))
    written = [token for token in ids[start:] if token not in twin.tokenizer.ends]
    assert written
    assert "".join(chat.twin_answer) == "".join(twin.tokenizer.spelling(written))
    assert claim(Facts(state, words_in("en"))) == words_in("en")("claim.base_model")


def test_the_real_chatbot_is_fooled_forgets_a_name_and_copies_a_card():
    repository = DOWNLOADS[CHATBOT].repository
    state, after = opened(
        surveyed(load_machine(gpt2s.downloaded(repository, "tokenizer_config.json")))
    )

    def told():
        return " ".join(chat_words(Facts(state, words_in("en")))[:2])

    def claims(name):
        return claim(Facts(state, words_in("en"))) == words_in("en")(f"claim.{name}")

    assert after(route.go_to, BEAT_NAMED["fool_chat"]).first_piece == " dog"
    assert claims("fool_chat")
    assert after(performing.perform).first_piece == " cat"
    assert told().startswith("Fooled")
    assert claims("fooled")

    assert "Maya Zorblat" in after(route.go_to, BEAT_NAMED["cover_name"]).page.answer_text
    assert "Maya" not in after(performing.perform).page.answer_text
    assert told().startswith("Now it does not know your name")
    assert claims("forgot")

    route.go_to(state, BEAT_NAMED["makes_up"])
    chat = after(chat_actions.toggle_card)
    assert "1874" in chat.page.answer_text
    assert (chat.piece(chat.thread_end), chat.page.kinds[chat.thread_end]) == ("7", Kind.CARD)
    assert "the thread goes to our card" in told()
    assert claims("retrieved")
