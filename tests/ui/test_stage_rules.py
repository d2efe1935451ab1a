"""Every screen keeps the rules of the stage, which `docs/architecture.md` lists by number."""

import json
import re
from dataclasses import replace
from functools import partial
from itertools import combinations, cycle, product
from pathlib import Path

import pytest
from PySide6.QtCore import QRectF, QSize

from attn_machine.desk.sheet import SWITCHES, Page
from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import (
    actions,
    cabinet_actions,
    card_actions,
    drum_actions,
    own_name,
    room_actions,
    text_actions,
)
from attn_machine.exhibit.last_action import Topic
from attn_machine.exhibit.scene import Drawer, Focus, Route, Running
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.beat import Typing
from attn_machine.exhibit.tour.books import SMALL_BEATS, beat_numbered
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.model.shape import Head
from attn_machine_ui.exports.screen import screen_of
from attn_machine_ui.i18n.words import languages
from attn_machine_ui.picture import Picture
from tests.conftest import LONG_TEXT
from tests.helpers import MENUS, as_long_as, change, finish_measuring

SIZE = QSize(1920, 1080)
SCREEN = QRectF(0, 0, 1920, 1080)


def words_in(text):
    characters = len(re.findall("[一-鿿]", text))
    return characters / 1.7 + len(re.findall(r"[A-Za-z0-9][^\s　-鿿＀-￯]*", text))


def squeezed(text):
    return "".join(text.split())


def box(entry):
    return QRectF(*entry["box"])


def breaches(picture):
    """Each rule that the screen breaks, with the evidence."""
    finish_measuring(picture.state)
    picture.motion.settle()
    screen = screen_of(picture, SIZE)
    checks = instruction_first, one_idea, few_controls, text_in_view, large_enough, tidy
    return [f"{check.__name__}: {what}" for check in checks for what in check(screen, picture)]


def instruction_first(screen, picture):
    said = screen["instruction"]
    drawn = [line for line in screen["texts"] if squeezed(line["text"]) == squeezed(said)]
    largest = max(drawn, key=lambda line: line["size"], default=None)
    if not 0 < words_in(said) <= 10 or not largest or largest["size"] < 56:
        yield said, largest
    elif box(largest).top() > 110:
        yield "it is not at the top"
    state = picture.state
    if state.scene.tour.beat and route.at_example(state) and not state.scene.selection.overlay:
        is_a_talk = state.venue.kind == VenueKind.LECTURE
        by_clicker = is_a_talk and not state.scene.surroundings.podium.console
        if bool(screen["marked"]) == by_clicker:
            yield "the mark", screen["marked"]


def one_idea(screen, picture):
    beat = picture.state.beat
    limit = 25 if beat is None or beat.book == "minute" or beat.is_brief else 45
    if words_in(f"{screen['instruction']} {screen['prose']}") > limit:
        yield screen["instruction"], screen["prose"]
    large = squeezed("".join(line["text"] for line in screen["texts"] if line["size"] >= 28))
    if squeezed(screen["prose"]) not in large:
        yield "the prose is not drawn at 28 px", screen["prose"]


def few_controls(screen, picture):
    controls = {control["name"]: control for control in screen["controls"]}
    if len(groups := {control["group"] for control in controls.values()}) > 10:
        yield sorted(groups)
    state = picture.state
    if state.venue.kind == VenueKind.LECTURE and not state.scene.surroundings.podium.console:
        if controls.keys() & {"restart", "next", "show_me"}:
            yield "a console that nobody asked for"
        return
    places = [controls[name]["box"] for name in ("restart", "language")]
    if places != [[22, 996, 180, 72], [208, 996, 126, 72]]:
        yield "Start over or the language has moved", places
    pixel = picture.frame.pixelColor
    cream = [
        name
        for name, control in controls.items()
        if pixel(int(box(control).left()) + 17, int(box(control).center().y()) - 18).blue() > 170
        and pixel(int(box(control).right()) - 17, int(box(control).center().y()) - 18).blue() > 170
        and box(control).width() > 100
    ]
    waits = state.scene.tour.running == Running.FINISHING or (
        state.scene.tour.naming and not own_name.can_plant(state)
    )
    covered_doors = state.scene.tour.beat == "matters" and state.scene.staged_card
    if state.scene.shows_a_menu:
        if controls.keys() & {"next", "show_me"} or picture.staging.rest.has_row:
            yield "a menu that does not stand alone"
    elif len(cream) > 1 or (not cream and not waits and not covered_doors):
        yield "cream", cream


