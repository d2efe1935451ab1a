"""The few words at the head of a screen, and the thing that they ask a visitor to touch."""

from collections.abc import Callable
from dataclasses import replace

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes.presenting import stop_on_show
from attn_machine.exhibit.scene import Route
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.exhibit.tour.books import title_of
from attn_machine.exhibit.venue import VenueKind, in_language
from attn_machine_ui.i18n.words import cut_short
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.chat_findings import chat_words
from attn_machine_ui.narration.claims import claim
from attn_machine_ui.narration.free_play import in_free_play, on_card
from attn_machine_ui.narration.prompts import Script, beat_script

TITLE_ROOM = 34  # letters


def script(facts: Facts, finding_of: Callable[[Beat, Facts], str]) -> Script:
    """A stop of a lesson may have the instructor's own words in place of ours."""
    told, stop, scene = our_script(facts, finding_of), stop_on_show(facts.state), facts.scene
    if stop is None or scene.hides_drawers:
        return told
    stop = stop.after(scene.tour.clicks)
    if instruction := in_language(stop.instruction, scene.surroundings.language):
        told = replace(told, instruction=" ".join(instruction.split()), mark="")
    if prose := in_language(stop.prose, scene.surroundings.language):
        told = replace(told, idea=" ".join(prose.split()), finding="")
    return told


def our_script(facts: Facts, finding_of: Callable[[Beat, Facts], str]) -> Script:
    beat = facts.state.beat
    if isinstance(door := facts.scene.selection.overlay, cards.Download):
        return Script(facts.say("download.try"), idea=facts.say(door.entry("idea")))
    if facts.scene.shows(cards.Keys):
        return Script(facts.say("try.keys"))
    if facts.scene.shows_a_menu:
        return Script(facts.say("try.menu"))
    if facts.scene.shows(cards.Deeper):
        return Script(facts.say("try.deeper"), mark="deeper")
    if facts.scene.shows_a_slide:
        return _on_a_slide(facts)
    if facts.scene.in_chat:
        instruction, finding, mark = chat_words(facts)
        told = Script(instruction, finding=finding, mark=mark)
    else:
        told = _on_a_beat(beat, facts, finding_of) if beat else in_free_play(facts)
    if facts.state.venue.kind == VenueKind.LECTURE:  # A room is told things, and touches nothing.
        has_console = facts.scene.surroundings.podium.console
        told = replace(
            told, instruction=claim(facts) or told.instruction, mark=told.mark * has_console
        )
    return replace(told, place=_place(beat, facts))


def _on_a_slide(facts: Facts) -> Script:
    """The slide draws these words itself. They are here to be read aloud."""
    stop, language = stop_on_show(facts.state), facts.scene.surroundings.language
    if stop is None:
        return Script()
    title, lines, description = (
        in_language(own, language) for own in (stop.title, stop.lines, stop.description)
    )
    return Script(" ".join(title.split()), lines, description, place=_lesson_place(facts))


def _on_a_beat(beat: Beat, facts: Facts, finding_of: Callable[[Beat, Facts], str]) -> Script:
    """A beat's own words are for the cabinet or for its card. Any other view has that view's."""
    scene, card = facts.scene, facts.scene.staged_card
    if facts.state.drawn_whole and not (scene.at_desk or scene.tour.covered or scene.tour.naming):
        if scene.from_above or (card is None and not beat.aside):
            return in_free_play(facts)
        if card and (beat.aside or type(card) is not type(beat.card)):
            return on_card(card, facts, finding_of(beat, facts))
    return beat_script(beat, facts, finding_of(beat, facts))


def _lesson_place(facts: Facts, title: str = "") -> str:
    state, around = facts.state, facts.scene.surroundings
    if not stop_on_show(state):
        return ""
    lesson, stop = state.venue.lesson, around.podium.stop or 0
    place = facts.words("speaker.stop", number=stop + 1, count=len(lesson))
    title = cut_short(in_language(lesson[stop].title, around.language), TITLE_ROOM) or title
    return f"{place} · {title}" if title else place


def _place(beat: Beat | None, facts: Facts) -> str:
    if beat is None:
        return _lesson_place(facts) or facts.words("desk.play") * facts.scene.at_desk
    if beat.book == "minute":  # A passer-by is not told that this is a tour.
        return _lesson_place(facts) or facts.state.venue.title
    title, way = facts.words(title_of(beat)), facts.scene.tour.route
    beats = route.beats_on(way, facts.state.venue)
    if beat.book == "door" or beat not in beats:  # A flag or "More" may have led here.
        return _lesson_place(facts, title) or title
    stops = list(dict.fromkeys(b.name if way == Route.SHORT else b.chapter for b in beats))
    number = stops.index(beat.name if way == Route.SHORT else beat.chapter) + 1
    place = facts.words(f"place.{way}", number=number, count=len(stops))
    return _lesson_place(facts, title) or f"{place} · {title}"
