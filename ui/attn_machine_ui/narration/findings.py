"""Each beat's measured sentence. Where the machine does not do the thing, the sentence says so."""

from collections.abc import Callable

from attn_machine.exhibit import cards
from attn_machine.exhibit.card import CardKind
from attn_machine.exhibit.last_action import Event
from attn_machine.exhibit.measuring import subjects
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.measure.jump import jump_of
from attn_machine.measure.roles import NO_ROLE, role_of
from attn_machine.model.ablation import POSITIONS
from attn_machine.model.generation import memory_bills
from attn_machine.probes import workings
from attn_machine_ui.i18n.words import in_bytes, percent, signed
from attn_machine_ui.narration import lamp_findings, sums
from attn_machine_ui.narration.cabinet_findings import OF_THE_CABINET
from attn_machine_ui.narration.captions import Facts, Figures, Finder, head_name, news
from attn_machine_ui.narration.desk_findings import desk_finding
from attn_machine_ui.narration.experiment_findings import OF_EXPERIMENTS
from attn_machine_ui.narration.formulas import (
    input_figures,
    mask_figures,
    sampling_figures,
)
from attn_machine_ui.narration.gauge_findings import gauge
from attn_machine_ui.narration.tag_findings import tag_read, tag_sought
from attn_machine_ui.narration.teaching_findings import OF_TEACHING

# A touch on another part usually replaces a beat's finding with that part's news. Each finding here
# stays for the events beside it, since it answers them already.
_ALSO_ANSWERS = {
    "bet": {Event.BET},
    "three_steps": {Event.LOOKS},
    "added": {Event.LOOKS, Event.FIRING, Event.SHUT},
    "roles": {Event.LOOKS, Event.TURNED, Event.PULLED},
    "copies": {Event.TURNED, Event.PULLED},
    "note": {Event.LOOKS, Event.TURNED, Event.PULLED},
    "rests": {Event.LOOKS, Event.TURNED, Event.PULLED},
    "gauge": {Event.TURNED, Event.PULLED},
    "cover": {Event.PULLED},
    "tag": {Event.LOOKS, Event.TURNED, Event.PULLED},
    "hidden": {Event.LOOKS},
    "beads": {Event.TURNED, Event.PULLED},
    "job": {Event.TURNED, Event.PULLED},
    "error": {Event.TURNED},
    "learning": {Event.TURNED},
    "pulling": {Event.TURNED, Event.PULLED},
}
_UPSTAGING = {Event.CHANCE, Event.TURNED, Event.PULLED}  # Only these do so on the cabinet.


# While a beat of the cabinet shows its numbers, the sentence is about its card. A card that is not
# here has a sentence of its own.
_OF_CARDS: dict[CardKind, Event | str] = {
    cards.Input: "input", cards.Score: "scored", cards.Softmax: Event.LOOKS, cards.Map: Event.LOOKS,
    cards.Mix: Event.LOOKS, cards.Addition: "added", cards.Tube: Event.MAGNIFIED,
    cards.Chart: "jump", cards.Parts: "gauge", cards.Memory: "memory",
}  # fmt: skip


def finding(beat: Beat, facts: Facts, of_its_card: Finder) -> str:
    scene, name, card = facts.scene, beat.finding, facts.card_in_view
    if scene.at_desk:
        return desk_finding(str(name), scene.sheet, facts.say)
    if not facts.state.drawn_whole:
        covered = scene.selection.overlay and not scene.shows(cards.Deeper)
        finder = lamp_findings.of_card if covered else lamp_findings.FINDERS.get(name)
        return lamp_findings.once_run(finder, facts) if finder else ""
    if scene.tour.covered or not (name or beat.card):
        return ""
    if beat.aside and card and type(card) is type(beat.card):
        name = _OF_CARDS.get(type(card))
    elif (card or scene.from_above) and name in OF_THE_CABINET:  # Its part is out of sight.
        return news(facts, scene.last_action.event)
    if name is not None:
        return measured(name, facts)
    return of_its_card(facts) if _is_left_to_answer(facts) else news(facts, scene.last_action.event)