def text_in_view(screen, picture):
    state = picture.state
    if state.scene.at_desk or state.scene.shows_a_menu or not state.shown:
        return
    controls = [box(control) for control in screen["controls"]]
    letters = [
        line
        for line in screen["texts"]
        if len(line["text"]) == 1 and not any(map(box(line).intersects, controls))
    ]
    wanted = "".join(state.shown).replace(" ", "␣")
    rows = (
        sorted(
            (each for each in letters if abs(box(each).bottom() - box(one).bottom()) < 30),
            key=lambda each: box(each).center().x(),
        )
        for one in letters
        if one["text"] == wanted[0]
    )
    if not any(in_order(wanted, "".join(line["text"] for line in row)) for row in rows):
        yield "the text is not whole"
    guess = "?" if Reading(state).hides_guess else state.best_guess().symbol.replace(" ", "␣")
    large = [line["text"] for line in letters if line["size"] >= 28]
    in_the_text = wanted.count(guess) if len(wanted) < 27 else 0  # longer texts are set smaller
    if large.count(guess) <= in_the_text:
        yield "the guess is not in view"


def in_order(wanted, found):
    rest = iter(found)
    return all(letter in rest for letter in wanted)


def large_enough(screen, picture):
    yield from ((line["text"], line["size"]) for line in screen["texts"] if line["size"] < 20)
    for control in screen["controls"]:
        for line in screen["texts"]:
            on_it = line["text"] in control["label"] and box(control).contains(box(line))
            if on_it and line["size"] < 28:
                yield "a label", line["text"], line["size"]


def tidy(screen, picture):
    for entry in (*screen["texts"], *screen["controls"]):
        if not SCREEN.contains(box(entry)):
            yield "off the screen", entry
    phrases = [(line["text"], box(line)) for line in screen["texts"] if len(line["text"]) > 1]
    for (one, its_box), (other, other_box) in combinations(phrases, 2):
        if its_box.intersects(other_box):
            yield "overlap", one, other
    for one, other in combinations(screen["controls"], 2):
        if box(one).adjusted(4, 4, -4, -4).intersects(box(other)):
            yield "overlap", one["name"], other["name"]


def give_name(state, name, letters=0):
    route.begin(state, Route.MINUTE)
    text_actions.type_text(state, name)
    route.step(state, 1)
    for done, _ in enumerate(as_long_as(lambda: state.scene.tour.running == Running.FINISHING)):
        if done == letters > 0:
            break
        own_name.set_next_letter(state)


def fool(state, key):
    route.go_to(state, route.BEAT_NAMED["fool"])
    actions.aim(state, key)


def finish(state):
    route.go_to(state, route.beats_on(Route.SHORT, state.venue)[-1], Route.SHORT)
    route.step(state, 1)


