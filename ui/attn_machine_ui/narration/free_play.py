"""The words of free play, which follow the last thing that was touched."""

from attn_machine.desk.sheet import Page, Sheet
from attn_machine.exhibit import cards
from attn_machine.exhibit.card import Card
from attn_machine.exhibit.last_action import Event, LastAction, Topic
from attn_machine.exhibit.scene import Drawer, Focus, Lamps
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import has_crank
from attn_machine_ui.i18n.words import word_count
from attn_machine_ui.narration import lamp_findings
from attn_machine_ui.narration.captions import Facts, Finder, news
from attn_machine_ui.narration.deep_findings import OF_A_PART
from attn_machine_ui.narration.findings import measured
from attn_machine_ui.narration.lamp_findings import guess, looks, once_run, writer
from attn_machine_ui.narration.prompts import FEW_WORDS, Script
from attn_machine_ui.narration.swap_findings import next_step, swapped

LAST_WORDS = 16
# Each part of the cabinet has an instruction, a measured sentence and perhaps a mark.
_PARTS: dict[Focus, tuple[str, Event | str, str]] = {
    Focus.FACE: ("try.storeys", Event.GUESS, "storey.{top_heads}"),
    Focus.THREAD: ("try.storeys", "aimed", ""),
    Focus.RODS: ("tour.lookup.try", "rods", ""),
    Focus.QUERY: ("tour.query.try", "query", ""),
    Focus.DIALS: ("try.turn_or_choose", "dials", ""),
    Focus.BEADS: ("tour.mix.try", "beads", ""),
    Focus.MLP: ("tour.mlp.try", "needles", ""),
    Focus.ROUTE: ("tour.route.try", "route", ""),
    Focus.JOBS: ("tour.gallery.try", "job", ""),
    Focus.COPYING: ("try.machine", "tag", ""),
    Focus.DRUM: ("try.drum", "learning", ""),
    Focus.PULLING: ("tour.gauge.try", "pulling", ""),
    Focus.TEACHING: ("tour.teach.try", "taught", ""),
    Focus.PRACTICE: ("try.drum", "practice", ""),
    Focus.THICKET: ("tour.cost.try", "thicket", ""),
    Focus.LENS: ("tour.lens.try", "glasses", ""),
    Focus.RECEIPT: ("tour.receipt.try", "brought", ""),
    Focus.TWINS: ("tour.carry.try", "glasses", ""),
    Focus.TOWERS: ("tour.scale.try", "towers", ""),
}


def in_free_play(facts: Facts) -> Script:
    if facts.scene.at_desk:
        return _at_the_desk(facts)
    return _at_the_machine(facts) if facts.state.drawn_whole else _under_the_lamps(facts)


def _try(name: str, facts: Facts) -> str:
    return facts.say(f"try.{name}" if f"try.{name}" in facts.words.entries else "try.card")


def on_card(card: Card, facts: Facts, finding: str) -> Script:
    """The words for a card that stands over a beat's part of the cabinet."""
    mark = f"{card.name} card" if route.at_example(facts.state) else ""  # as a lesson can open it
    return Script(_try(card.name, facts), finding=finding, mark=mark)


def _at_the_cabinet(facts: Facts) -> Script:
    focus = facts.scene.selection.focus
    entry, finding, mark = _PARTS.get(focus, _PARTS[Focus.THREAD])
    if facts.state.beat and focus in (Focus.FACE, Focus.THREAD):  # Its storeys do not open.
        entry, mark = "try.machine", ""
    mark = mark.format(top_heads=2 * (facts.shape.n_layers - 1))  # A layer has two storeys.
    untouched = facts.scene.last_action == LastAction()
    return Script(facts.say(entry), finding=measured(finding, facts), mark=mark * untouched)


def _at_the_machine(facts: Facts) -> Script:
    scene, done, card = facts.scene, facts.scene.last_action, facts.scene.staged_card
    topic = Topic.MACHINE if done.topic == Topic.TYPE else done.topic
    if card is None and topic == Topic.MACHINE:
        if has_crank(scene):  # the type may be too small for a group to read
            written = "".join(facts.state.shown).split()[-LAST_WORDS:]
            return Script(facts.say("try.writing"), finding=" ".join(written))
        if not scene.inputs.tokens:
            return Script(facts.say("label.invitation"), mark="keyboard")
        if done.topic == Topic.MACHINE and not scene.selection.drawer and scene.from_above:
            return _at_first_sight(facts)
    if card is None and not scene.from_above and topic != Topic.FINISHED:
        return _at_the_cabinet(facts)
    instruction = _try(card.name if card else topic, facts)
    if done.event == Event.GUESS and scene.shows(cards.Plate):
        return Script(instruction, facts.say("tour.plate.text"))
    if done.event == Event.GUESS and topic != Topic.MACHINE:
        return Script(instruction, facts.say(f"about.{topic}"))
    return Script(instruction, finding=news(facts, done.event))


