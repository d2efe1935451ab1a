"""The scene of one stop of a lesson, read from its table. `docs/lessons.md` has the keys."""

from dataclasses import replace
from typing import Any

from attn_machine.asking.inputs import Inputs
from attn_machine.asking.taught import MOST_TURNS, RATES, Taught
from attn_machine.errors import InputError
from attn_machine.exhibit import cards, sentences
from attn_machine.exhibit.cabinet.travel import last_notch
from attn_machine.exhibit.changes.desk_actions import free_scene
from attn_machine.exhibit.close_up import CLOSE_UP_NAMED, CloseUp, Subject
from attn_machine.exhibit.scene import (
    Drawer,
    Focus,
    Lamps,
    Running,
    Scene,
    Selection,
    Tour,
    Writing,
    opening_scene,
)
from attn_machine.exhibit.surroundings import Podium, Surroundings
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.exhibit.tour.books import ROUTE_OF
from attn_machine.exhibit.traits import is_drawn_whole
from attn_machine.measure.roles import BIG_ROLES, ROLES, strongest
from attn_machine.model.ablation import Ablation, Component, component_named
from attn_machine.model.aims import aims_named, turns_named
from attn_machine.model.descent_limits import HIGHEST_RATE
from attn_machine.model.sampling import Sampling
from attn_machine.model.shape import Head
from attn_machine.store.machine import Machine
from attn_machine.text import greeting
from attn_machine.text.alphabet import QUEEN_EXAMPLE
from attn_machine.text.folding import Change
from attn_machine.text.own_word import LONGEST_WORD
from attn_machine_ui.toml_files import Table, Value, number_in, one_of, text_up_to, whole_in
from attn_machine_ui.user_files.old_cards import part_asked_for, replaced_card
from attn_machine_ui.user_files.old_points import with_old_close_up, with_old_zoom
from attn_machine_ui.user_files.old_stops import CABINET_KEYS, has_a_point
from attn_machine_ui.user_files.stop_captions import CAPTION_KEYS, caption_from
from attn_machine_ui.user_files.stop_cards import CARD_KEYS, NONE, UNWRITTEN, card_from
from attn_machine_ui.user_files.stop_chats import free_chat, with_its_chat
from attn_machine_ui.user_files.stop_questions import DEEP_KEYS, with_deep_keys
from attn_machine_ui.user_files.stop_sheets import SHEET_KEYS, sheet_from
from attn_machine_ui.user_files.stop_starts import BOOKS, ROOMS, beat_of

SCENE_KEYS = (
    *BOOKS, "beat", "word", "text", "letter", "step", "lift", "pull", "aim", "mlps", "card",
    *UNWRITTEN, "deeper", "play", "temperature", "top_k", "top_p", "covered", "cache", "together",
    "aside", "tags", "wide", "drawer", "close_up", "zoom", "sheet", "room", "ablation",
    "caption", "lamps", "chat", *CABINET_KEYS, *DEEP_KEYS,
)  # fmt: skip
LETTERS = "of the letters a to z, space, full stop, comma and apostrophe"
TOKENS = "tokens of printable text, counting any start token"
PARTS = [focus for focus in Focus if focus not in (Focus.WHOLE, Focus.DESK, Focus.CHAT)]
# These beats read the queen's text in release 0.1.0, and its stops count their places in that.
ONCE_THE_QUEENS, PLACE_KEYS = ("bet", "glasses"), ("letter", "aim", "item", "zoom")


