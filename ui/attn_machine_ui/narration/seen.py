"""Whether the visitor has seen a beat's part work. Only then is it given its real name."""

from collections.abc import Callable

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.cabinet.travel import WORKED
from attn_machine.exhibit.changes.cabinet_actions import has_arrived
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.measure.jump import jump_of
from attn_machine.probes.workings import what_followed
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.tag_findings import copies_by_tag
from attn_machine_ui.narration.teaching_findings import has_learned, is_wrecked


def has_worked(beat: Beat, facts: Facts) -> bool:
    """Ask this only once the visitor has done something. For most beats, anything will do."""
    shown = _SHOWN_BY.get(beat.name)
    return bool(facts.scene.inputs.tokens) and (shown is None or shown(facts))


def _has_met_the_best_key(facts: Facts) -> bool:
    reading = Reading(facts.state)
    scores, dial = reading.scores, reading.dial
    return scores is not None and dial is not None and dial <= int(scores.argmax())


def has_copied(facts: Facts) -> bool:
    ids = facts.scene.inputs.ids
    follower = what_followed(ids, facts.asker)
    return follower is not None and ids[follower] == facts.best.token


def _is_past_the_jump(facts: Facts) -> bool:
    jump = jump_of(facts.state.machine)
    return jump is None or facts.scene.inputs.step >= jump.end


_SHOWN_BY: dict[str, Callable[[Facts], bool]] = {
    "racks": lambda facts: facts.state.thread_end(facts.asker) not in (None, facts.asker),
    "query": _has_met_the_best_key,
    "threads": lambda facts: bool(facts.scene.inputs.turns),
    "baffle": lambda facts: facts.scene.selection.letter is not None,
    "mix": lambda facts: facts.scene.selection.notch > WORKED,
    "stream": lambda facts: facts.scene.selection.notch <= WORKED,
    "route": lambda facts: has_arrived(facts.state),
    "inside": lambda facts: has_arrived(facts.state),
    "gibberish": has_copied,
    "circuit": copies_by_tag,
    "jump": _is_past_the_jump,
    "no_jobs": _is_past_the_jump,
    **dict.fromkeys(("teach", "descent", "blame"), has_learned),
    **dict.fromkeys(("teach_rate", "rate"), is_wrecked),
    "cover": lambda facts: not facts.scene.inputs.pulled,
    "cache": lambda facts: facts.scene.writing.cache,
    "scale": lambda facts: has_arrived(facts.state),
}
