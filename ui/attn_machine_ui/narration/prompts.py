"""A beat's words, as they follow what the visitor does. They claim only what has been seen."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.cabinet.travel import last_notch
from attn_machine.exhibit.changes import own_name
from attn_machine.exhibit.game.table import as_played
from attn_machine.exhibit.measuring.trial import brightest_copiers, control_group, trial
from attn_machine.exhibit.scene import Focus, Route, Running
from attn_machine.exhibit.tour import hub, route
from attn_machine.exhibit.tour.beat import Beat, Feature
from attn_machine.exhibit.tour.books import DOOR_NAMES
from attn_machine.probes.workings import what_followed
from attn_machine.text.greeting import SHORTEST_NAME
from attn_machine_ui.i18n.words import width_of, word_count
from attn_machine_ui.narration import break_findings, game_findings
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.lamp_findings import shrugged_off
from attn_machine_ui.narration.seen import has_worked
from attn_machine_ui.narration.swap_findings import next_step
from attn_machine_ui.narration.tag_findings import tag_sought

FEW_WORDS, MOST_WORDS = 25, 45  # the first is for the short route, the first minute and free play
LINE, MOST_LINES = 70, 3  # The box by the glasses holds this many letters a line, and lines.
ENOUGH_WRITTEN = 12  # letters


@dataclass(frozen=True)
class Script:
    instruction: str = ""
    idea: str = ""
    finding: str = ""  # measured from the machine as it stands
    mark: str = ""
    place: str = ""

    @property
    def prose(self) -> str:
        return f"{self.idea} {self.finding}".strip()

    @property
    def sentences(self) -> tuple[str, str, str]:
        return self.instruction, self.idea, self.finding


def beat_script(beat: Beat, facts: Facts, finding: str) -> Script:
    instruction, idea = (facts.say(f"tour.{beat.name}.{entry}") for entry in ("try", "text"))
    return _PROMPTS[beat.prompt](Script(instruction, idea, finding, beat.mark), beat, facts)


def _asking(entry: str, told: Script, beat: Beat, facts: Facts, mark: str = "next") -> Script:
    """Go on to another of the beat's instructions."""
    return replace(told, instruction=facts.say(f"tour.{beat.name}.{entry}"), mark=mark)


def _guided(told: Script, beat: Beat, facts: Facts) -> Script:
    scene, untouched = facts.scene, route.at_example(facts.state)
    if answered := beat.covered and not scene.tour.covered:
        told = _asking("then", told, beat, facts, "play" if beat.plays else "next")
    told = replace(told, idea=told.idea.replace("\n", " "))
    is_on_cabinet = beat.aside and not (scene.at_desk or beat.covered)
    worked = is_on_cabinet and not untouched and has_worked(beat, facts)
    if worked and (entry := f"tour.{beat.name}.then") in facts.words.entries:
        told = replace(told, instruction=facts.say(entry))
    if worked and (entry := f"tour.{beat.name}.named") in facts.words.entries:
        named = replace(told, idea="", finding=facts.joined(told.finding, facts.say(entry)))
        told = named if _has_room(named, beat, facts) else replace(told, idea="")
    if told.finding and (beat.is_brief or not _has_room(told, beat, facts)):
        # With room for only one, the idea comes first and then gives way to what has happened.
        told = replace(told, finding="") if untouched else replace(told, idea="")
    if answered:
        return told
    return replace(told, mark=_with_heads_named(_mark(beat, facts, untouched, worked), facts))


def _has_room(told: Script, beat: Beat, facts: Facts) -> bool:
    scene, words = facts.scene, word_count(" ".join(told.sentences))
    if scene.at_desk:
        return words <= MOST_WORDS
    lines = sum(math.ceil(width_of(part) / LINE) for part in (told.idea, told.finding))
    is_brief = beat.is_brief or scene.surroundings.larger_text
    return words <= (FEW_WORDS if is_brief else MOST_WORDS) and lines <= MOST_LINES


def _mark(beat: Beat, facts: Facts, untouched: bool, worked: bool) -> str:
    """The beat's part is marked until it has been worked, and then the way on."""
    scene = facts.scene
    card = scene.card_of(cards.Crossing) if beat.mark == "twins" else None
    if untouched or (card is not None and card.row is None):  # The texts may be their own.
        return beat.mark
    if scene.tour.running != Running.NOTHING:
        return ""
    if not worked and last_notch(scene.selection.focus, scene.asker, facts.shape) and beat.aside:
        return beat.mark  # It has further to travel.
    is_led_on = scene.tour.route in (Route.SHORT, Route.DOOR) or (worked and beat.book == "chapter")
    return "next" if is_led_on else ""


