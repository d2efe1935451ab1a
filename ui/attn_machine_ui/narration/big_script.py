"""What is said over a big machine, in its tour and in free play, and behind "More"."""

from attn_machine.exhibit import cards
from attn_machine.exhibit.big import actions as big
from attn_machine.exhibit.last_action import Topic
from attn_machine.exhibit.scene import Drawer, Lamps
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.beat import Beat
from attn_machine_ui.i18n.words import WORKING
from attn_machine_ui.narration import big_findings as findings
from attn_machine_ui.narration.captions import Facts, Finder
from attn_machine_ui.narration.formulas import Deeper

Told = tuple[str, str, str, str]  # the instruction, the idea, the finding, and the thing to touch

FINDINGS: dict[str, Finder] = {
    "pieces": findings.pieces,
    "same_job": findings.guess,
    "space": findings.guess,
    "same_trick": findings.same_trick,
    "lamps": findings.looks,
    "control": findings.control,
    "drink": findings.writer,
    "tower": findings.tower,
}
ABOUT_THEIR_SENTENCE = "same_trick", "drink"  # so their ideas are not true of another text
SOURCES = {
    "pieces": ("gpt2",),
    "same_trick": ("induction",),
    "lamps": ("induction",),
    "control": ("induction",),
    "drink": ("wild",),
    "chatbots": ("gpt2", "gpt3", "llama", "instruct", "rotary"),
}


def told(facts: Facts) -> Told:
    beat = route.current_beat(facts.scene)
    return _on_a_beat(beat, facts) if beat else _in_free_play(facts)


def _measured(finder: Finder | None, facts: Facts) -> str:
    if finder is None or facts.state.asker is None:
        return ""
    return WORKING if facts.state.working else finder(facts)


def _on_a_beat(beat: Beat, facts: Facts) -> Told:
    state, scene, step, mark = facts.state, facts.scene, "try", beat.mark
    if beat.name == "control":
        step, mark = _in_the_trial(facts)
    elif beat.name == "same_job" and state.restrained:
        step, mark = "then", "row" if scene.selection.letter is None else "next"
    elif beat.name == big.NAMING_BEAT and scene.tour.word and scene.tour.fresh:
        step, mark = "then", "next"
    elif not route.at_example(state):
        mark = "next"
    instruction, idea = (facts.say(f"tour.{beat.name}.{entry}") for entry in (step, "text"))
    finder = FINDINGS.get(beat.name)
    if beat.name == "lamps" and not big.copiers(state):
        idea = facts.say("big.no_copiers")
    example = beat.text_for(scene.tour.word)
    if beat.name in ABOUT_THEIR_SENTENCE and not scene.inputs.text.startswith(example):
        idea = ""
    if beat.name == "control" and scene.inputs.pulled:
        idea = ""  # so that the result is the first thing read
    if scene.selection.overlay and not scene.shows(cards.Deeper):
        finder = findings.of_card
    return instruction, idea, _measured(finder, facts), mark


def _in_the_trial(facts: Facts) -> tuple[str, str]:
    pulled, copiers = facts.scene.inputs.pulled, big.copiers(facts.state)
    if not copiers:
        return "none", "next"
    if pulled == copiers:
        return "then", "trial.others"
    if pulled == big.others(facts.state):
        return "last" if findings.copiers_matter(facts.state) else "unclear", "next"
    return "try", "trial.copiers"


def _in_free_play(facts: Facts) -> Told:
    scene, selection, done = facts.scene, facts.scene.selection, facts.scene.last_action
    if card := facts.card:
        entry = f"try.{card.name}" if f"try.{card.name}" in facts.words.entries else "try.card"
        return facts.say(entry), "", _measured(findings.of_card, facts), ""
    if scene.has_crank:
        return facts.say("tour.crank.try"), "", facts.say("big.writing"), "crank"
    if not scene.inputs.text:
        return facts.say("big.type"), "", facts.say("big.empty"), "keyboard"
    if selection.drawer == Drawer.SENTENCES:
        return facts.say("big.choose"), "", _measured(findings.guess, facts), "sentences"
    if selection.drawer == Drawer.KEYBOARD and big.keys_spell_a_name(facts.state):
        return facts.say("tour.pieces.try"), "", _measured(findings.guess, facts), "keyboard"
    if selection.drawer == Drawer.KEYBOARD and done.topic == Topic.MACHINE:
        return facts.say("big.type"), "", _measured(findings.guess, facts), "keyboard"
    if done.topic == Topic.TYPE and selection.letter is None:
        idea = facts.say("big.space" if scene.inputs.text.endswith(" ") else "big.cut_anew")
        return facts.say("big.type"), idea, _measured(findings.guess, facts), ""
    if done.topic == Topic.FINISHED:
        return facts.say("try.finished"), "", facts.say("big.summary"), ""
    finder = findings.guess
    if done.topic == Topic.HEADS:
        finder = findings.writer if selection.lamps == Lamps.WRITES else findings.looks
    asked = "try.threads" if done.topic == Topic.THREADS else None
    mark = "lamps" if done.topic == Topic.MACHINE else ""
    has_buttons = selection.drawer == Drawer.HEADS
    if selection.together and len(facts.state.thread_heads()) > 1:
        asked, mark = asked or ("big.together" if has_buttons else "big.drag_together"), ""
    elif finder is findings.guess and _needs_more_heads(facts):
        asked, mark = "big.too_few", "lamps.induction" if has_buttons else "drawer.heads"
    return facts.say(asked or "tour.lamps.try"), "", _measured(finder, facts), mark


def _needs_more_heads(facts: Facts) -> bool:
    """One head of so many seldom decides a guess, which would look like a fault."""
    inputs = facts.scene.inputs
    touched = inputs.pulled | {aim.head for aim in inputs.aims}
    return len(touched) < len(big.copiers(facts.state)) and findings.shrugged_off(facts.state)


def deeper(facts: Facts) -> Deeper:
    words, beat = facts.words, route.current_beat(facts.scene)
    if beat is None:
        topic = f"about_{facts.card.name}" if facts.card else "about"
        topic = topic if f"big.{topic}" in words.entries else "about"
        return Deeper(facts.say("big.title"), facts.say(f"big.{topic}"), _in_free_play(facts)[2])
    return Deeper(
        words(f"gpt2.{beat.chapter}"),
        facts.say(f"tour.{beat.name}.text"),
        _measured(FINDINGS.get(beat.name), facts),
        worked=findings.copy_test(facts) if beat.name == "control" else "",
        sources="  ".join(words(f"source.{source}") for source in SOURCES.get(beat.name, ())),
    )