def measured(name: Event | str, facts: Facts) -> str:
    """The finding of that name, unless the visitor has just touched something else."""
    event, has_letters = facts.scene.last_action.event, bool(facts.scene.inputs.tokens)
    if name in OF_TEACHING:
        return OF_TEACHING[name](facts)
    if name in OF_EXPERIMENTS:
        return OF_EXPERIMENTS[name](facts) if _is_left_to_answer(facts) else news(facts, event)
    if name in OF_THE_CABINET:
        # Until the route's crank is at the top, a glass has nothing to tell.
        is_upstaged = event in _UPSTAGING - _ALSO_ANSWERS.get(name, set()) and name != "route"
        return (
            OF_THE_CABINET[name](facts) if has_letters and not is_upstaged else news(facts, event)
        )
    if event not in {Event.GUESS, Event.ASKED, *_ALSO_ANSWERS.get(name, ())}:
        return news(facts, event)
    if isinstance(name, Event):
        return news(facts, name)
    if name in _OF_THE_MACHINE:
        return _OF_THE_MACHINE[name](facts)
    return _OF_THE_TEXT[name](facts) if has_letters else facts.say("news.empty")


def _is_left_to_answer(facts: Facts) -> bool:
    """There is a text, and no score or tube has been opened over the experiment."""
    opened = facts.scene.last_action.event in (Event.SCORED, Event.MAGNIFIED)
    return bool(facts.scene.inputs.tokens) and not opened


def _bet(facts: Facts) -> str:
    bet = facts.scene.last_action.bet
    if bet is None:
        return news(facts, Event.GUESS)
    return facts.say(
        "finding.bet_same" if bet == facts.best.token else "finding.bet_other",
        bet=facts.symbol(bet),
        bet_chance=percent(float(facts.state.chances[bet])),
    )


def _waves(facts: Facts) -> str:
    if POSITIONS in facts.scene.inputs.pulled:
        return facts.say("finding.no_waves")
    _, waves = workings.some_waves(facts.state.weights)
    place = subjects.place_shown(facts.scene, facts.asker)
    fast, *_, slow = (signed(float(wave[place])) for wave in waves)
    return facts.say("finding.waves", place=place + 1, fast=fast, slow=slow)


def _twins(facts: Facts) -> str:
    if POSITIONS in facts.scene.inputs.pulled:
        return facts.say("finding.no_waves")
    pair = workings.equal_letters(facts.scene.inputs.tokens, facts.asker)
    if pair is None:
        return facts.say("finding.no_twins")
    return facts.say(
        "finding.twins", twin=facts.letter(pair[0]), first=pair[0] + 1, second=pair[1] + 1
    )


def _top_score(facts: Facts) -> str:
    head = facts.scene.selection.lifted
    if head is None:
        return news(facts, Event.LOOKS)
    return facts.say("finding.top_score", **facts.about_key(head, earned=True))


def _three_steps(facts: Facts) -> str:
    head = facts.scene.selection.lifted
    if head is None or head in facts.scene.inputs.pulled or facts.scene.inputs.is_steered:
        return news(facts, Event.LOOKS)
    return facts.say("finding.three_steps", **facts.about_key(head))


def _scored(facts: Facts) -> str:
    return news(facts, Event.SCORED) if isinstance(facts.card, cards.Score) else _top_score(facts)


def _hidden(facts: Facts) -> str:
    figures = mask_figures(facts)
    return facts.say("finding.hidden" if figures["later"] else "finding.none_hidden", **figures)


def _added(facts: Facts) -> str:
    source = subjects.source_shown(facts.scene)
    shown = sums.addition_sum(facts.trace, source, facts.asker, facts.column)
    before, added, *others, after = map(signed, shown)
    figures = {"column": facts.column + 1, "before": before, "added": added, "after": after}
    if others:
        return facts.say("finding.added_head", others=others[0], **figures)
    return facts.say("finding.added_mlp", **figures)


def _logit(facts: Facts) -> str:
    return facts.say(
        "finding.logit", score=signed(float(facts.trace.logits[facts.asker, facts.best.token]))
    )


def _copies(facts: Facts) -> str:
    follower = workings.what_followed(facts.scene.inputs.tokens, facts.asker)
    if follower is None:
        return facts.say("finding.nothing_to_copy")
    token = int(facts.trace.tokens[follower])
    return facts.say(
        "finding.copies" if token == facts.best.token else "finding.fails_to_copy",
        follower=facts.letter(follower),
        its_chance=percent(float(facts.state.chances[token])),
    )


