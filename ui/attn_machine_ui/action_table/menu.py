"""What stands at the console's left end: start over, the language, the menu, and reading aids."""

from dataclasses import replace
from functools import partial

from attn_machine.exhibit import cards
from attn_machine.exhibit.card import Card
from attn_machine.exhibit.changes import card_actions, desk_actions, room_actions
from attn_machine.exhibit.library import SMALL
from attn_machine.exhibit.scene import Route
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.beat import Typing
from attn_machine.exhibit.tour.books import BEAT_NAMED, beat_typing
from attn_machine.exhibit.traits import Needs
from attn_machine_ui.action_table.action import (
    Action,
    Rule,
    at_desk,
    at_machine,
    in_lecture,
    literally,
    needing,
    opening,
    outside_kiosk,
    showing,
)
from attn_machine_ui.action_table.navigation import DOOR_WAYS, on_a_beat
from attn_machine_ui.action_table.window import EDIT_LESSON, QUIT
from attn_machine_ui.i18n.words import language_name, languages


def _route(name: str, way: Route) -> Action:
    def shows(state: MachineState) -> bool:
        there = way == Route.DESK and state.scene.at_desk
        return bool(route.beats_on(way, state.venue)) and not there

    return Action(name, partial(route.begin, route=way), f"button.{name}", shows=shows)


def _to_experiment(name: str) -> Action:
    beat = BEAT_NAMED[name]
    return Action(
        name,
        partial(route.go_to, beat=beat),
        f"experiment.{beat.chapter}",
        shows=lambda state: route.offers(state.venue, beat),
    )


def _to_card(name: str, card: Card, shows: Rule = True) -> Action:
    return Action(name, opening(card), f"button.{name}", shows=shows, lit=showing(card))


def _in_desk_lessons(state: MachineState) -> bool:
    return state.scene.tour.route == Route.DESK


def _hide_console(state: MachineState) -> None:
    card_actions.close_card(state)
    room_actions.set_podium(state, replace(state.scene.surroundings.podium, console=False))


PLACES = (
    _route("minute", Route.MINUTE),
    _route("short_tour", Route.SHORT),
    _route("tour", Route.WHOLE),
    _to_card(
        "chapters", cards.Chapters(), lambda s: s.venue.chapters != () and not _in_desk_lessons(s)
    ),
    _to_card("lessons", cards.Chapters(), _in_desk_lessons),
    _route("desk", Route.DESK),
    _to_card("experiments", cards.Experiments(), lambda s: Route.EXPERIMENTS in s.venue.rooms),
    _to_experiment("grow"),
    _to_experiment("notebook"),
    replace(DOOR_WAYS["chat"], name="chatbot", label="button.chatbot", way_on=False),
    replace(DOOR_WAYS["gpt2"], name="gpt2", label="button.gpt2", way_on=False),
    Action(
        "to_small",
        lambda s: route.open_up(s, s.library[SMALL]),
        "button.to_small",
        offered=needing(Needs.LAMP_BOARD),
    ),
    Action("free_play", route.free_play, "button.free_play", offered=at_machine, shows=on_a_beat),
    Action("desk_play", desk_actions.play_freely, "desk.play", offered=at_desk, shows=on_a_beat),
    Action("to_machine", route.free_play, "button.to_machine", offered=at_desk),
    Action(
        "example",
        route.back_to_example,
        "button.example",
        shows=lambda state: not route.at_example(state),
    ),
    Action("options", opening(cards.Options()), "options.title"),
    Action("hide_console", _hide_console, "button.hide_console", offered=in_lecture),
    EDIT_LESSON,
    QUIT,
)


def _toggle_menu(state: MachineState) -> None:
    if state.scene.shows_a_menu:
        card_actions.close_card(state)
    else:
        card_actions.toggle_overlay(state, cards.Menu())


MENU = Action("menu", _toggle_menu, sign="menu", lit=lambda state: state.scene.shows_a_menu)
RESTART = Action("restart", route.start_over, "button.restart")


def _offers_aids(state: MachineState) -> bool:
    """The aids show on a visit's first screen, and from then on with the menu."""
    scene = state.scene
    at_first = scene.tour.naming or beat_typing(scene) == Typing.SLOT
    return scene.shows(cards.Menu) or (at_first and not scene.top_card and not in_lecture(state))


LARGER_TEXT = Action(
    "larger_text",
    room_actions.toggle_larger_text,
    "button.larger_text",
    shows=_offers_aids,
    group="aids",
    lit=lambda state: state.scene.surroundings.larger_text,
)
LISTEN = Action(
    "listen",
    room_actions.toggle_listening,
    "sign.listen",
    sign="listen",
    offered=lambda state: state.scene.surroundings.language in state.venue.voices,
    shows=_offers_aids,
    group="aids",
    lit=lambda state: state.scene.surroundings.listening,
)


def languages_offered(state: MachineState) -> list[str]:
    language = state.scene.surroundings.language
    return list(dict.fromkeys([*(state.venue.languages or languages()), language]))


def speak(language: str) -> Action:
    def choose(state: MachineState) -> None:
        room_actions.set_language(state, language)
        if state.scene.shows(cards.Languages):
            card_actions.close_card(state)

    return Action(
        f"language.{language}",
        choose,
        literally(language_name(language)),
        group="languages",
        lit=lambda state: state.scene.surroundings.language == language,
    )


def language_button(state: MachineState) -> Action:
    """It names the other language of two. Three or more get a picker, marked in two scripts."""
    others = set(languages_offered(state)) - {state.scene.surroundings.language}
    if len(others) == 1:
        return replace(speak(others.pop()), name="language", group="", lit=None)
    picker = cards.Languages()
    return Action(
        "language", opening(picker), literally("A 文"), shows=bool(others), lit=showing(picker)
    )


WORKSHEET = replace(
    _to_card("worksheet", cards.Worksheet(), lambda state: state.scene.at_desk),
    offered=outside_kiosk,
)