def scene_from(table: Table, machine: Machine) -> Scene:
    """The stop's beat, changed by whichever other keys it has."""
    scene = usual = _starting_scene(table, machine)
    if scene.tour.beat in ONCE_THE_QUEENS and any(key in table for key in PLACE_KEYS):
        scene = scene.having(replace(scene.inputs, tokens=machine.tokenizer.split(QUEEN_EXAMPLE)))
    inputs = _inputs(table, scene.inputs, machine)
    sampling = Sampling(
        _or(table.number("temperature", 0, 2), scene.writing.sampling.temperature),
        table.whole("top_k", 1, machine.shape.d_vocab),
        _or(table.number("top_p", 0.05, 1), Sampling.top_p),
    )
    scene = Scene(
        inputs,
        _selection(table, scene.selection, len(inputs.tokens), machine),
        _tour(table, scene, inputs.text),
        Writing(sampling, _or(table.switch("cache"), scene.writing.cache)),
        sheet_from(
            Table(table.raw("sheet") or {}, f"{table.where}: sheet", SHEET_KEYS), scene.sheet
        ),
        Surroundings(podium=Podium(zoom=_close_up(table))),
        caption_from(
            Table(table.raw("caption") or {}, f"{table.where}: caption", CAPTION_KEYS),
            machine.shape,
        ),
    )
    scene = with_its_chat(table, usual, scene, machine)
    then = _replaced_on_stage(table, scene)
    if point := _point(table, "zoom"):
        if "close_up" in table:
            table.refuse("zoom", "left out of a stop that has close_up")
        if "minute" in table:
            table.refuse("zoom", "written as close_up, since release 0.1.0 had no first minute")
        return with_old_zoom(scene, point, then)
    point = _point(table, "close_up") if has_a_point(table) else None
    return with_old_close_up(scene, point, then) if point else scene


def _replaced_on_stage(table: Table, scene: Scene) -> str:
    """Name the card that had the stage then, if a part of the cabinet has taken its place."""
    is_hidden = scene.selection.focus in (Focus.WHOLE, Focus.DESK) or scene.staged_card
    return "" if is_hidden else replaced_card(table) or ""


def door_for(table: Table, small: Machine, model: str) -> Scene:
    """This stands in for a stop until its model is open. It names the beat, for a title."""
    beat, scene = beat_of(table), opening_scene(small)
    door = replace(scene.selection, overlay=cards.Download(model))
    return scene.having(door, Tour(beat.name if beat else None))


def _point(table: Table, key: str) -> tuple[float, float] | None:
    point = table.several(key, number_in(0, 1920), "two numbers, across and down")
    if point is not None and len(point) != 2:
        table.refuse(key, "a list of two numbers, across and down")
    return (point[0], point[1]) if point else None


def _close_up(table: Table) -> CloseUp | None:
    if has_a_point(table):
        return None
    allowed = (
        f"one of {', '.join(Subject)}, which may be followed by top or bottom, "
        "and then by left or right"
    )
    name = table.read("close_up", one_of(CLOSE_UP_NAMED), allowed)
    return CLOSE_UP_NAMED[name] if name else None


def _tour(table: Table, start: Scene, text: str) -> Tour:
    """The text tells how far a name has got: still being typed, being finished, or done."""
    tour, running = start.tour, Running.TRAINING if table.switch("play") else Running.NOTHING
    if tour.naming and text != start.inputs.text:
        tour = replace(tour, naming=False, word=greeting.usable(tour.word))
        if greeting.whole(tour.word)[:-1].startswith(text):
            running = Running.FINISHING
    return replace(
        tour,
        covered=_or(table.switch("covered"), tour.covered),
        running=running,
        fresh=tour.fresh and "text" not in table,
    )


def _inputs(table: Table, usual: Inputs, machine: Machine) -> Inputs:
    text = _letters(table, "text", machine, machine.shape.n_ctx)
    tokens = usual.tokens if text is None else machine.tokenizer.split(text)
    with table.about("pull"):
        pulled = table.several(
            "pull",
            lambda name: _part(name, machine),
            "heads such as L2H4, MLPs such as MLP1, or positions",
        )
    with table.about("aim"):
        names = table.several("aim", text_up_to(40), "aims such as L2H4:17:2") or []
        aims = aims_named(names, machine.shape, len(tokens), machine.unit)
    with table.about("turn"):
        names = table.several("turn", text_up_to(60), "turns such as L2H3:17:2=12.5") or []
        turns = turns_named(names, machine.shape, len(tokens), machine.unit)
    places = f"places in the text, from 1 to {len(tokens)}"
    hidden = table.several("hide", whole_in(1, len(tokens)), places)
    inputs = Inputs(
        _or(table.whole("step", 0, 10**9), usual.step),
        tokens,
        usual.pulled if pulled is None else frozenset(pulled),
        aims,
        Ablation(table.choice("ablation", list(Ablation)) or usual.ablation),
        turns=turns,
        taught=_taught(table, usual.taught),
    )
    with table.about("hide"):
        return inputs.tampered(machine, hide=hidden)


