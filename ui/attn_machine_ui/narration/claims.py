"""A lecturer's headlines, which state a claim in the field's terms.

A plain claim holds for any transformer, or is a question. A claim about a result has a judge here,
who reads the screen and names the claim that is true of it.
"""

from collections.abc import Callable

from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.board import leaders
from attn_machine.exhibit.changes import own_name
from attn_machine.exhibit.changes.cabinet_actions import has_arrived
from attn_machine.exhibit.chat import verdicts
from attn_machine.exhibit.chat.forgetting import Curve
from attn_machine.exhibit.chat.questions import BRIDGE, story_in, year_in
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine.exhibit.chat.talk import PULLS, Tray
from attn_machine.exhibit.last_action import Topic
from attn_machine.exhibit.measuring import subjects
from attn_machine.exhibit.measuring.tags import tags
from attn_machine.exhibit.measuring.trial import trial
from attn_machine.exhibit.scene import Focus, Running
from attn_machine.exhibit.tour.books import BEAT_NAMED, has_crank
from attn_machine.exhibit.traits import has_one_layer
from attn_machine.measure.jump import jump_of
from attn_machine.model.ablation import POSITIONS
from attn_machine.text.own_word import letter_due
from attn_machine.text.tokenizer import text_of
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.gauge_findings import scores_with, verdict_on
from attn_machine_ui.narration.seen import has_copied
from attn_machine_ui.narration.tag_findings import copies_by_tag
from attn_machine_ui.narration.teaching_findings import has_learned, is_wrecked

# fmt: off
# These beats make the same claim as another.
_LIKE = {
    "inside": "route", "teach": "descent", "teach_rate": "rate", "move_thread": "fool",
    "same_job": "bet", "drink": "receipt", "patch": "crossing", "real_ones": "scale",
    "cache": "cost", "desk_softmax": "negative", "same_trick": "gibberish",
    **dict.fromkeys(("weak_link", "cover", "parts", "break"), "gauge"),
}
# Away from a beat, the open part of the cabinet makes the claim.
_OF_A_PART = {
    Focus.DESK: "carry_over", Focus.RODS: "lookup", Focus.QUERY: "query", Focus.DIALS: "threads",
    Focus.THREAD: "racks", Focus.BEADS: "mix", Focus.MLP: "mlp", Focus.ROUTE: "route",
    Focus.JOBS: "gallery", Focus.COPYING: "circuit", Focus.DRUM: "drum", Focus.PULLING: "gauge",
    Focus.TEACHING: "descent", Focus.PRACTICE: "teach_drum", Focus.THICKET: "cost",
    Focus.TOWERS: "scale", Focus.LENS: "lens", Focus.RECEIPT: "receipt", Focus.TWINS: "carry",
    Focus.LOOKERS: "lookers", Focus.CLOCKS: "clocks", Focus.NEIGHBOURS: "neighbours",
    Focus.SENSES: "senses", Focus.LAYERS: "lens",
}
# fmt: on


def claim(facts: Facts) -> str:
    """It is empty where the screen's own headline is a result already, or tells of the end."""
    if facts.scene.last_action.topic == Topic.FINISHED:
        return ""
    if facts.scene.selection.focus == Focus.CHAT:
        name = _of_the_chat(ChatReading(facts.state))
    else:
        name = _subject(facts)
        name = _LIKE.get(name, name)
        can_be_judged = name in _JUDGES and not facts.state.working and facts.scene.inputs.tokens
        name = (_JUDGES[name](facts) if can_be_judged else "") or name
    if name == "lookers" and leaders(facts.state) and (key := subjects.place_sought(facts.state)):
        return facts.say("claim.looked_at", key=facts.letter(key))
    return facts.say(f"claim.{name}") if f"claim.{name}" in facts.words.entries else ""


def _subject(facts: Facts) -> str:
    """Name the beat that what is on show belongs to, which the presenter may have changed."""
    scene, beat, card = facts.scene, facts.state.beat, facts.scene.staged_card
    focus = scene.selection.focus
    if beat and (type(card) is type(beat.card) if card else focus == beat.focus):
        return "bet" if beat.round and beat.name != "game_over" else beat.name
    if card:
        owners = [each for each in BEAT_NAMED.values() if type(each.card) is type(card)]
        return min(owners, key=lambda each: each.aside).name if owners else "size"
    return _OF_A_PART.get(focus, "crank" if has_crank(scene) else "size")


# Each judge names a claim, or gives "" to leave the plain one.


def _name(facts: Facts) -> str:
    result = own_name.result(facts.state)
    if facts.scene.tour.running == Running.FINISHING:
        return ""
    return (
        "name_missed" if result.missed else "name_copied" * bool(result.guessed and result.fetched)
    )


def _fool(facts: Facts) -> str:
    if not any(aim.query == facts.asker for aim in facts.scene.inputs.aims):
        return ""
    left_alone = facts.state.trace_unaimed().probs[facts.asker].argmax()
    return "not_fooled" if left_alone == facts.best.token else "fooled"


def _note(facts: Facts) -> str:
    tag = tags(facts.state).get(facts.asker)
    return "tagged" * bool(tag and tag.right and facts.state.heads_doing("previous"))


