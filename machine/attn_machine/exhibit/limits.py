"""Brings any scene within what a machine has, so that nothing downstream need check."""

from dataclasses import replace

from attn_machine.asking.inputs import Inputs
from attn_machine.asking.taught import Taught
from attn_machine.desk.sheet import Sheet
from attn_machine.desk.steps import steps_of
from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.travel import last_notch
from attn_machine.exhibit.card import Card
from attn_machine.exhibit.chat.talk import ChatView, Talk
from attn_machine.exhibit.game.table import set_for_its_round
from attn_machine.exhibit.library import can_walk
from attn_machine.exhibit.scene import (
    DESK_DRAWERS,
    OF_A_DEEP_MACHINE,
    ONLY_DEEP,
    Drawer,
    Focus,
    Lamps,
    Running,
    Scene,
    Selection,
    Tour,
    opening_scene,
)
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has, current_beat, has_crank
from attn_machine.exhibit.traits import is_drawn_whole
from attn_machine.model.ablation import components
from attn_machine.model.sampling import Sampling
from attn_machine.store.machine import Machine
from attn_machine.text.greeting import FRIEND, as_an_answer


def made_possible(scene: Scene, machine: Machine) -> Scene:
    """Snap to a recorded step, and let go of letters, heads and cards that are not there."""
    scene = set_for_its_round(_as_it_is_drawn(_with_its_chat(scene, machine), machine), machine)
    scene = _behind_a_slide(scene, machine) if scene.tour.slide else scene
    inputs, selection, shape = inputs_within(scene.inputs, machine), scene.selection, machine.shape
    inputs = replace(inputs, taught=_taught(scene))
    last = len(inputs.tokens) - 1
    letter = None if selection.letter is None or selection.letter >= last else selection.letter
    lifted = selection.lifted if selection.lifted in shape.heads else None
    asker = None if last < 0 else last if letter is None else letter

    def still_open(card: Card | None) -> Card | None:
        if card is None or not card.needs.met_by(machine):
            return None
        return card.within(shape).still_open(asker, lifted)

    card, overlay = still_open(selection.card), still_open(selection.overlay)
    selection = replace(selection, card=card, overlay=overlay, aside=selection.aside and bool(card))
    selection = selection if is_drawn_whole(machine) else _with_or_without_a_swap(selection)
    if (selection.drawer in DESK_DRAWERS) != scene.at_desk:  # it is the other room's
        selection = replace(selection, drawer=None)
    # The hub shows the crank's text, so its glasses stay as the crank left them.
    if not (has_crank(scene.having(selection)) or beat_has(scene, Feature.DOORS)):
        # With its controls gone, nothing would explain the glasses or stop the writing.
        scene = scene.having(replace(scene.writing, sampling=Sampling()))
        if scene.tour.running in (Running.WRITING, Running.WORD):
            scene = scene.having(replace(scene.tour, running=Running.NOTHING))
    notch = max(0, min(selection.notch, last_notch(selection.focus, asker, shape)))
    dial = None if selection.dial is None else min(selection.dial, asker or 0)
    if selection.sought is not None and selection.sought > last:
        selection = replace(selection, sought=None)
    open_mlps = selection.open_mlps.intersection(range(shape.n_layers))
    return scene.having(
        inputs,
        replace(
            selection, letter=letter, lifted=lifted, open_mlps=open_mlps, notch=notch, dial=dial
        ),
        _sheet(scene.sheet),
    )


def _with_its_chat(scene: Scene, machine: Machine) -> Scene:
    """A chat keeps its text in the talk, so nothing is traced beside it."""
    selection = scene.selection
    if not (scene.in_chat or scene.talk.exchanges):
        return scene
    if machine.tokenizer.frame is None:
        focus = Focus.THREAD if selection.focus == Focus.CHAT else selection.focus
        return scene.having(Talk(), ChatView(), replace(selection, focus=focus))
    if not scene.in_chat:
        return scene
    drawer = selection.drawer if selection.drawer == Drawer.KEYBOARD else None
    return scene.having(Inputs(0), replace(selection, drawer=drawer, lamps=None))