def _taught(table: Table, usual: Taught | None) -> Taught | None:
    allowed = f"at most {MOST_TURNS} rates, each from 0 to {HIGHEST_RATE:g}"
    rates = table.several("taught", number_in(0, HIGHEST_RATE), allowed)
    if rates is None:
        return usual
    if len(rates) > MOST_TURNS:
        table.refuse("taught", f"a list of {allowed}")
    return replace(usual or Taught(greeting.FRIEND, greeting.as_an_answer("")), rates=tuple(rates))


def _rate(table: Table) -> float:
    rate = _or(table.number("rate", 0, HIGHEST_RATE), Selection.rate)
    if rate not in RATES:
        table.refuse("rate", f"one of {', '.join(f'{each:g}' for each in RATES)}")
    return rate


def _selection(table: Table, usual: Selection, letters: int, machine: Machine) -> Selection:
    layers, letter = machine.shape.n_layers, table.whole("letter", 1, letters)
    mlps = table.several("mlps", whole_in(1, layers), f"layers from 1 to {layers}")
    lifted, drawer = None, table.choice("drawer", [*Drawer, NONE])
    if not one_of([NONE])(table.raw("lift")):
        with table.about("lift"):
            named = table.read("lift", lambda name: _head(name, machine), "a head, a role or none")
        lifted = named or usual.lifted
    lamps = table.choice("lamps", [*Lamps, NONE])
    if _puts_the_crank_away(table, usual):
        drawer = drawer or NONE
    if (part := part_asked_for(table)) and part.drawer:
        drawer = part.drawer
    focus = _focus(table, usual, bool(mlps))
    letter = letter - 1 if letter else None if "text" in table else usual.letter
    asker = max(0, letters - 1) if letter is None else letter
    card = card_from(table, usual.card, machine.shape)
    aside = _or(table.switch("aside"), usual.aside and not any(key in table for key in CARD_KEYS))
    last = last_notch(focus, asker, machine.shape)
    notch = _or(table.whole("notch", 0, last), usual.notch)
    if focus in (Focus.LENS, Focus.LAYERS) and replaced_card(table):  # The lens was on a card.
        notch = _or(table.whole("item", 0, last), notch)
    dial = table.whole("dial", 1, asker + 1)
    selection = Selection(
        letter=letter,
        lifted=lifted,
        open_mlps=usual.open_mlps if mlps is None else frozenset(layer - 1 for layer in mlps),
        card=card,
        overlay=cards.Deeper() if table.switch("deeper") else None,
        aside=(aside or bool(part)) and card is not None,
        tags=_or(table.switch("tags"), usual.tags),
        focus=focus,
        notch=notch,
        dial=dial and dial - 1,
        rate=_rate(table),
        drawer=usual.drawer if drawer is None else None if drawer == NONE else Drawer(drawer),
        together=_or(table.switch("together"), usual.together),
        lamps=usual.lamps if lamps is None else None if lamps == NONE else Lamps(lamps),
    )
    return with_deep_keys(table, selection, usual, letters)


