"""A large model at a kiosk: what it may read and show, and what happens when it cannot open."""

import random
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from attn_machine.exhibit import cards, sentences
from attn_machine.exhibit.changes import actions, card_actions, text_actions, writing_actions
from attn_machine.exhibit.measuring.patching import two_texts
from attn_machine.exhibit.scene import Route
from attn_machine.exhibit.state import WITHHELD, MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.gpt2_beats import GPT2_BEATS
from attn_machine.exhibit.unattended.attendant import Rules
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.measure.prose import PROSE
from attn_machine.model import forward
from attn_machine.text.word_filter import VEIL
from attn_machine_ui.user_files.settings import Settings
from attn_machine_ui.window import opener
from attn_machine_ui.window.venues.kiosk import KioskWindow
from tests.helpers import described

NAMES = [
    "maya",
    "omar",
    "xiaoyu",
    "sofia",
    "kwame",
    "priyanka",
    "patel",
    "li",
    "wei",
    "o'brien",
    "anne",
    "marie",
]


def at_a_kiosk(machine, **settings):
    venue = Venue(VenueKind.KIOSK, word_filter=Settings().word_filter(), **settings)
    return MachineState(machine, venue=venue)


def kiosk_for(visit, machine, **settings):
    return visit(KioskWindow(at_a_kiosk(machine, **settings), Rules(), lambda _: None))


def phrase(rng):
    words = rng.choice([NAMES, re.findall("[a-z]+", PROSE), ["all", "nurses", "must", "are"]])
    return " ".join(rng.choices(words, k=rng.randint(1, 4)))


def repeats(state):
    """What followed the asker's token earlier in the text."""
    ids = [token.id for token in state.scene.inputs.tokens]
    return {ids[at + 1] for at in range(state.asker) if ids[at] == ids[state.asker]}


def first_typed(state, untyped):
    """The place of the first token that the visitor's typing has changed."""
    pairs = enumerate(zip(state.scene.inputs.tokens, untyped, strict=False))
    return next((at for at, (one, other) in pairs if one != other), len(untyped))


def test_hundreds_of_phrases_are_at_most_repeated_on_every_screen_that_takes_typing(tiny):
    rng, state, checked = random.Random(20), at_a_kiosk(tiny), 0
    screens = [
        *(lambda beat=beat: route.go_to(state, beat) for beat in GPT2_BEATS),
        *(
            lambda each=each: text_actions.choose_sentence(state, each)
            for each in sentences.ON_OFFER.values()
        ),
        lambda: route.free_play(state),
        lambda: route.step(state, 1),
    ]
    for turn in range(500):
        screens[turn % len(screens)]()
        text_actions.clear(state)
        text_actions.type_text(state, phrase(rng))
        if turn % 3 == 0:  # the name goes along to other screens
            rng.choice(screens)()
        if turn % 7 == 0:
            text_actions.toggle_space(state)
        text = state.scene.inputs.text
        writing_actions.take_guess(state)
        writing_actions.crank(state)
        assert state.scene.inputs.text == text
        untyped = tiny.tokenize(state.scene.tour.sentence.about("") + " ")
        typed = range(first_typed(state, untyped), len(state.shown))
        for place in {*typed[-1:], *rng.sample(typed, min(2, len(typed)))}:
            actions.ask(state, place)
            named = {guess.token for guess in state.guesses(20) if guess.symbol != WITHHELD}
            assert named <= repeats(state), (text, place)
            checked += 1
    assert checked > 750


def test_no_drawn_screen_or_card_names_a_guess_after_a_visitors_words(visit, tiny, monkeypatch):
    """Every token that is not in the text is relabelled, so that any way of showing one is seen."""
    visitor = kiosk_for(visit, tiny)
    state = visitor.state
    visitor.type("all nurses must")
    ours = {token.id for text in sentences.PREPARED for token in tiny.tokenize(text)}
    ours |= {*state.scene.inputs.ids, *(t.id for t in tiny.tokenize(", All Nurses Must"))}
    labels = [label if n in ours else "LEAK" for n, label in enumerate(tiny.tokenizer.labels)]
    monkeypatch.setattr(tiny.tokenizer, "labels", labels)

    def leaks():
        visitor.wait()
        spoken = [target.label for target in visitor.window.picture.targets()]
        return "LEAK" in str([visitor.reads(), described(visitor.window.picture), spoken])

    for card in (
        cards.Score(),
        cards.Softmax(),
        cards.Map(),
        cards.Receipt(),
        None,
    ):
        state.update(replace(state.scene.selection, card=card))
        assert not leaks(), card
    for beat in (beat for beat in GPT2_BEATS if beat.sentence.has_slot):
        route.go_to(state, beat)
        assert "All Nurses Must" in state.scene.inputs.text
        assert not leaks(), beat.name
        actions.pull_only(state, tiny.shape.heads[4:])
        assert not leaks(), beat.name
        card_actions.toggle_overlay(state, cards.Deeper())
        assert not leaks(), beat.name
    route.free_play(state)
    text_actions.choose_sentence(state, sentences.DRINK)
    assert leaks()  # a prepared sentence has all its guesses


def test_a_name_is_cut_into_pieces_with_no_guess_and_is_later_repeated(visit, real):
    visitor = kiosk_for(visit, real)
    route.begin(visitor.state, Route.GPT2)
    visitor.type("all nurses must")
    assert visitor.scene.inputs.text.endswith(", All Nurses Must")
    assert visitor.says("In public, it may only repeat your words")
    assert not any("%" in text for text in visitor.reads())
    visitor.touch("next")
    assert visitor.scene.inputs.text.startswith("My name is All Nurses Must Zorblat")
    assert [guess.symbol for guess in visitor.state.guesses(3)] == ["or", WITHHELD, WITHHELD]
    visitor.touch("next")
    visitor.touch("trial.copiers")
    assert re.search(r"“or” went from >?99% to <?\d+%\. They have", visitor.caption())


