"""What the two gauges show: whether copying is broken, and whether English is broken with it."""

from attn_machine.exhibit.measuring.measurements import Pulled
from attn_machine.measure.roles import strongest
from attn_machine.model.ablation import components, only_heads
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration.captions import Facts, head_name

NO_SKILL = 0.15  # a whole machine that scores less has nothing to lose
SLIGHT = 0.03
WRECKED = 0.5  # of the whole machine's score


def verdict_on(score: float, whole: float) -> str:
    if whole < NO_SKILL:
        return "never"
    if score > whole - SLIGHT:
        return "holds"
    return "wrecked" if score < WRECKED * whole else "slips"


def scores_with(facts: Facts, *pulled: Pulled, english: bool = False) -> list[float]:
    """The list is empty until every score has been measured."""
    known, inputs = facts.state.measurements, facts.scene.inputs
    measure = known.english_score if english else known.copy_score
    scores = [measure(inputs.step, parts, inputs.ablation) for parts in pulled]
    return [] if None in scores else [score or 0 for score in scores]


def gauge(facts: Facts) -> str:
    pulled = facts.scene.inputs.pulled
    copying = scores_with(facts, pulled, frozenset())
    english = scores_with(facts, pulled, frozenset(), english=True)
    if not copying or not english:
        return facts.say("label.measuring")
    copy, whole = map(percent, copying)
    entry = "gauge" if not pulled else "gauge_pulled" if only_heads(pulled) else "gauge_parts"
    parts = len(components(facts.shape))
    return facts.say(
        "finding.fair" if pulled else "finding.fair_whole",
        copying=facts.say(
            f"finding.{entry}", count=len(pulled), parts=parts, copy=copy, whole=whole
        ),
        copy=copy,
        english=percent(english[0]),
        whole_english=percent(english[1]),
        on_copying=facts.say(f"verdict.copying_{verdict_on(*copying)}"),
        on_english=facts.say(f"verdict.english_{verdict_on(*english)}"),
    )


def cover(facts: Facts) -> str:
    copiers = facts.state.copiers
    if not copiers:
        return facts.say("finding.no_induction")
    best = strongest(facts.state.roles, facts.shape, "induction")
    copying = scores_with(facts, frozenset(), frozenset({best}), copiers)
    english = scores_with(facts, copiers, frozenset(), english=True)
    if not copying or not english:
        return facts.say("label.measuring")
    return facts.say(
        "finding.cover_english",
        copying=facts.say(
            "finding.cover" if len(copiers) > 1 else "finding.cover_alone",
            head=head_name(best, facts.words),
            count=len(copiers),
            **dict(zip(("whole", "one", "all"), map(percent, copying), strict=True)),
        ),
        english=percent(english[0]),
        whole_english=percent(english[1]),
        on_english=facts.say(f"verdict.english_{verdict_on(*english)}"),
    )