def _focus(table: Table, usual: Selection, opens_mlps: bool) -> Focus:
    part, wide = table.choice("open", PARTS), table.switch("wide")
    if part and (wide or usual.focus == Focus.DESK):
        table.refuse("open", "left out of a stop that shows the whole machine or the desk")
    if part or usual.focus == Focus.DESK:
        return Focus(part or usual.focus)
    if (replacement := part_asked_for(table)) and not (wide and table.switch("aside")):
        return replacement.focus
    hides_mlps = opens_mlps and usual.focus != Focus.MLP
    if _or(wide, hides_mlps or _puts_the_crank_away(table, usual)):
        return Focus.WHOLE
    needs_a_thread = table.switch("tags") or (
        "lift" in table and not one_of([NONE])(table.raw("lift"))
    )
    return Focus.THREAD if usual.focus == Focus.FACE and needs_a_thread else usual.focus


def _puts_the_crank_away(table: Table, usual: Selection) -> bool:
    """In release 0.1.0 the crank was on a card."""
    return usual.drawer == Drawer.WRITING and bool(one_of([NONE])(table.raw("card")))


def _or(given: Value | None, usual: Value) -> Value:
    return usual if given is None else given


def _starting_scene(table: Table, machine: Machine) -> Scene:
    word, beat = _word(table, machine), beat_of(table)
    if beat is None:
        scene = free_chat(opening_scene(machine)) if "chat" in table else opening_scene(machine)
        return free_scene(scene) if table.choice("room", ROOMS) == "desk" else scene
    text = _letters(table, "text", machine, machine.shape.n_ctx) or ""
    scene = example_of(beat, machine, word if has_word(beat, word, text) else "")
    return scene.having(replace(scene.tour, route=ROUTE_OF[beat.book]))


def _word(table: Table, machine: Machine) -> str:
    if not is_drawn_whole(machine):
        return "".join(filter(str.isprintable, table.text("word", sentences.LONGEST_NAME) or ""))
    longest = LONGEST_WORD if "experiment" in table else greeting.LONGEST_NAME
    word = _letters(table, "word", machine, longest) or ""
    if word and not word.isalpha() and "experiment" in table:
        table.refuse("word", "letters from a to z alone")
    return word


def _sets_its_word(beat: Beat) -> bool:
    teaches = beat.focus == Focus.TEACHING
    has_slot = bool(beat.sentence and beat.sentence.has_slot)
    return beat.own_word or beat.book in ("minute", "door") or has_slot or teaches


def has_word(beat: Beat, word: str, text: str) -> bool:
    """Release 0.1.0 passed over a `word` on any other beat, so there the text must greet it."""
    return _sets_its_word(beat) or text.startswith(greeting.begun(word))


def example_of(beat: Beat, machine: Machine, word: str) -> Scene:
    scene = beat.scene(machine, word if _sets_its_word(beat) else "")
    return scene.having(replace(scene.tour, word=word))


def _letters(table: Table, key: str, machine: Machine, limit: int) -> str | None:
    written = table.text(key, 10_000 if machine.reads_pieces else 1000)
    reading = machine.tokenizer.read(written or "", limit)
    for note in reading.notes:
        if note.change != Change.FOLDED:
            table.refuse(key, f"at most {limit} {TOKENS if machine.reads_pieces else LETTERS}")
    return None if written is None else reading.text


def _roles(machine: Machine) -> list[str]:
    return list(ROLES if machine.has_record else BIG_ROLES)


def _part(name: Any, machine: Machine) -> Component | None:
    if not isinstance(name, str) or name.lower() in _roles(machine):
        return _head(name, machine)
    try:
        return component_named(name[:40], machine.shape)
    except InputError as error:
        raise InputError(f"{error}, or name a role: {', '.join(_roles(machine))}") from error


def _head(name: Any, machine: Machine) -> Head | None:
    """Find a head by its name, or as the strongest in a role, which suits any machine."""
    if not isinstance(name, str):
        return None
    if name.lower() in _roles(machine):
        return strongest(machine.measured_at(machine.steps[-1]).heads, machine.shape, name.lower())
    try:
        return machine.shape.head_named(name[:40])
    except InputError as error:
        raise InputError(f"{error}, or name a role: {', '.join(_roles(machine))}") from error
