"""The experiment of the screen on show, done one click at a time.

A presenter's forward key takes each click, and so does a deck of slides, which can then print a
stop before and after. The scene counts the clicks, so undo and the back key take them back.
"""

from dataclasses import replace
from functools import partial

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions, game_actions, own_name
from attn_machine.exhibit.changes.presenting import is_presenting, stop_on_show
from attn_machine.exhibit.game.table import awaits_pick
from attn_machine.exhibit.scene import Focus, Running
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import lesson_stops, route
from attn_machine.exhibit.tour.chat_performing import next_chat_click
from attn_machine.exhibit.tour.clicks import OF_A_BEAT, Click, motion_of


def _awaits_a_bet(state: MachineState) -> bool:
    """The word card's guess stays covered, since the next screen takes bets on it."""
    return state.scene.tour.covered and not state.scene.shows(cards.Word)


# These come first wherever the screen is waiting for the room.
_ANSWERS = (
    Click("name", own_name.plant, lambda s: s.scene.tour.naming and own_name.can_plant(s)),
    Click("pick", game_actions.pick_or_pass, lambda state: awaits_pick(state.scene)),
    Click("uncover", actions.uncover, _awaits_a_bet),
)


def can_perform(state: MachineState) -> bool:
    return _coming(state) is not None


def perform(state: MachineState) -> None:
    """Take the next click. It may leave something running, such as a crank, or to be measured."""
    if coming := _coming(state):
        clicks, click = coming
        state.update(replace(state.scene.tour, clicks=clicks))
        click.act(state)


def next_click(state: MachineState) -> Click | None:
    """Say what the forward key does now, or None if it leaves the screen.

    It leaves at once while the machine is still moving, so that a clicker can skip the rest.
    """
    scene = state.scene
    is_ready = is_presenting(state) and scene.tour.running == Running.NOTHING
    coming = _coming(state) if is_ready and not scene.hides_drawers else None
    return coming[1] if coming else None


def skip(state: MachineState) -> None:
    """Go on without the experiment, and without waiting for a name or a bet."""
    if lesson_stops.walks_lesson(state):
        lesson_stops.step_in_lesson(state, 1)
    else:
        state.update(replace(state.scene.tour, naming=False, covered=False))
        route.step(state, 1)


def can_start_again(state: MachineState) -> bool:
    """Whether the back key undoes the experiment. A round of the game is played only once."""
    beat = state.beat
    has_a_start = not beat.round if beat else stop_on_show(state) is not None
    return is_presenting(state) and state.scene.tour.clicks > 0 and has_a_start


def _coming(state: MachineState) -> tuple[int, Click] | None:
    """Return the next click, and the count that the scene will have after it."""
    scene, stop = state.scene, stop_on_show(state)
    taken = scene.tour.clicks
    if stop and stop.then is not None:
        clicks = (Click("then", partial(lesson_stops.show_change, stop=stop)),) * len(stop.then)
    elif scene.selection.focus == Focus.CHAT:
        click = next_chat_click(state)
        return (taken + 1, click) if click else None
    else:
        clicks = *_ANSWERS, *_experiment(state, is_old=bool(stop and stop.is_old))
    waiting = enumerate(clicks[taken:], start=taken + 1)
    return next(((count, click) for count, click in waiting if click.is_wanted(state)), None)


def _experiment(state: MachineState, is_old: bool) -> tuple[Click, ...]:
    """An old lesson's notes were written for a clicker that did no beat's experiment."""
    scene, beat = state.scene, state.beat
    if beat and beat.name in OF_A_BEAT and not is_old and scene.selection.focus == beat.focus:
        own = None if beat.aside else beat.card
        if type(scene.staged_card) is type(own):
            return OF_A_BEAT[beat.name]
    return () if scene.staged_card else motion_of(state)
