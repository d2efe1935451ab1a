"""The desk's nine lessons, and a tenth that carries them over to the machine."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from attn_machine.desk.sheet import EXAMPLE, Cell, Page, Sheet, Step, Switch
from attn_machine.exhibit import cards
from attn_machine.exhibit.scene import Focus, Scene
from attn_machine.exhibit.tour.beat import Beat

Tool = Switch | Literal["nudge", "steps"]
Pane = Literal["score", "mix"]
BOTH_PANES: tuple[Pane, ...] = ("score", "mix")


@dataclass(frozen=True)
class DeskBeat(Beat):
    """A lesson lays out only what it is about."""

    tools: tuple[Tool, ...] = ()  # the controls that its instruction needs
    panes: tuple[Pane, ...] = ("score",)  # of arrows
    dim: tuple[str, ...] = ()  # columns of the working, by their results, "arrows" or "matrices"


# Softmax is written the naive way until its lesson has shown why it should not be.
_SCORED = Sheet(stable=False, reached=Step("scores", 5), step=Step("scores", 2))
_WEIGHED = Sheet(stable=False, reached=Step("weights", 5), step=Step("weights", 2))
_PROJECTED = Sheet(projected=True, scaled=True)
_OPPOSED = replace(_WEIGHED, step=Step("weights", 5), cell=Cell("inputs", 5, 1)).with_number(
    Cell("inputs", 5, 1), -2.0
)
_LARGE = tuple(tuple(round(30 * number, 2) for number in row) for row in EXAMPLE["inputs"])
_ALL_PROJECTED = replace(_PROJECTED, page=Page.ALL_WORDS)
_SCORING = "products", "scores", "scaled", "terms"


def _lesson(number: int, name: str, finding: str, sheet: Sheet, mark: str, **more: Any) -> DeskBeat:
    return DeskBeat(
        number, name, Focus.DESK, finding, book="desk_lesson", sheet=sheet, mark=mark, **more
    )


# fmt: off
DESK_BEATS = (
    _lesson(1, "why", "desk_context", Sheet(page=Page.WHY), "diagram"),
    _lesson(2, "dot", "desk_scores", _SCORED, "scores.5.0"),
    _lesson(2, "length", "desk_scores", replace(_SCORED, asker=4, cell=Cell("inputs", 4, 0)),
            "more", tools=("nudge",), dim=("products",)),
    _lesson(3, "by_sum", "desk_weights", replace(_WEIGHED, softmax=False), "weights.5.0",
            dim=("products", "arrows")),
    _lesson(3, "negative", "desk_weights", replace(_OPPOSED, softmax=False), "softmax.on",
            tools=("softmax",), dim=("products",)),
    _lesson(3, "desk_softmax", "desk_weights", replace(_OPPOSED, step=Step("terms", 5)), "more",
            tools=("nudge",), dim=("products", "arrows")),
    _lesson(3, "overflow", "desk_weights", replace(_WEIGHED, inputs=_LARGE, step=Step("terms", 1)),
            "stable.on", tools=("stable",), dim=("products", "arrows")),
    _lesson(4, "context", "desk_context", Sheet(step=Step("context", -1, 0)), "desk plate",
            panes=("mix",), dim=_SCORING),
    _lesson(5, "all_rows", "desk_loops", Sheet(page=Page.ALL_WORDS, looped=True), "working.on",
            tools=("steps", "looped"), panes=("mix",), dim=("arrows",)),
    _lesson(6, "learnable", "desk_query", replace(_PROJECTED, step=Step("queries", -1, 0)),
            "w_query.0.1", panes=BOTH_PANES, dim=(*_SCORING, "weights", "weighted")),
    _lesson(7, "root_d", "desk_dimensions", Sheet(page=Page.DIMENSIONS, dimension=256),
            "dimension", tools=("scaled",)),
    _lesson(8, "two_weights", "desk_weights", _PROJECTED, "inputs.4.2",
            dim=("keys", *_SCORING, "values", "weighted", "arrows")),
    _lesson(9, "desk_mask", "desk_mask", replace(_ALL_PROJECTED, masked=True), "masked.off",
            tools=("masked",), panes=("mix",), dim=("context", "arrows", "matrices")),
    _lesson(9, "limits", "desk_table", _ALL_PROJECTED, "desk words",
            panes=("mix",), dim=("scores", "context", "arrows")),
    Beat(10, "carry_over", Focus.DIALS, "three_steps", "mix", cards.Mix(), lift="induction",
         book="desk_lesson", mark="row"),
)
# fmt: on
_NAMED = {beat.name: beat for beat in DESK_BEATS if isinstance(beat, DeskBeat)}


def desk_beat(scene: Scene) -> DeskBeat | None:
    """None in free play."""
    return _NAMED.get(scene.tour.beat or "")
