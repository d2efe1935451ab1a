"""What a visitor can do to open and close the cards and drawers."""

from dataclasses import replace

from attn_machine.exhibit import cards
from attn_machine.exhibit.card import Card
from attn_machine.exhibit.changes.actions import ask, explain, within
from attn_machine.exhibit.last_action import Event, LastAction, Topic
from attn_machine.exhibit.scene import Drawer, Route, Selection, opening_scene
from attn_machine.exhibit.state import MachineState
from attn_machine.model.shape import Head
from attn_machine.probes.readings import most_attended

_ABOUT_DRAWERS = {
    Drawer.HEADS: LastAction(Topic.HEADS, Event.LOOKS),
    Drawer.TRAINING: LastAction(Topic.DRUM, Event.TURNED),
}


def show_score(state: MachineState, key: int | None = None) -> None:
    """Open one dial's arithmetic: by default, that of the letter which gets most attention."""
    selection = _with_a_head(state)
    if state.asker is None or selection.lifted is None:
        explain(state, Topic.DIALS)
        return
    if key is None:
        key = 0 if state.working else most_attended(state.trace, selection.lifted, state.asker)
    state.update(_opened(selection, cards.Score(key)), LastAction(Topic.DIALS, Event.SCORED))


def touch_letter(state: MachineState, place: int) -> None:
    """A touch on the face's row of type goes to the open card, if that has a use for it."""
    if state.scene.shows(cards.Score) and place <= (state.asker or 0):
        show_score(state, place)
    elif state.scene.shows(cards.Swap) and place <= (state.asker or 0):
        set_card(state, cards.Swap(changed=place))
    else:
        ask(state, place)


def show_plate(state: MachineState) -> None:
    state.update(_opened(_with_a_head(state), cards.Plate()), LastAction())


def _with_a_head(state: MachineState) -> Selection:
    selection = state.scene.selection
    head = selection.lifted or opening_scene(state.machine).selection.lifted
    return replace(selection, lifted=head)


def show_tube(state: MachineState, stage: int, letter: int | None = None) -> None:
    selection = state.scene.selection
    if letter is not None:
        selection = replace(selection, letter=within(letter, len(state.scene.inputs.tokens)))
    if selection.card and not selection.overlay and (own := selection.card.with_tube(stage)):
        state.update(replace(selection, card=own), LastAction())
    else:
        magnify(state, cards.Tube(stage), selection)


def magnify(state: MachineState, card: cards.Tube, selection: Selection | None = None) -> None:
    selection = _opened(selection or state.scene.selection, card)
    state.update(selection, LastAction(Topic.TUBES, Event.MAGNIFIED))


def show_addition(state: MachineState, source: Head | int) -> None:
    """`source` is a head, or the layer of an MLP."""
    selection = state.scene.selection
    card = cards.Addition(column=cards.column_of(selection.card))
    if isinstance(source, Head):
        selection = replace(selection, card=card, lifted=source)
    else:
        opened = selection.open_mlps | {source}
        selection = replace(selection, card=replace(card, mlp=source), open_mlps=opened)
    state.update(selection, LastAction())


def show_card(state: MachineState, card: Card) -> None:
    """Open it in place of any other card, with a head lifted in case it needs one."""
    selection = _with_a_head(state)
    together = selection.together and state.drawn_whole  # a lamp board's cards are of one head
    state.update(replace(selection, card=card, overlay=None, together=together), LastAction())
    if isinstance(card, cards.Score):
        show_score(state)


def show_chart(state: MachineState) -> None:
    state.update(
        _opened(state.scene.selection, cards.Chart()), LastAction(Topic.DRUM, Event.TURNED)
    )


def show_parts(state: MachineState) -> None:
    selection = replace(_opened(state.scene.selection, cards.Parts()), drawer=None)
    state.update(selection, LastAction())


def _opened(selection: Selection, card: Card) -> Selection:
    """A card that a visitor can open for themselves gives way. Any other is only covered."""
    own = cards.Score, cards.Plate, cards.Tube, cards.Chart, cards.Parts
    if selection.card and not isinstance(selection.card, own):
        return replace(selection, overlay=card)
    return replace(selection, card=card, overlay=None, aside=False)


def close_card(state: MachineState) -> None:
    scene, selection = state.scene, state.scene.selection
    was_the_subject = scene.tour.beat and scene.shows(cards.Score, cards.Tube)
    state.update(
        selection.less_its_top_card(),
        LastAction() if was_the_subject else scene.last_action.quietly,
    )


def toggle_overlay(state: MachineState, card: Card) -> None:
    scene = state.scene
    overlay = None if scene.shows(type(card)) else card
    state.update(replace(scene.selection, overlay=overlay), scene.last_action.quietly)


def toggle_aside(state: MachineState) -> None:
    selection = state.scene.selection
    state.update(replace(selection, aside=not selection.aside, overlay=None))


def toggle_tags(state: MachineState) -> None:
    """In the first minute it also lets a moved thread go, to show where it goes by itself."""
    scene = state.scene
    aims = frozenset() if scene.tour.route == Route.MINUTE else scene.inputs.aims
    state.update(
        replace(scene.selection, tags=not scene.selection.tags), replace(scene.inputs, aims=aims)
    )


def toggle_drawer(state: MachineState, drawer: Drawer) -> None:
    scene, selection, hidden = state.scene, state.scene.selection, state.scene.hides_drawers
    state.update(
        replace(
            selection,
            drawer=None if selection.drawer == drawer and not hidden else drawer,
            overlay=None if hidden else selection.overlay,
        ),
        scene.last_action.quietly if scene.tour.beat else _ABOUT_DRAWERS.get(drawer, LastAction()),
    )


def set_card(state: MachineState, card: Card) -> None:
    """Change what is selected on the top card."""
    selection = state.scene.selection
    if selection.overlay:
        state.update(replace(selection, overlay=card))
    else:
        state.update(replace(selection, card=card), LastAction())