def _unless_there_is(role: str, facts: Facts) -> str:
    """Say that the machine as it stands has no head in this role, or else say nothing."""
    heads = facts.state.heads_doing(role)
    if heads is None:
        return facts.say("label.measuring")
    return "" if heads else facts.say(f"finding.no_{role}")


def _rests(facts: Facts) -> str:
    head = facts.scene.selection.lifted
    if lacking := _unless_there_is("induction", facts):
        return lacking
    copiers = facts.state.heads_doing("induction") or []
    nothing_to_copy = workings.what_followed(facts.scene.inputs.tokens, facts.asker) is None
    if head and head in copiers and nothing_to_copy:
        on_spaces, on_first = workings.resting_places(facts.trace, head, facts.asker)
        for place, share in (("first", on_first), ("spaces", on_spaces)):
            if share > 0.5:
                name = head_name(head, facts.words)
                return facts.say(f"finding.rests_on_{place}", head=name, weight=percent(share))
    return news(facts, Event.LOOKS)


def _diet(facts: Facts) -> str:
    description = facts.state.machine.description
    drills = description.recipe.get("drill_rows")
    if drills is None:
        diet = "unknown"
    else:
        diet = "drills" if not description.books else "both" if drills else "books"
    count = len(description.books)
    books = facts.words("finding.one_book" if count == 1 else "finding.books", count=count)
    return facts.say(f"finding.diet_{diet}", books=books, copy=percent(description.record[-1].copy))


def _roles(facts: Facts) -> str:
    scene = facts.scene
    shares = facts.state.shares
    if shares is None:
        return facts.say("label.measuring")
    roles = {
        head: role_of(shares[head.name])
        for head in facts.shape.heads
        if head not in scene.inputs.pulled
    }
    employed = [head for head, role in roles.items() if role != NO_ROLE]
    if not employed:
        return facts.say("finding.no_roles")
    head = next((head for head in employed if head == scene.selection.lifted), employed[0])
    return facts.say(
        "finding.roles",
        count=len(employed),
        head=head_name(head, facts.words),
        share=percent(shares[head.name][roles[head]]),
        habit=facts.words(f"habit.{roles[head]}"),
    )


def _jump(facts: Facts) -> str:
    machine = facts.state.machine
    jump = jump_of(machine)
    if jump is None:
        return facts.say("finding.no_jump", copy=percent(machine.record[-1].copy))
    before, after = machine.moment_at(jump.start), machine.moment_at(jump.end)
    return facts.say(
        "finding.jump",
        start=f"{jump.start:,}",
        end=f"{jump.end:,}",
        before=percent(before.copy),
        after=percent(after.copy),
        first_loss=f"{machine.record[0].loss:.1f}",
        loss=f"{before.loss:.1f}",
    )


def _memory(facts: Facts) -> str:
    card = facts.scene.card_of(cards.Memory)
    bill = memory_bills(facts.shape)[card.bill if card else 0]
    return facts.say(
        "finding.memory",
        model=bill.model or facts.words("memory.ours"),
        numbers=f"{bill.numbers_per_token:,}",
        each=in_bytes(bill.bytes_per_token),
        tokens=f"{bill.tokens:,}",
        total=in_bytes(bill.total_bytes),
    )


def _saying(name: str, figures: Callable[[Facts], Figures]) -> Finder:
    """These findings need no figures but their formulas'."""
    return lambda facts: facts.say(f"finding.{name}", **figures(facts))


_OF_THE_TEXT: dict[str, Finder] = {
    "bet": _bet, "waves": _waves, "twins": _twins, "tag": tag_sought, "scored": _scored,
    "hidden": _hidden, "added": _added, "logit": _logit, "copies": _copies, "note": tag_read,
    "rests": _rests, "three_steps": _three_steps,
    "input": _saying("input", input_figures),
    "temperature": _saying("temperature", sampling_figures),
}  # fmt: skip
_OF_THE_MACHINE: dict[str, Finder] = {
    "diet": _diet, "roles": _roles, "jump": _jump, "gauge": gauge, "memory": _memory,
}  # fmt: skip