def _circuit(facts: Facts) -> str:
    if has_one_layer(facts.state.machine):
        return "one_layer"
    return "induction" * bool(facts.state.heads_doing("induction") and copies_by_tag(facts))


def _jobs(facts: Facts) -> str:
    have_jobs = facts.state.heads_doing("previous") or facts.state.heads_doing("induction")
    return "jobs" * bool(have_jobs and facts.scene.inputs.step)


def _jump(facts: Facts) -> str:
    if (jump := jump_of(facts.state.machine)) is None:
        return "no_jump"
    return "jumped" * bool(facts.scene.inputs.step >= jump.end and facts.state.copiers)


def _gauge(facts: Facts) -> str:
    pulled = facts.scene.inputs.pulled
    if not (pulled and facts.state.drawn_whole):
        return ""
    copying = scores_with(facts, pulled, frozenset())
    english = scores_with(facts, pulled, frozenset(), english=True)
    if not (copying and english):
        return ""
    if (verdict := verdict_on(*copying)) != "wrecked":
        return "never_copied" if verdict == "never" else "survives"
    if verdict_on(*english) != "holds":
        return "unfair"
    return "needs_copiers" if pulled <= facts.state.copiers else "fair"


def _control(facts: Facts) -> str:
    pulled, found = facts.scene.inputs.pulled, trial(facts.state)
    if found and found.needs_copiers:
        return "controlled"
    if pulled and has_copied(facts):
        return "survives"
    return "not_copied" if pulled and pulled == facts.state.copiers else ""


def _rivals(facts: Facts) -> str:
    scene, state = facts.scene, facts.state
    if scene.tour.covered or not scene.shows(cards.Rivals):
        return ""
    due = letter_due(scene.tour.word, text_of(scene.inputs.tokens[: facts.asker + 1]))
    right = [state.label(int(each.chances.argmax())) == due for each in subjects.rivals(state)]
    return "only_ours" * (right == [True, False, False])


def _unless(is_untrue: Callable[[Facts], object], other: str) -> Callable[[Facts], str]:
    return lambda facts: other if is_untrue(facts) else ""


_without_positions = _unless(lambda facts: POSITIONS in facts.scene.inputs.pulled, "no_positions")
_JUDGES: dict[str, Callable[[Facts], str]] = {
    "name": _name, "fool": _fool, "note": _note, "circuit": _circuit, "no_jobs": _jobs,
    "jump": _jump, "gauge": _gauge, "control": _control, "rivals": _rivals,
    "waves": _without_positions, "clocks": _without_positions,
    "move_note": lambda facts: _fool(facts) or "fool" * has_one_layer(facts.state.machine),
    "threads": _unless(lambda facts: facts.scene.inputs.turns, "shared_out"),
    "route": _unless(lambda facts: has_arrived(facts.state), "read_out"),
    "gibberish": _unless(has_copied, "copied"),
    "descent": _unless(has_learned, "learned"),
    "rate": _unless(is_wrecked, "wrecked"),
    "cost": _unless(lambda facts: facts.scene.writing.cache, "cached"),
    "lamps": _unless(lambda facts: facts.state.copiers, "has_copiers"),
    "negative": _unless(lambda facts: facts.scene.sheet.softmax, "positive"),
    "overflow": _unless(lambda facts: facts.scene.sheet.stable, "stable"),
    "desk_mask": _unless(lambda facts: facts.scene.sheet.masked, "baffle"),
}  # fmt: skip


def _of_the_chat(chat: ChatReading) -> str:
    talk, answer = chat.talk, chat.page.answer_text
    has_answered = talk.last.ended
    if chat.is_steered:
        return "forked"
    match chat.tray:
        case Tray.LINES:
            verdict = verdicts.of_hidden_line(talk.system, answer) if has_answered else ""
            return {"pirate": "steered", "plain": "not_steered"}.get(verdict, "one_text")
        case Tray.STORIES:
            story, piece = story_in(talk), (chat.first_piece or "").strip()
            is_fooled = story and talk.moved and chat.knows_the_story and piece == story.wrong
            return "fooled" if is_fooled else "fool_chat"
        case Tray.NAME:
            forgot = has_answered and talk.covered and not verdicts.holds_name(talk.name, answer)
            return "forgot" if forgot else "cover_name"
        case Tray.CURVE:
            curves = [chat.curves[curve] for curve in Curve] if talk.pulls == PULLS else []
            if not (has_answered and curves and all(len(each) > PULLS for each in curves)):
                return "gauge"
            keeps = verdicts.holds_name(talk.name, answer)
            verdict = verdicts.of_pulling(keeps, *(each[-1] for each in curves))
            return {"lost": "keeps_facts", "kept": "survives"}.get(verdict, "gauge")
        case Tray.BRIDGE:
            year = year_in(answer) if has_answered and talk.last.question == BRIDGE else ""
            is_read = talk.card and not talk.covered and year == year_in(talk.card)
            if talk.card and not (talk.covered or year):
                return "has_card"
            return "makes_up" if not year else "retrieved" if is_read else "hallucinated"
    if chat.twin_test and chat.twin_answer:
        return "base_model"
    return "forked" if talk.forks else "ask"