def _at_first_sight(facts: Facts) -> Script:
    by_touch = facts.state.venue.kiosk or facts.scene.surroundings.by_touch
    instruction = facts.say("try.touch" if by_touch else "try.machine")
    idea, finding = facts.say("about.machine"), news(facts, Event.GUESS)
    fits = word_count(f"{instruction} {idea} {finding}") <= FEW_WORDS
    return Script(instruction, idea, finding * fits, "ghost" if by_touch else "keyboard")


def _at_the_desk(facts: Facts) -> Script:
    """Each page has its instruction, and its mark until that has been followed."""
    sheet, fresh = facts.scene.sheet, Sheet()
    at_pad = facts.scene.selection.drawer == Drawer.NUMBERS
    entry, mark, waits = {
        Page.WHY: ("tour.why.try", "diagram", sheet.asker == fresh.asker),
        Page.ONE_WORD: ("desk.try_one_word", "inputs.5.2", sheet.holds_example and not at_pad),
        Page.ALL_WORDS: ("desk.try_all_words", "weights.5.5", sheet.step is None),
        Page.DIMENSIONS: ("desk.try_dimensions", "dimension", sheet.dimension == fresh.dimension),
    }[sheet.page]
    instruction, idea, finding = facts.say(entry), facts.say("desk.about"), news(facts, Event.GUESS)
    fits = word_count(f"{instruction} {idea} {finding}") <= FEW_WORDS
    return Script(instruction, idea * fits, finding, mark * waits)


def _under_the_lamps(facts: Facts) -> Script:
    scene, selection, topic = facts.scene, facts.scene.selection, facts.scene.last_action.topic

    def asking(entry: str, mark: str = "", finder: Finder = guess, idea: str = "") -> Script:
        return Script(facts.say(entry), idea, once_run(finder, facts), mark)

    if card := facts.card_in_view:
        return Script(_try(card.name, facts), finding=once_run(lamp_findings.of_card, facts))
    if selection.focus == Focus.TWINS and scene.inputs.text and not has_crank(scene):
        instruction, mark = next_step(facts)
        return Script(instruction, "", once_run(swapped, facts), mark)
    if has_crank(scene):
        return Script(facts.say("tour.crank.try"), "", facts.say("big.writing"), "crank")
    if not scene.inputs.text:
        return Script(facts.say("big.type"), "", facts.say("big.empty"), "keyboard")
    if selection.drawer == Drawer.SENTENCES:
        return asking("big.choose", "sentences")
    if selection.drawer == Drawer.KEYBOARD and facts.state.restrained:
        return asking("tour.pieces.try", "keyboard")
    if part := OF_A_PART.get(selection.focus):
        entry = part.at_a_kiosk if facts.state.restrained and part.at_a_kiosk else part.instruction
        is_new = topic in (Topic.MACHINE, Topic.MLP) and not selection.notch
        return asking(entry, part.mark * (is_new and not selection.why_not), part.finder)
    if selection.drawer == Drawer.KEYBOARD and topic == Topic.MACHINE:
        return asking("big.type", "keyboard")
    if topic == Topic.TYPE and selection.letter is None:
        entry = "big.space" if scene.inputs.text.endswith(" ") else "big.cut_anew"
        return asking("big.type", idea=facts.say(entry))
    if topic == Topic.FINISHED:
        return Script(facts.say("try.finished"), finding=facts.say("big.summary"))
    finder = guess if topic != Topic.HEADS else writer if selection.lamps == Lamps.WRITES else looks
    has_buttons = selection.drawer == Drawer.HEADS
    if selection.together and len(facts.state.thread_heads()) > 1:
        entry = "big.together" if has_buttons else "big.drag_together"
        return asking("try.threads" if topic == Topic.THREADS else entry, finder=finder)
    if finder is guess and _needs_more_heads(facts):
        return asking("big.too_few", "lamps.induction" if has_buttons else "drawer.heads")
    entry = "try.threads" if topic == Topic.THREADS else "tour.lamps.try"
    return asking(entry, "lamps" if topic == Topic.MACHINE else "", finder)


def _needs_more_heads(facts: Facts) -> bool:
    """One head of so many seldom decides a guess, which would look like a fault."""
    inputs = facts.scene.inputs
    steered = {aim.head for aim in inputs.aims} | {turn.head for turn in inputs.turns}
    touched = inputs.pulled | steered
    return len(touched) < len(facts.state.copiers) and lamp_findings.shrugged_off(facts.state)