def _as_it_is_drawn(scene: Scene, machine: Machine) -> Scene:
    """Each machine has its own tour, and only one that is too deep to draw whole has lamps."""
    selection, beat = scene.selection, current_beat(scene)
    if selection.drawer and not selection.drawer.needs.met_by(machine):
        selection = replace(selection, drawer=None)
    if is_drawn_whole(machine):
        focus = Focus.FACE if selection.focus in ONLY_DEEP else selection.focus
        selection = replace(selection, focus=focus, lamps=None, key_page=0, skips_first=False)
        selection = replace(selection, sought=None, why_not="", senses=Selection.senses)
    elif not scene.in_chat:
        selection = _on_a_deep_machine(selection, machine)
    astray = beat is not None and not can_walk(machine, beat.machine)
    return scene.having(selection, Tour() if astray else scene.tour)


def _on_a_deep_machine(selection: Selection, machine: Machine) -> Selection:
    focus = selection.focus if selection.focus in OF_A_DEEP_MACHINE else Focus.THREAD
    if focus in (Focus.RODS, Focus.CLOCKS):  # A model keeps word order in one way or the other.
        focus = Focus.RODS if machine.weights_at(0).angles is None else Focus.CLOCKS
    own_lamps = {Focus.LOOKERS: Lamps.LOOKS, Focus.RECEIPT: Lamps.WRITES}
    seeks_the_first = focus == Focus.LOOKERS and selection.sought == 0
    return replace(
        selection,
        focus=focus,
        skips_first=selection.skips_first and not seeks_the_first,
        tags=False,
        lamps=own_lamps.get(focus, selection.lamps),
        sought=selection.sought if focus in (Focus.LOOKERS, Focus.CLOCKS) else None,
        why_not=selection.why_not if focus == Focus.RECEIPT else "",
    )


def _behind_a_slide(scene: Scene, machine: Machine) -> Scene:
    """The hidden machine cannot be changed, and opening any part of it takes the slide away."""
    selection = scene.selection
    if scene.tour.beat or selection.focus != Focus.FACE or selection.card or selection.drawer:
        return scene.having(replace(scene.tour, slide=False))
    return scene.having(opening_scene(machine).inputs)


def _with_or_without_a_swap(selection: Selection) -> Selection:
    """A large model's second text is held by a card, which lasts only while that text is shown."""
    has_card = isinstance(selection.card, cards.Swap)
    if selection.focus == Focus.TWINS:
        return selection if has_card else replace(selection, focus=Focus.THREAD)
    return replace(selection, card=None, aside=False) if has_card and selection.aside else selection


def inputs_within(inputs: Inputs, machine: Machine) -> Inputs:
    tokenizer, shape, tokens = machine.tokenizer, machine.shape, inputs.tokens
    if len(tokens) > shape.n_ctx or not tokenizer.owns(tokens):  # they are another machine's
        tokens = machine.tokenize(inputs.text)
    heads = shape.heads
    return Inputs(
        machine.nearest_step(inputs.step),
        tokens,
        inputs.pulled.intersection(components(shape)),
        frozenset(aim for aim in inputs.aims if aim.query < len(tokens) and aim.head in heads),
        inputs.ablation,
        hidden=frozenset(place for place in inputs.hidden if place < len(tokens)),
        turns=frozenset(t for t in inputs.turns if t.query < len(tokens) and t.head in heads),
    )


def _taught(scene: Scene) -> Taught | None:
    """Every other part, and every card but one, measures the machine as it was trained."""
    if scene.selection.focus != Focus.TEACHING:
        return None
    card, taught = scene.staged_card, scene.inputs.taught
    is_kept = card is None or scene.hides_drawers or isinstance(card, cards.Weight)
    return Taught(FRIEND, as_an_answer(scene.tour.word), taught.rates if taught and is_kept else ())


def _sheet(sheet: Sheet) -> Sheet:
    if all(step is None or step in steps_of(sheet) for step in (sheet.step, sheet.reached)):
        return sheet
    return replace(sheet, step=None, reached=None)