def _with_heads_named(mark: str, facts: Facts) -> str:
    note_taker, fetcher = facts.state.circuit_heads()
    return mark.format(note_taker=note_taker.name, fetcher=fetcher.name)


# The first minute.


def _naming(told: Script, beat: Beat, facts: Facts) -> Script:
    tour, say = facts.scene.tour, facts.say
    if tour.naming:
        ready = len(tour.word) >= SHORTEST_NAME and own_name.can_plant(facts.state)
        return replace(told, mark="next") if ready else told
    if tour.running == Running.FINISHING:
        entry = "minute.guessing" if own_name.is_guessing(facts.scene) else "minute.planting"
        return Script(say("minute.watch"), say(entry))
    result = own_name.result(facts.state)
    right, count = len(result.guessed), len(result.guessed + result.missed)
    if result.missed or not count:
        verdict = say("minute.nearly" if right >= 2 * len(result.missed) > 0 else "minute.missed")
        misses = say("minute.misses", right=right, count=count)
        return Script(verdict, facts.joined(misses, _why_it_missed(result, facts)), mark="next")
    entry = "minute.fetched" if result.fetched else "minute.guessed"
    return Script(say("minute.finished"), say(entry), mark="next")


def _why_it_missed(result: own_name.Result, facts: Facts) -> str:
    """The thread and the glasses rest on the first miss, and this says what they show."""
    if not result.missed or facts.asker != result.missed[0] - 1:
        return ""
    ids = facts.scene.inputs.ids[: facts.asker + 1]
    has_a_rival = (ids[-1], facts.best.token) in pairwise(ids)
    entry = "minute.rival" if has_a_rival else "minute.slip"
    return facts.say(entry, before=facts.letter(facts.asker))


def _fooling(told: Script, beat: Beat, facts: Facts) -> Script:
    state, tokens, say = facts.state, facts.scene.inputs.tokens, facts.say
    if facts.scene.selection.tags and tokens:
        return Script(say("minute.tags"), tag_sought(facts), mark="next")
    end = state.thread_end(state.asker)
    if end is None:
        return replace(told, idea=say("minute.no_thread"))
    copies = tokens[end].id == facts.best.token
    if not any(aim.query == facts.asker for aim in facts.scene.inputs.aims):
        looks_back = copies and end == what_followed(tokens, facts.asker)
        return told if looks_back else replace(told, idea=say("minute.looks"))
    left_alone = state.best_guess(state.trace_unaimed().probs[facts.asker])
    if left_alone.token == facts.best.token:
        return replace(told, idea=say("minute.not_fooled"))
    entry = "minute.fooled" if copies else "minute.changed"
    if name := Reading(state).name_written:
        return replace(told, idea=say(f"{entry}_name", name=name), mark="next")
    return replace(told, idea=say(entry), mark="next")


def _cranking(told: Script, beat: Beat, facts: Facts) -> Script:
    enough = facts.scene.writing.letters >= ENOUGH_WRITTEN
    return replace(told, mark="next") if enough else told


def _choosing(told: Script, beat: Beat, facts: Facts) -> Script:
    door = hub.next_door(facts.state)
    if door is None:
        return replace(told, instruction=facts.say("hub.all"), mark=f"door.{DOOR_NAMES[1]}")
    if facts.scene.tour.visited - {"hub"}:
        told = replace(told, instruction=facts.say("hub.another"))
    return replace(told, mark=f"door.{door}")


# The doors.


def _teaching(told: Script, beat: Beat, facts: Facts) -> Script:
    """One turn is not the end of it, so the crank stays marked until the work is done."""
    state, scene, told = facts.state, facts.scene, _guided(told, beat, facts)
    if beat.focus == Focus.PRACTICE and told.idea and not state.machine.description.books:
        told = replace(told, idea=facts.say("teaching.no_books"))
    if scene.staged_card or route.at_example(state):
        return told
    if beat.focus == Focus.PRACTICE:
        return replace(told, mark="next" if scene.inputs.step == state.machine.steps[-1] else "")
    if has_worked(beat, facts):
        return replace(told, mark="next")
    if Feature.RATE_DIAL in beat.features and scene.selection.rate < 1:
        return replace(told, mark="rate")
    told = replace(told, instruction=facts.say("teaching.crank_on"))
    return replace(told, mark="crank" * (scene.tour.running == Running.NOTHING))