DRAWERS = "keyboard", "heads", "training", "writing", "labels"
DOINGS = {
    "nothing": lambda state: None,
    "ask": partial(actions.ask, letter=10),
    "layer 1": partial(actions.lift, head=Head(0, 1)),
    "lower": partial(actions.lift, head=None),
    "pull": lambda state: actions.pull_only(state, [Head(0, 1), Head(1, 2)]),
    "aim": partial(actions.aim, key=2),
    "mlp": partial(actions.toggle_mlp, layer=1),
    "step 0": partial(drum_actions.turn_drum, index=0),
    "refuse": partial(text_actions.type_text, typed="É12你好#"),
    "score": card_actions.show_score,
    "plate": card_actions.show_plate,
    "tube": partial(card_actions.magnify, card=cards.Tube(4)),
    "chart": card_actions.show_chart,
    "more": partial(card_actions.toggle_overlay, card=cards.Deeper()),
    **{
        drawer: partial(card_actions.toggle_drawer, drawer=Drawer(drawer))
        for drawer in ("keyboard", "heads", "training", "writing", "labels")
    },
}
OTHER_SCREENS = {
    **{kind.name: partial(card_actions.toggle_overlay, card=kind()) for kind in MENUS},
    **{topic: partial(actions.explain, topic=topic) for topic in Topic},
    "planting": partial(give_name, name="oliver", letters=2),
    "guessing": partial(give_name, name="oliver", letters=9),
    "finished": partial(give_name, name="li"),
    "longest name": partial(give_name, name="maximilian wolfgang"),
    "missed": partial(give_name, name="o'neil"),
    **{f"fooled {key}": partial(fool, key=key) for key in (0, 1, 5)},
    "the end": finish,
    **{
        f"open {focus}": partial(cabinet_actions.open_part, focus=Focus(focus))
        for focus in ("face", "rods", "dials", "mlp", "drum", "pulling")
    },
}


def picture_in(machine, language, kind=VenueKind.DESKTOP):
    state = MachineState(machine, venue=Venue(kind))
    room_actions.set_language(state, language)
    return Picture(state)


def from_free_play(picture, doings, **changes):
    state, found = picture.state, {}
    for name, doing in doings.items():
        route.start_over(state)
        route.free_play(state)
        change(state, **{"text": "the queen. the qu", "lifted": Head(1, 2)} | changes)
        doing(state)
        found[name] = breaches(picture)
    return {name: broken for name, broken in found.items() if broken}


# A kiosk has the desktop's words, so those two share the languages out. A lecture has its own.
@pytest.mark.parametrize(
    ("kind", "language"),
    [
        *zip(cycle([VenueKind.DESKTOP, VenueKind.KIOSK]), languages()),
        *product([VenueKind.LECTURE], languages()),
    ],
)
def test_every_screen_keeps_the_rules(qapp, machine, kind, language):
    picture = picture_in(machine, language, kind)
    state, found = picture.state, {}
    for beat in SMALL_BEATS:
        if route.offers(state.venue, beat):
            route.go_to(state, beat)
            found[beat.name] = breaches(picture)
    podium = replace(state.scene.surroundings.podium, console=True)
    room_actions.set_podium(state, podium)
    screens = DOINGS | OTHER_SCREENS if kind != VenueKind.LECTURE else DOINGS
    found |= from_free_play(picture, screens)
    assert {name: broken for name, broken in found.items() if broken} == {}


@pytest.mark.parametrize("language", languages())
def test_so_does_each_beat_with_the_longest_text_and_its_more(qapp, machine, language):
    picture = picture_in(machine, language, VenueKind.KIOSK)
    state, found = picture.state, {}
    for beat in SMALL_BEATS:
        route.go_to(state, beat)
        if not beat.sheet and beat.typing != Typing.GREETING:
            change(state, text=LONG_TEXT, covered=False)
            found[beat.name] = breaches(picture)
        card_actions.toggle_overlay(state, cards.Deeper())
        found[f"{beat.name}, more"] = breaches(picture)
    assert {name: broken for name, broken in found.items() if broken} == {}


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("text", ["", LONG_TEXT], ids=["0", "64"])
def test_so_does_free_play_with_no_letters_and_with_all(qapp, machine, language, text):
    assert from_free_play(picture_in(machine, language), DOINGS, text=text) == {}


