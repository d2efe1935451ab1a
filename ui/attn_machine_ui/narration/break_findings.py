"""Door 2's challenge: make the machine forget the name, and leave its English standing."""

from typing import NamedTuple

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.gauge_findings import scores_with, verdict_on


class Outcome(NamedTuple):
    instruction: str = ""
    finding: str = ""
    mark: str = ""


def outcome(facts: Facts) -> Outcome:
    """Judge the pulled heads by both gauges, and by the name that the machine now writes."""
    pulled, reading = facts.scene.inputs.pulled, Reading(facts.state)
    copying = scores_with(facts, pulled, frozenset())
    english = scores_with(facts, pulled, frozenset(), english=True)
    if not copying or not english:
        return Outcome(finding=facts.say("label.measuring"))
    written, wanted = reading.run_on
    wrote = "breaking.still" if written == wanted else "breaking.wrote"

    def told(instruction: str, finding: str, mark: str) -> Outcome:
        scores = facts.say(
            f"breaking.{finding}", copy=percent(copying[0]), english=percent(english[0])
        )
        name = facts.say(wrote, name=reading.name_written) if wanted else ""
        return Outcome(facts.say(f"breaking.{instruction}"), facts.joined(name, scores), mark)

    copiers = facts.state.copiers
    if verdict_on(*copying) == "never":
        return told("go_on", "never", "next")
    if verdict_on(*english) != "holds":
        return told("put_back", "english_fell", _handle(facts, pulled - copiers or pulled))
    remembers = bool(wanted) and written == wanted
    if verdict_on(*copying) != "wrecked" or (remembers and copiers - pulled):
        return told("another", "copies", _handle(facts, copiers - pulled))
    if remembers:  # A short name can be spelt with no copying at all.
        return told("go_on", "lucky", "next")
    return told("won", "fair", "next")


def _handle(facts: Facts, parts: frozenset[object]) -> str:
    """Point to the lowest of these, since all that is above it depends on it."""
    heads = (head for head in facts.shape.heads if head in parts)
    return next((f"handle.{head.name}" for head in heads), "")