def _breaking(told: Script, beat: Beat, facts: Facts) -> Script:
    if not facts.scene.inputs.pulled:
        return replace(told, finding="", mark=_with_heads_named(told.mark, facts))
    instruction, finding, mark = break_findings.outcome(facts)
    return Script(instruction or told.instruction, finding=finding, mark=mark)


# The game.


def _playing(told: Script, beat: Beat, facts: Facts) -> Script:
    if played := as_played(facts.scene):
        return Script(game_findings.verdict(played, facts), game_findings.why(facts), mark="next")
    return Script(*game_findings.question(facts, told.instruction, told.idea), mark=told.mark)


def _game_over(told: Script, beat: Beat, facts: Facts) -> Script:
    return replace(told, instruction=game_findings.result(facts))


# GPT-2's tour.


def _onward(told: Script, beat: Beat, facts: Facts) -> Script:
    """Once anything has been tried, the way on is marked."""
    return told if route.at_example(facts.state) else replace(told, mark="next")


def _slot(told: Script, beat: Beat, facts: Facts) -> Script:
    named = facts.scene.tour.word and facts.scene.tour.fresh  # on an earlier screen
    return _asking("then", told, beat, facts) if named else _onward(told, beat, facts)


def _guessing(told: Script, beat: Beat, facts: Facts) -> Script:
    """Where the machine may not write, the visitor chooses an earlier asker instead."""
    if not facts.state.restrained:
        return _onward(told, beat, facts)
    mark = "row" if facts.scene.selection.letter is None else "next"
    return _asking("then", told, beat, facts, mark)


def _example(told: Script, beat: Beat, facts: Facts) -> Script:
    """The idea is true only of the beat's own sentence."""
    holds = facts.scene.inputs.text.startswith(beat.text_for(facts.scene.tour.word))
    return _onward(told if holds else replace(told, idea=""), beat, facts)


def _copiers(told: Script, beat: Beat, facts: Facts) -> Script:
    idea = told.idea if facts.state.copiers else facts.say("big.no_copiers")
    return _onward(replace(told, idea=idea), beat, facts)


def _swapping(told: Script, beat: Beat, facts: Facts) -> Script:
    """The idea speaks of the beat's own swap, and gives way once anything has been tried."""
    instruction, mark = next_step(facts)
    if facts.scene.staged_card:
        return Script(facts.say("try.swap"), finding=told.finding)
    if route.at_example(facts.state):
        return (
            replace(told, mark=mark)
            if mark != "row"
            else Script(instruction, "", told.finding, mark)
        )
    has_carried = (facts.scene.card_of(cards.Swap) or cards.Swap()).row is not None
    told = Script(instruction, finding=told.finding, mark=mark)
    return (
        _asking("then", told, beat, facts) if has_carried and not facts.state.restrained else told
    )


def _trial(told: Script, beat: Beat, facts: Facts) -> Script:
    state, pulled = facts.state, facts.scene.inputs.pulled
    told = replace(told, idea="") if pulled else told  # so that the result is read first
    if not state.copiers:
        return _asking("none", told, beat, facts)
    if pulled == state.copiers:
        return _asking("then", told, beat, facts, "trial.others")
    if pulled == control_group(state):
        found = trial(state)
        verdict = (
            "unclear"
            if not (found and found.needs_copiers)
            else "shared"
            if found.is_shared
            else "last"
        )
        return _asking(verdict, told, beat, facts)
    if pulled == brightest_copiers(state):
        entry = "covered" if shrugged_off(state) else "all"
        return _asking(entry, told, beat, facts, "trial.copiers")
    return replace(told, mark="trial.brightest")


_PROMPTS: dict[str, Callable[[Script, Beat, Facts], Script]] = {
    "guided": _guided, "naming": _naming, "fooling": _fooling, "cranking": _cranking,
    "fixed": lambda told, *_: told, "onward": _onward, "slot": _slot, "guessing": _guessing,
    "example": _example, "copiers": _copiers, "trial": _trial, "swapping": _swapping,
    "teaching": _teaching,
    "choosing": _choosing, "breaking": _breaking,
    "playing": _playing, "game_over": _game_over,
}  # fmt: skip
