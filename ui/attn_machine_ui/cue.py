"""What a speaker is told: where the talk stands, its notes, and what comes next."""

from dataclasses import dataclass

from attn_machine.exhibit.changes.presenting import beats_at_hand, waits_for_a_model
from attn_machine.exhibit.last_action import Topic
from attn_machine.exhibit.library import SMALL, name_of
from attn_machine.exhibit.scene import Scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import lesson_stops, performing
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.exhibit.tour.books import current_beat, title_of
from attn_machine.exhibit.venue import Stop, in_language
from attn_machine_ui.cards.catalogue import finding
from attn_machine_ui.i18n.words import Words, cut_short
from attn_machine_ui.narration.captions import Facts, news
from attn_machine_ui.narration.free_play import in_free_play


@dataclass(frozen=True)
class Cue:
    place: str
    title: str
    notes: str
    measured: str
    next_title: str
    next_notes: str
    click: str  # This is what the next click does, unless it leaves the stop.


def cue(state: MachineState, words: Words) -> Cue:
    scene, beat, facts = state.scene, state.beat, Facts(state, words)
    if lesson_stops.in_lesson(state):
        index = scene.surroundings.podium.stop or 0
        places = (n for n in (index, lesson_stops.next_stop(state, 1)) if n is not None)
        along = [title_and_notes(state.venue.lesson[n], facts) for n in places]
        count = len(state.venue.lesson)
    else:
        beats = beats_at_hand(state)
        index, count = beats.index(beat) if beat in beats else -1, len(beats)
        following = [] if scene.at_desk and not beat else beats[index + 1 : index + 2]
        along = [
            _of_scene(scene, facts, name_of(state.machine)),
            *(_of_beat(each, facts) for each in following),
        ]
    (title, notes), *coming = along
    click = performing.next_click(state)
    return Cue(
        words("speaker.stop", number=index + 1, count=count) if index >= 0 else "",
        title,
        notes,
        _measured(facts),
        words("speaker.next", title=cut_short(coming[0][0], 40))
        if coming
        else words("speaker.end"),
        cut_short(coming[0][1], 170) if coming else "",
        words("speaker.click", does=words(f"click.{click.name}")) if click else "",
    )


def _measured(facts: Facts) -> str:
    state, beat = facts.state, facts.state.beat
    if state.scene.tour.slide:
        return ""
    if not state.drawn_whole:
        facts = Facts(state, facts.words.for_lamp_board)
        return finding(beat, facts) if beat else in_free_play(facts).finding
    if waits_for_a_model(state):
        return ""
    return finding(beat, facts) if beat else news(facts, facts.scene.last_action.event)


def title_and_notes(stop: Stop, facts: Facts) -> tuple[str, str]:
    machine = stop.awaits or name_of(stop.machine)
    title, notes = _of_scene(stop.scene, facts, machine)
    if machine != name_of(facts.state.machine):  # our notes would quote the wrong machine's figures
        notes = ""
    language = facts.scene.surroundings.language
    return in_language(stop.title, language) or title, in_language(stop.notes, language) or notes


def _of_scene(scene: Scene, facts: Facts, machine: str) -> tuple[str, str]:
    if beat := current_beat(scene):
        return _of_beat(beat, facts)
    if scene.tour.slide:
        return facts.say("slide.untitled"), ""
    if machine != SMALL:
        return facts.say("speaker.big"), facts.say("big.about")
    if scene.at_desk:
        return facts.say("desk.play"), facts.say("desk.about")
    topic, last_words = scene.last_action.topic, " ".join(scene.inputs.text.split()[-2:])
    if topic not in (Topic.MACHINE, Topic.TYPE):
        return facts.say(f"heading.{topic}"), facts.say(f"about.{topic}")
    title = facts.say("speaker.after" if last_words else "heading.machine", text=last_words)
    return title, facts.say("speaker.machine")


def _of_beat(beat: Beat, facts: Facts) -> tuple[str, str]:
    return facts.say(title_of(beat)), facts.say(f"tour.{beat.name}.text")