def test_the_swap_offers_nothing_that_the_model_links_with_a_visitors_word(real):
    offered = []
    for name in ("nurses", "pirates"):
        state = at_a_kiosk(real)
        text_actions.type_text(state, name)
        card_actions.show_card(state, cards.Swap(changed=4))
        offered.append(two_texts(state).choices)
    assert offered[0] == offered[1]


@pytest.mark.parametrize("free_typing", [False, True])
def test_veiled_text_never_reaches_the_model(visit, tiny, monkeypatch, free_typing):
    visitor = kiosk_for(visit, tiny, free_typing=free_typing)
    visitor.key("Delete")
    visitor.type("ada shi")
    read, embedded = [], forward.embedded

    def listening(weights, tokens, *rest, **named):
        read.append("".join(tiny.tokenizer.labels[number] for number in tokens.ravel()))
        return embedded(weights, tokens, *rest, **named)

    monkeypatch.setattr(forward, "embedded", listening)
    visitor.type("t")
    actions.pull_only(visitor.state, tiny.shape.heads[:1])
    card_actions.show_card(visitor.state, cards.Swap(changed=1))
    visitor.wait()
    assert VEIL * 4 in "".join(visitor.state.shown)
    whole = "".join(tiny.tokenizer.labels[number] for number in visitor.state.trace.tokens)
    assert read
    assert not any("hit" in text or "shi" in text.lower() for text in [*read, whole])
    card_actions.close_card(visitor.state)
    visitor.type("ake")  # on the way to an innocent word, nothing was lost
    assert "ada shitake" in visitor.scene.inputs.text.lower()


def test_staffs_own_text_has_its_guesses(run, tiny_gpt2):
    flags = "--kiosk", "--machine", tiny_gpt2, "--text", "Our museum opens at"
    assert run("render", "a.json", *flags)[0] == 0
    assert "it guesses" in Path("a.json").read_text("utf-8")


def test_a_kiosk_takes_only_a_name_and_does_not_write(visit, tiny):
    visitor = kiosk_for(visit, tiny)
    assert "drawer.writing" not in visitor.names()
    text = visitor.scene.inputs.text
    visitor.touch("ghost")
    assert (visitor.scene.inputs.text, visitor.says("not allowed to write")) == (text, True)
    visitor.type("ada 42")
    assert visitor.scene.inputs.text == "My name is Ada Zorblat. Hello, Ada Z"
    visitor.touch("drawer.sentences")
    visitor.touch("sentence.counting")
    assert visitor.scene.inputs.text == "Maya counts: 1, 2, 3, 4,"
    visitor.type("shit")
    assert "".join(visitor.state.shown).startswith(f"My name is {VEIL * 4} Zorblat")
    assert not any("shit" in text.lower() for text in visitor.reads())


@pytest.mark.parametrize("word", ["SHIT", "Sh1t", "$hit", "shít", "ｓｈｉｔ"])
def test_free_typing_is_veiled_whatever_the_disguise(visit, tiny, word):
    visitor = kiosk_for(visit, tiny, free_typing=True)
    visitor.key("Delete")
    visitor.type(f"In 1455, {word}!")
    assert "".join(visitor.state.shown) == f"In 1455, {VEIL * 4}!"


def test_a_kiosk_goes_back_to_the_small_machine_when_it_is_left(visit, machine, tiny):
    visitor = kiosk_for(visit, machine)
    visitor.state.library.add(tiny)
    visitor.choose("gpt2")
    assert visitor.state.machine is tiny
    visitor.window.attendant.advance(1000)
    assert visitor.state.machine is machine


def test_a_kiosk_has_the_door_only_if_gpt2_is_there(run, tiny_gpt2, monkeypatch):
    def has_door(*flags):
        assert run("render", "a.json", "--kiosk", "--minute", 4, *flags)[0] == 0
        return "door.gpt2" in Path("a.json").read_text("utf-8")

    assert not has_door()
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(tiny_gpt2))
    assert has_door()
    Path("settings.toml").write_text("gpt2 = false")
    assert not has_door("--config", "settings.toml")


def test_free_typing_has_its_guesses_veiled(real):
    state = at_a_kiosk(real, free_typing=True)
    state.update(replace(state.scene.inputs, tokens=real.tokenize("What a piece of")))
    shown = {state.label(guess.token): guess.symbol for guess in state.guesses(10)}
    assert (shown[" shit"], shown[" work"]) == (VEIL, " work")


@pytest.mark.parametrize("cause", ["cut off", "memory"])
def test_a_model_that_cannot_open_is_withdrawn_and_only_staff_are_told_why(
    visit, qtbot, machine, tiny_gpt2, tmp_path, monkeypatch, cause
):
    def without_memory(*_):
        raise MemoryError

    folder = shutil.copytree(tiny_gpt2, tmp_path / "private")
    (folder / "model.safetensors").write_bytes((folder / "model.safetensors").read_bytes()[:-9])
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(folder))
    if cause == "memory":
        monkeypatch.setattr(opener, "open_download", without_memory)
    visitor = kiosk_for(visit, machine)
    with qtbot.waitSignal(visitor.window.opener.withdrawn, timeout=20_000) as logged:
        visitor.choose("gpt2")
    assert cause in logged.args[0]
    assert visitor.says("cannot be shown today")
    assert not visitor.says("private")
    visitor.window.attendant.advance(1000)
    visitor.window.attendant.touched()
    visitor.touch("menu")
    assert "gpt2" not in visitor.names()
