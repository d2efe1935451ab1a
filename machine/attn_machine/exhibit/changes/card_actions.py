"""What a visitor can do to open and close the cards and drawers."""

from dataclasses import replace

from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.arrangement import Opens, arrangement
from attn_machine.exhibit.card import Card
from attn_machine.exhibit.changes import cabinet_actions, swap_actions
from attn_machine.exhibit.changes.actions import ask, explain, within
from attn_machine.exhibit.last_action import Event, LastAction, Topic
from attn_machine.exhibit.scene import Drawer, Focus, Route, Selection, opening_scene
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
    """A touch on the row of type goes to the open card, if that has a use for it."""
    if isinstance(state.scene.staged_card, cards.Score) and place <= (state.asker or 0):
        show_score(state, place)
    elif state.scene.shows(cards.Swap) and place <= (state.asker or 0):
        swap_actions.choose_piece(state, place)
    else:
        ask(state, place)


def show_plate(state: MachineState) -> None:
    state.update(_opened(_with_a_head(state), cards.Plate()), LastAction())


def _with_a_head(state: MachineState) -> Selection:
    selection = state.scene.selection
    head = selection.lifted or opening_scene(state.machine).selection.lifted
    return replace(selection, lifted=head)


def magnify(state: MachineState, card: cards.Tube) -> None:
    state.update(_opened(state.scene.selection, card), LastAction(Topic.TUBES, Event.MAGNIFIED))


def open_tube(state: MachineState, stage: int, letter: int | None = None) -> None:
    """Open the cabinet with the lens on this stretch of that letter's tube."""
    selection = replace(cabinet_actions.with_part_open(state, Focus.LENS), notch=stage)
    if letter is not None:
        selection = replace(selection, letter=within(letter, len(state.scene.inputs.tokens)))
    state.update(selection, LastAction(Topic.TUBES))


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
    opened = replace(selection, card=card, overlay=None, aside=False, together=together)
    state.update(opened, LastAction())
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
    if selection.card and (selection.aside or not isinstance(selection.card, own)):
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


def numbers_of(state: MachineState) -> Card | None:
    """Return the card behind "Show the numbers", which suits the beat or else the open part."""
    selection, beat = state.scene.selection, state.beat
    if selection.focus == Focus.LENS and not state.scene.staged_card:
        return cards.Tube(selection.notch)
    if beat or selection.card:
        return selection.card or (beat.card if beat else None)
    card: Card | None = {
        Focus.FACE: cards.Surprise(),
        Focus.RODS: cards.Input(),
        Focus.QUERY: cards.Plate(),
        Focus.DIALS: cards.Score(),
        Focus.THREAD: cards.Softmax(),
        Focus.BEADS: cards.Mix(),
        Focus.MLP: cards.Addition(mlp=min(selection.open_mlps, default=0)),
        Focus.ROUTE: cards.Tube(),
        Focus.JOBS: cards.Map(),
        Focus.COPYING: cards.Map(),
        Focus.DRUM: cards.Chart(),
        Focus.PULLING: cards.Parts(),
        Focus.TEACHING: cards.Weight(),
        Focus.PRACTICE: cards.Chart(),
        Focus.TOWERS: cards.Memory(),
        Focus.RECEIPT: cards.Receipt(),
        Focus.LOOKERS: cards.Map(),
    }.get(selection.focus)
    if selection.focus == Focus.QUERY and not state.drawn_whole:
        card = cards.Score()
    return card if card and card.needs.met_by(state.machine) else None


def toggle_aside(state: MachineState) -> None:
    """Put the card of numbers up, or away."""
    selection, card = state.scene.selection, numbers_of(state)
    if state.scene.staged_card and not state.scene.hides_drawers:
        put_away(state)
    elif selection.card and card == selection.card:
        state.update(replace(selection, aside=False, overlay=None))
    elif isinstance(card, cards.Score):
        slid_to = (state.asker or 0) - selection.notch
        show_score(state, slid_to if selection.focus == Focus.QUERY else selection.dial)
    elif isinstance(card, cards.Tube):
        magnify(state, card)
    elif card:
        state.update(_opened(_with_a_head(state), card), state.scene.last_action.quietly)


def put_away(state: MachineState) -> None:
    """Close the top card. One that the beat or the open part still reads only steps aside."""
    selection, beat = state.scene.selection, state.beat
    of_the_beat = beat is not None and type(selection.card) is type(beat.card)
    is_read = of_the_beat or selection.focus in (Focus.RECEIPT, Focus.TWINS)
    if is_read and not selection.overlay:
        state.update(replace(selection, aside=True))
    else:
        close_card(state)


def toggle_tags(state: MachineState) -> None:
    """In the first minute it also lets a moved thread go, to show where it goes by itself."""
    scene = state.scene
    inputs = scene.inputs.unsteered if scene.tour.route == Route.MINUTE else scene.inputs
    state.update(replace(scene.selection, tags=not scene.selection.tags), inputs)


def toggle_drawer(state: MachineState, drawer: Drawer) -> None:
    scene, selection, hidden = state.scene, state.scene.selection, state.scene.hides_drawers
    opens = selection.drawer != drawer or hidden
    if opens and (part := _part_worked_by(state, drawer)):
        selection = cabinet_actions.with_part_open(state, part)
    state.update(
        replace(
            selection,
            drawer=drawer if opens else None,
            overlay=None if hidden else selection.overlay,
        ),
        scene.last_action.quietly if scene.tour.beat else _ABOUT_DRAWERS.get(drawer, LastAction()),
    )


def _part_worked_by(state: MachineState, drawer: Drawer) -> Focus | None:
    """In free play on the cabinet, a drawer brings out the part that its controls work."""
    scene, focus = state.scene, state.scene.selection.focus
    if state.beat or not state.drawn_whole or scene.staged_card or focus == Focus.WHOLE:
        return None
    shows_heads = arrangement(scene).opens in (Opens.HEADS, Opens.ALL_HEADS)
    return {
        Drawer.TRAINING: Focus.DRUM,
        Drawer.HEADS: None if shows_heads else Focus.DIALS,
        # The crank takes the drum's place, and it writes from the guess, not from the lens.
        Drawer.WRITING: Focus.THREAD if focus in (Focus.DRUM, Focus.LENS) else None,
    }.get(drawer)


def set_card(state: MachineState, card: Card) -> None:
    """Change what is selected on the top card."""
    selection = state.scene.selection
    if selection.overlay:
        state.update(replace(selection, overlay=card))
    else:
        state.update(replace(selection, card=card), LastAction())