@pytest.mark.parametrize("language", languages())
def test_so_does_larger_text_with_listen_on_offer(qapp, machine, language):
    picture = picture_in(machine, language, VenueKind.KIOSK)
    state, found = picture.state, {}
    room_actions.set_voices(state, (language,))
    room_actions.toggle_larger_text(state)
    # The longest words over the cabinet and a card, and beside the machine and the desk.
    for name in ("name", "glasses", "size", "twins", "softmax", "context", "move_note"):
        route.go_to(state, route.BEAT_NAMED[name])
        found[name] = breaches(picture)
    screens = DOINGS | OTHER_SCREENS
    some = {name: screens[name] for name in ("refuse", "more", "labels", "menu", "the end")}
    found |= from_free_play(picture, some)
    assert {name: broken for name, broken in found.items() if broken} == {}


def test_the_checks_can_fail(qapp, machine):
    picture = picture_in(machine, "en")
    screen = screen_of(picture, SIZE)
    spoilt = screen | {
        "instruction": "one two three four five six seven eight nine ten eleven",
        "prose": "word " * 20,
        "texts": [line | {"size": 19} for line in screen["texts"] if line["text"] != "q"] * 2,
        "controls": [
            *screen["controls"],
            *(
                each | {"name": str(n), "group": str(n)}
                for n, each in enumerate(screen["controls"])
            ),
        ],
    }
    for check in instruction_first, one_idea, few_controls, text_in_view, large_enough, tidy:
        assert (list(check(screen, picture)), bool(list(check(spoilt, picture)))) == ([], True)


@pytest.mark.parametrize("kind", VenueKind)
def test_render_reports_that_very_screen(run, machine, kind):
    flags = {"desktop": [], "kiosk": ["--kiosk"], "lecture": ["--present"]}[kind]
    assert run("render", "a.json", "--chapter", 4, "--lang", "zh", *flags)[0] == 0
    picture = picture_in(machine, "zh", kind)
    route.go_to(picture.state, beat_numbered(4))
    picture.motion.settle()
    reported = json.loads(Path("a.json").read_text("utf-8"))
    assert reported.pop("onward")
    assert reported == screen_of(picture, SIZE)


def test_the_short_route_takes_three_minutes(machine, qapp):
    """At 120 words a minute, with 15 seconds to try each thing, and the training played once."""
    picture = picture_in(machine, "en", VenueKind.KIOSK)
    state, seconds = picture.state, 0.16 * len(machine.steps)
    for beat in route.beats_on(Route.SHORT, state.venue):
        route.go_to(state, beat, Route.SHORT)
        screen = screen_of(picture, SIZE)
        seconds += 15 + words_in(f"{screen['instruction']} {screen['prose']}") / 2
    assert 120 < seconds <= 180


@pytest.mark.parametrize("language", languages())
def test_the_desk_stays_tidy_with_the_largest_numbers(qapp, machine, language):
    picture = picture_in(machine, language)
    route.go_to(picture.state, route.BEAT_NAMED["limits"])
    inputs = ((-1000.0, 999.99, 0.0001), (1000.0, 1.0, -99.5)) * 3
    for switch in SWITCHES:
        sheet = replace(picture.state.scene.sheet, inputs=inputs, page=Page.ONE_WORD)
        picture.state.update(replace(sheet, **{switch: not getattr(sheet, switch)}))
        assert breaches(picture) == []


@pytest.mark.parametrize("language", languages())
def test_so_do_a_talks_controls_with_the_way_to_end_it(qapp, machine, language):
    picture = picture_in(machine, language, VenueKind.LECTURE)
    state, found = picture.state, {}
    room_actions.set_podium(state, replace(state.scene.surroundings.podium, console=True))
    for beat in (SMALL_BEATS[0], route.BEAT_NAMED["softmax"], route.BEAT_NAMED["mix"]):
        route.go_to(state, beat)
        found[beat.name] = breaches(picture)
    assert {name: broken for name, broken in found.items() if broken} == {}
