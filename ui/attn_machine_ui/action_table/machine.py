"""Working the machine."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from attn_machine.exhibit import cards
from attn_machine.exhibit.card import CardKind
from attn_machine.exhibit.changes import (
    actions,
    cabinet_actions,
    card_actions,
    drum_actions,
    text_actions,
    writing_actions,
)
from attn_machine.exhibit.scene import DESK_DRAWERS, Drawer, Focus, Running
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.beat import Feature, Typing
from attn_machine.exhibit.tour.books import beat_has, beat_typing
from attn_machine.exhibit.traits import Needs
from attn_machine.model.shape import Head
from attn_machine_ui.action_table.action import Action, at_machine, literally, needing
from attn_machine_ui.i18n.words import Words

ENTER = "Return", "Enter"
_action = partial(Action, offered=at_machine)


def _has_letters(state: MachineState) -> bool:
    return state.asker is not None


def _can_erase(state: MachineState) -> bool:
    scene = state.scene
    return _has_letters(state) or bool(scene.chat_view.draft or scene.talk.name)


def _step_drum(sign: str, by: int) -> Action:
    return _action(
        f"drum.{sign}",
        partial(drum_actions.step_drum, by=by),
        sign=sign,
        enabled=partial(drum_actions.can_step_drum, by=by),
        group="step",
        repeats=True,
    )


def _step_asker(sign: str, by: int, key: str) -> Action:
    return _action(
        f"asker.{sign}",
        partial(actions.step_asker, by=by),
        sign=sign,
        enabled=lambda s: s.asker is not None and 0 <= s.asker + by < len(s.shown),
        group="asker",
        repeats=True,
        typing_keys=(key,),
        listed="letter",
    )


def card_button(
    kind: CardKind,
    show: Callable[[MachineState], None],
    section: str = "button",
    from_above: Callable[[MachineState], None] | None = None,
) -> Action:
    """On the whole machine it first opens its part of the cabinet, by calling `from_above`."""

    def is_up(state: MachineState) -> bool:
        return isinstance(state.scene.staged_card, kind)

    def press(state: MachineState) -> None:
        if from_above and state.scene.from_above:
            from_above(state)
        else:
            (card_actions.put_away if is_up(state) else show)(state)

    return _action(
        f"show.{kind.name}",
        press,
        f"{section}.{kind.name}",
        group="inside",
        lit=is_up,
        enabled=_has_letters,
    )


def _opening(focus: Focus) -> Callable[[MachineState], None]:
    return partial(cabinet_actions.open_part, focus=focus)


def _pull_label(state: MachineState, words: Words) -> str:
    count, way = len(state.chosen_heads()), "put_back" if actions.chosen_are_out(state) else "pull"
    return words(f"button.{way}_several" if count > 1 else f"button.{way}", count=count)


def is_playing(state: MachineState) -> bool:
    return state.scene.tour.running == Running.TRAINING


def _beat_plays(state: MachineState) -> bool:
    beat = state.beat
    return (
        beat is not None
        and beat.plays
        and not state.scene.tour.covered
        and not state.scene.selection.overlay
    )


def _end_line(state: MachineState) -> None:
    if state.scene.shows(cards.Word) or beat_typing(state.scene) != Typing.TEXT:
        route.step(state, 1)
    else:
        text_actions.type_text(state, "\n")


def _is_writing(state: MachineState) -> bool:
    return state.scene.tour.running == Running.WRITING


def _has_numbers(state: MachineState) -> bool:
    """Before a bet, the card on which it is made stays up and no other may give it away."""
    scene = state.scene
    if scene.from_above and state.beat is None:
        return False
    return card_actions.numbers_of(state) is not None and not scene.tour.covered


def _has_a_cache_switch(state: MachineState) -> bool:
    """The beat that shows the cost without a cache has not explained it yet."""
    is_explained = state.beat is None or state.beat.cache
    return state.scene.selection.focus == Focus.THICKET and is_explained


def _can_turn_over(state: MachineState) -> bool:
    """The first minute's screens and the game's are made for the cabinet alone."""
    beat = state.beat
    stays = beat is not None and (beat.book == "minute" or beat.round)
    return state.drawn_whole and at_machine(state) and not stays


def _lift(state: MachineState, head: Head) -> None:
    """The cabinet always has a head in hand, so only the whole machine lowers one."""
    (actions.toggle_lifted if state.scene.from_above else actions.lift)(state, head)


def _mlp_is_open(state: MachineState, layer: int) -> bool:
    selection = state.scene.selection
    return layer in selection.open_mlps and selection.focus in (Focus.WHOLE, Focus.MLP)


def _toggle_mlp(state: MachineState, layer: int) -> None:
    if state.scene.selection.focus == Focus.WHOLE:
        actions.toggle_mlp(state, layer)
    elif _mlp_is_open(state, layer):
        cabinet_actions.open_part(state, Focus.FACE)
    else:
        cabinet_actions.open_part(state, Focus.MLP, layer)


def _drawer(drawer: Drawer) -> Action:
    def offered(state: MachineState) -> bool:
        barred = state.restrained and drawer == Drawer.WRITING
        if state.scene.in_chat:
            takes_keys = state.scene.talk.name or not (state.restrained or state.beat)
            barred = drawer != Drawer.KEYBOARD or not takes_keys
        return at_machine(state) and drawer.needs.met_by(state.machine) and not barred

    def shows(state: MachineState) -> bool:
        """In free play every tab shows. A beat shows only those that its instruction needs."""
        scene, beat = state.scene, state.beat
        is_open = scene.selection.drawer == drawer
        if scene.selection.drawer == Drawer.KEYBOARD:  # its keys stand where the others would
            needed = state.venue.kiosk and beat is not None and beat.book == "minute"
            return is_open and not needed
        if beat is None or is_open or scene.in_chat:
            return True
        if beat.book == "minute":
            return drawer == Drawer.KEYBOARD and scene.tour.naming
        return drawer == beat.drawer or (drawer == Drawer.KEYBOARD and beat.mark == "keyboard")

    def label(state: MachineState, words: Words) -> str:
        if state.scene.in_chat and state.scene.talk.name:
            return words("chat.name_keys")
        spells = drawer == Drawer.KEYBOARD and state.restrained
        return words("drawer.name" if spells else f"drawer.{drawer}")

    return _action(
        f"drawer.{drawer}",
        partial(card_actions.toggle_drawer, drawer=drawer),
        label,
        offered=offered,
        shows=shows,
        group="drawers",
        lit=lambda state: state.scene.selection.drawer == drawer,
    )


def strike(symbol: str) -> Action:
    return _action(
        f"key.{symbol}", partial(text_actions.type_text, typed=symbol), literally(symbol)
    )


def lift(head: Head) -> Action:
    return _action(
        f"head.{head.name}",
        partial(_lift, head=head),
        literally(str(head.number + 1)),
        group="heads",
        lit=lambda state: head == state.scene.selection.lifted,
        struck=lambda state: head in state.scene.inputs.pulled,
    )


def open_mlp(layer: int) -> Action:
    return _action(
        f"open.{layer}",
        partial(_toggle_mlp, layer=layer),
        lambda _, words: f"{words('button.mlp')} {layer + 1}",
        group="inside",
        lit=partial(_mlp_is_open, layer=layer),
    )


DRUM_BACK, DRUM_ON = _step_drum("back", -1), _step_drum("on", 1)
ASKER_BACK, ASKER_ON = _step_asker("back", -1, "Left"), _step_asker("on", 1, "Right")
FIRST_LETTER = _action("asker.first", partial(actions.ask, letter=0), typing_keys=("Home",))
LAST_LETTER = _action("asker.last", lambda s: actions.ask(s, len(s.shown)), typing_keys=("End",))
HEAD_UP, HEAD_DOWN = (
    _action(f"head.{key}", partial(actions.step_lifted, by=by), typing_keys=(key,), listed="head")
    for key, by in (("Up", 1), ("Down", -1))
)
SHOW_CHART = replace(
    card_button(cards.Chart, card_actions.show_chart, from_above=_opening(Focus.DRUM)), enabled=True
)
SHOW_SCORE = card_button(cards.Score, card_actions.show_score, from_above=_opening(Focus.DIALS))
SHOW_PLATE = card_button(cards.Plate, card_actions.show_plate, from_above=_opening(Focus.QUERY))
SHOW_TUBE = card_button(
    cards.Tube,
    partial(card_actions.magnify, card=cards.Tube()),
    from_above=partial(card_actions.open_tube, stage=0),
)
PULL = _action(
    "pull", actions.toggle_chosen, _pull_label, enabled=MachineState.chosen_heads, group="pulling"
)
RESTORE = _action(
    "restore",
    actions.restore,
    "button.restore",
    enabled=lambda state: state.scene.inputs.is_tampered,
    group="pulling",
)
SHOW_PARTS = _action(
    "show.parts",
    card_actions.show_parts,
    "button.parts",
    shows=lambda state: state.scene.tour.beat is None,
    group="pulling",
)
PLAY = Action(
    "play",
    drum_actions.toggle_training,
    lambda state, words: words("button.stop" if is_playing(state) else "button.play"),
    offered=needing(Needs.WHOLE_MACHINE),
    shows=_beat_plays,
    lit=is_playing,
    clicker_keys=("p",),
    listed_in_lecture="play",
)
ONE_LETTER = _action(
    "one_letter", writing_actions.crank, "button.one_letter", group="writing", repeats=True
)
RUN_ON = _action(
    "run_on",
    writing_actions.toggle_writing,
    lambda state, words: words("button.stop" if _is_writing(state) else "button.run_on"),
    group="writing",
    lit=_is_writing,
)
CACHE = _action(
    "cache",
    writing_actions.toggle_cache,
    lambda s, words: words("button.cache_on" if s.scene.writing.cache else "button.cache_off"),
    shows=_has_a_cache_switch,
    lit=lambda state: state.scene.writing.cache,
)
TOGETHER = _action(
    "together",
    lambda state: actions.aim_together(state, not state.scene.selection.together),
    lambda state, words: words(
        "aim.alone" if state.scene.selection.together else "aim.together",
        count=len(state.aimed_together()),
    ),
    shows=lambda s: beat_has(s.scene, Feature.STEERING) and len(s.aimed_together()) > 1,
)
TAGS = _action(
    "tags",
    card_actions.toggle_tags,
    "button.tags",
    shows=lambda state: beat_has(state.scene, Feature.TAGS_BUTTON),
    lit=lambda state: state.scene.selection.tags,
)
DRAWERS = {drawer: _drawer(drawer) for drawer in Drawer if drawer not in DESK_DRAWERS}
ASIDE = _action(
    "aside",
    card_actions.toggle_aside,
    lambda s, words: words("button.machine" if s.scene.staged_card else "button.card"),
    shows=_has_numbers,
    enabled=_has_letters,
    group="drawers",
)
TURN_OVER = Action(
    "turn_over",
    cabinet_actions.turn_over,
    lambda s, words: words(
        "button.cabinet" if s.scene.selection.focus == Focus.WHOLE else "button.from_above"
    ),
    offered=_can_turn_over,
    keys=("F2",),
    listed="turn",
)

SPACE = _action(
    "space", partial(text_actions.type_text, typed=" "), "button.space", group="keyboard"
)
ERASE = _action(
    "erase",
    text_actions.erase,
    "button.erase",
    enabled=_can_erase,
    group="keyboard",
    repeats=True,
    typing_keys=("Backspace",),
)
CLEAR = _action(
    "clear",
    text_actions.clear,
    "button.clear",
    enabled=_can_erase,
    group="keyboard",
    typing_keys=("Del", "Ctrl+Backspace"),
    listed="clear",
)
END_LINE = _action("end_line", _end_line, typing_keys=ENTER)
