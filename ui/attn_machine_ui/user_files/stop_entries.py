"""A scene as the entries of a lesson's stop. `stops.py` reads them back."""

from typing import Any

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes.desk_actions import free_scene
from attn_machine.exhibit.scene import (
    Drawer,
    Focus,
    Scene,
    opening_scene,
)
from attn_machine.exhibit.tour.books import current_beat
from attn_machine.store.machine import Machine
from attn_machine.text.greeting import usable
from attn_machine_ui.user_files.stop_captions import caption_entries
from attn_machine_ui.user_files.stop_cards import CARD_KEYS, KINDS, NONE, UNWRITTEN, entries_of
from attn_machine_ui.user_files.stop_chats import chat_entries, free_chat
from attn_machine_ui.user_files.stop_questions import deep_entries
from attn_machine_ui.user_files.stop_sheets import sheet_entries
from attn_machine_ui.user_files.stop_starts import entries_naming
from attn_machine_ui.user_files.stops import (
    ONCE_THE_QUEENS,
    PARTS,
    PLACE_KEYS,
    example_of,
    has_word,
)

SHOWING_MLPS = Focus.MLP, Focus.WHOLE, Focus.DESK


def entries_for(scene: Scene, machine: Machine) -> dict[str, Any]:
    """The beat, and whatever differs from that beat's own example."""
    beat = current_beat(scene)
    if beat and beat.round:  # Each game is dealt afresh, so only the round is stored.
        return {**entries_naming(beat)}
    word = scene.tour.word if beat and has_word(beat, scene.tour.word, scene.inputs.text) else ""
    if (
        beat
        and beat.book in ("minute", "door")
        and usable(word) == usable("")
        and not scene.tour.naming
    ):
        word = ""  # it is only our example, for which the room's name should stand in
    start = example_of(beat, machine, word) if beat else opening_scene(machine)
    place: dict[str, Any] = {}
    if beat:
        place = {**entries_naming(beat)}
    elif scene.at_desk:
        place, start = {"room": "desk"}, free_scene(start)
    elif scene.in_chat:
        start = free_chat(start)
    if scene.in_chat:  # It traces no text of its own.
        start = start.having(scene.inputs)
    now, usual = _entries(scene), _entries(start)
    if now["text"] != usual["text"]:
        usual["letter"] = len(scene.inputs.tokens)
    if now["card"] != usual["card"]:
        usual |= UNWRITTEN
    differing = _differing(now, usual).keys()
    if scene.tour.beat in ONCE_THE_QUEENS and differing & PLACE_KEYS:
        usual["text"], usual["letter"] = None, len(scene.inputs.tokens)
    if differing & CARD_KEYS:
        usual["aside"] = False
    if "mlps" in differing and now["mlps"] and start.selection.focus not in SHOWING_MLPS:
        usual["wide"] = "open" not in differing
    if start.selection.focus == Focus.FACE and differing & {"lift", "tags"}:
        usual["open"] = None
    if now["card"] == NONE:
        usual["aside"] = now["aside"]
    if now["open"] is None:
        usual["open"] = None
    entries = place | ({"word": word} if word else {}) | _differing(now, usual)
    if sheet := _differing(sheet_entries(scene.sheet), sheet_entries(start.sheet)):
        entries["sheet"] = sheet
    chat = _differing(chat_entries(scene), chat_entries(start))
    if scene.in_chat and (chat or beat is None):
        entries["chat"] = (
            chat | {"begun": scene.talk.last.begun}
            if "questions" in chat and scene.talk.last.begun
            else chat
        )
    caption = _differing(caption_entries(scene.last_action), caption_entries(start.last_action))
    if caption and (beat is None or scene.last_action.bet is not None):
        entries["caption"] = caption
    return entries


def _entries(scene: Scene) -> dict[str, Any]:
    inputs, selection, zoom = scene.inputs, scene.selection, scene.surroundings.podium.zoom
    overlay = selection.overlay if selection.overlay and selection.overlay.name in KINDS else None
    return {
        "text": inputs.text,
        "letter": len(inputs.tokens) if selection.letter is None else selection.letter + 1,
        "step": inputs.step,
        "lift": selection.lifted.name if selection.lifted else NONE,
        "pull": [part.name for part in sorted(inputs.pulled)],
        "ablation": inputs.ablation.value,
        "aim": [aim.name for aim in sorted(inputs.aims)],
        "turn": [turn.name for turn in sorted(inputs.turns)],
        "hide": [place + 1 for place in sorted(inputs.hidden)],
        "taught": list(inputs.taught.rates) if inputs.taught else [],
        "rate": selection.rate,
        "mlps": [layer + 1 for layer in sorted(selection.open_mlps)],
        **entries_of(overlay or selection.card),
        "deeper": scene.shows(cards.Deeper),
        **vars(scene.writing.sampling),
        "covered": scene.tour.covered,
        "cache": scene.writing.cache,
        "tags": selection.tags,
        "lamps": str(selection.lamps or NONE),
        **deep_entries(selection),
        "together": selection.together,
        "aside": selection.aside and not overlay,
        "wide": selection.focus == Focus.WHOLE,
        "open": str(selection.focus) if selection.focus in PARTS else None,
        "notch": selection.notch,
        "dial": None if selection.dial is None else selection.dial + 1,
        # Whether the keyboard is drawn is for the venue to say.
        "drawer": NONE if selection.drawer in (None, Drawer.KEYBOARD) else str(selection.drawer),
        "close_up": zoom and zoom.name,
    }


def _differing(now: dict[str, Any], usual: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in now.items() if value != usual[key]}
