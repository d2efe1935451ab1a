"""The few words at the head of a screen, and the thing that they ask a visitor to touch."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from attn_machine.exhibit import cards
from attn_machine.exhibit.last_action import Event, Topic
from attn_machine.exhibit.presenting import stop_on_show
from attn_machine.exhibit.scene import Route, Running
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.exhibit.venue import in_language
from attn_machine_ui.i18n.words import cut_short, word_count
from attn_machine_ui.narration import big_script, desk_play, first_minute
from attn_machine_ui.narration.captions import Facts, news

FEW_WORDS, MOST_WORDS = 25, 45  # the first is for the short route, the first minute and free play
LAST_WORDS = 16
TITLE_ROOM = 34  # letters


@dataclass(frozen=True)
class Script:
    place: str = ""
    instruction: str = ""
    idea: str = ""
    finding: str = ""  # measured from the machine as it stands
    mark: str = ""

    @property
    def prose(self) -> str:
        return f"{self.idea} {self.finding}".strip()

    @property
    def sentences(self) -> tuple[str, str, str]:
        return self.instruction, self.idea, self.finding


def script(facts: Facts, finding_of: Callable[[Beat, Facts], str]) -> Script:
    """A stop of a lesson may have the instructor's own words in place of ours."""
    told, stop, scene = our_script(facts, finding_of), stop_on_show(facts.state), facts.scene
    if stop is None or scene.hides_drawers:
        return told
    if instruction := in_language(stop.instruction, scene.surroundings.language):
        told = replace(told, instruction=" ".join(instruction.split()), mark="")
    if prose := in_language(stop.prose, scene.surroundings.language):
        told = replace(told, idea=" ".join(prose.split()), finding="")
    return told


def our_script(facts: Facts, finding_of: Callable[[Beat, Facts], str]) -> Script:
    beat = route.current_beat(facts.scene)
    if facts.scene.shows(cards.Download):
        return Script(instruction=facts.say("download.try"), idea=facts.say("download.idea"))
    if facts.scene.shows(cards.Keys):
        return Script(instruction=facts.say("try.keys"))
    if facts.scene.shows_a_menu:
        return Script(instruction=facts.say("try.menu"))
    if facts.scene.shows(cards.Deeper):
        return Script(instruction=facts.say("try.deeper"), mark="deeper")
    if not facts.state.drawn_whole:
        return Script(
            _place(beat, facts) if beat else _lesson_place(facts), *big_script.told(facts)
        )
    if beat is None:
        return _at_the_desk(facts) if facts.scene.at_desk else _in_free_play(facts)
    if beat.book == "minute":
        instruction, idea, mark = first_minute.told(beat, facts)
        return Script(_lesson_place(facts) or facts.state.venue.title, instruction, idea, mark=mark)

    tour, untouched = facts.scene.tour, route.at_example(facts.state)
    answered = beat.covered and not tour.covered
    instruction = facts.say(f"tour.{beat.name}.{'then' if answered else 'try'}")
    idea, finding = facts.say(f"tour.{beat.name}.text"), finding_of(beat, facts)
    larger = facts.scene.surroundings.larger_text and not facts.scene.at_desk
    most = FEW_WORDS if larger else MOST_WORDS
    if finding and (beat.on_short_route or word_count(f"{instruction} {idea} {finding}") > most):
        # With room for only one, the idea comes first and then gives way to what has happened.
        idea, finding = (idea, "") if untouched else ("", finding)
    card = facts.scene.card_of(cards.Carry)
    waiting = untouched or (card is not None and card.row is None)  # the texts may be their own
    mark = beat.mark if waiting else ("play" if beat.plays else "next") if answered else ""
    if not mark and tour.route == Route.SHORT and tour.running == Running.NOTHING:
        mark = "next"
    note_taker, fetcher = facts.state.circuit_heads()
    mark = mark.format(note_taker=note_taker.name, fetcher=fetcher.name)
    return Script(_place(beat, facts), instruction, idea.replace("\n", " "), finding, mark)


def _in_free_play(facts: Facts) -> Script:
    scene, done = facts.scene, facts.scene.last_action
    topic = Topic.MACHINE if done.topic == Topic.TYPE else done.topic
    card = scene.staged_card
    place = _lesson_place(facts)
    if card is None and topic == Topic.MACHINE:
        if scene.has_crank:  # the type may be too small for a group to read
            written = "".join(facts.state.shown).split()[-LAST_WORDS:]
            return Script(place, facts.say("try.writing"), finding=" ".join(written))
        if not scene.inputs.tokens:
            return Script(place, facts.say("label.invitation"), mark="keyboard")
        if done.topic == Topic.MACHINE and not scene.selection.drawer:
            return _at_first_sight(facts, place)
    entry = f"try.{card.name if card else topic}"
    instruction = facts.say(entry if entry in facts.words.entries else "try.card")
    if done.event == Event.GUESS and scene.shows(cards.Plate):
        return Script(place, instruction, facts.say("tour.plate.text"))
    if done.event == Event.GUESS and topic != Topic.MACHINE:
        return Script(place, instruction, facts.say(f"about.{topic}"))
    return Script(place, instruction, finding=news(facts, done.event))


def _at_first_sight(facts: Facts, place: str) -> Script:
    by_touch = facts.state.venue.kiosk or facts.scene.surroundings.by_touch
    instruction = facts.say("try.touch" if by_touch else "try.machine")
    idea, finding = facts.say("about.machine"), news(facts, Event.GUESS)
    fits = word_count(f"{instruction} {idea} {finding}") <= FEW_WORDS
    return Script(place, instruction, idea, finding * fits, "ghost" if by_touch else "keyboard")


def _at_the_desk(facts: Facts) -> Script:
    instruction, mark = desk_play.asked_for(facts)
    idea, finding = facts.say("desk.about"), news(facts, Event.GUESS)
    if word_count(f"{instruction} {idea} {finding}") > FEW_WORDS:
        idea = ""
    place = _lesson_place(facts) or facts.words("desk.play")
    return Script(place, instruction, idea, finding, mark)


def _lesson_place(facts: Facts, title: str = "") -> str:
    state, around = facts.state, facts.scene.surroundings
    if not route.in_lesson(state) or (around.editing and not stop_on_show(state)):
        return ""
    lesson, stop = state.venue.lesson, around.podium.stop or 0
    place = facts.words("speaker.stop", number=stop + 1, count=len(lesson))
    title = cut_short(in_language(lesson[stop].title, around.language), TITLE_ROOM) or title
    return f"{place} · {title}" if title else place


def _place(beat: Beat, facts: Facts) -> str:
    title, way = facts.words(f"{beat.book}.{beat.chapter}"), facts.scene.tour.route
    beats = route.beats_on(way, facts.state.venue)
    if beat not in beats:  # a door or a flag has led here
        return _lesson_place(facts, title) or title
    stops = list(dict.fromkeys(b.name if way == Route.SHORT else b.chapter for b in beats))
    number = stops.index(beat.name if way == Route.SHORT else beat.chapter) + 1
    place = facts.words(f"place.{way}", number=number, count=len(stops))
    return _lesson_place(facts, title) or f"{place} · {title}"
