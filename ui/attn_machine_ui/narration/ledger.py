"""The desk's working as a table, for the screen, the worksheet and the exports alike."""

from dataclasses import dataclass

import numpy as np

from attn_machine.arrays import Doubles
from attn_machine.desk.sheet import Page, Sheet
from attn_machine.desk.steps import steps_of
from attn_machine.desk.working import work
from attn_machine.exhibit.scene import Scene
from attn_machine.exhibit.tour.desk_beats import desk_beat
from attn_machine_ui.i18n.words import Words


@dataclass(frozen=True)
class Columns:
    """Some columns under one heading, with a row for each word."""

    result: str
    heading: str
    numbers: Doubles  # [word, column]
    hidden: np.ndarray | None = None  # by the mask
    query: Doubles | None = None  # stands above them
    total: Doubles | None = None  # and this below

    def is_hidden(self, row: int, column: int) -> bool:
        return self.hidden is not None and bool(self.hidden[row, column])


def ledger(sheet: Sheet, words: Words) -> list[Columns]:
    return (_all_words if sheet.page == Page.ALL_WORDS else _one_word)(sheet, words)


def _all_words(sheet: Sheet, words: Words) -> list[Columns]:
    working = work(sheet)
    scores = words(
        "ledger.all_scaled" if sheet.scaled else "ledger.all_scores", d=working.keys.shape[1]
    )
    return [
        Columns("scores", scores, working.scaled, working.hidden),
        Columns("weights", words("ledger.all_weights"), working.weights),
        Columns("context", words("ledger.all_context"), working.context),
    ]


def _one_word(sheet: Sheet, words: Words) -> list[Columns]:
    working, asker = work(sheet), sheet.asker
    query, total = working.queries[asker], working.total[asker : asker + 1]
    way = "projected" if sheet.projected else "simple"

    def down(result: str, heading: str, last_score: bool = False, summed: bool = False) -> Columns:
        return Columns(
            result,
            words(f"ledger.{heading}", d=len(query)),
            getattr(working, result)[asker, :, None],
            hidden=working.hidden[asker, :, None] if last_score else None,
            total=total if summed else None,
        )

    table = [
        Columns(
            "inputs",
            words("ledger.inputs"),
            np.array(sheet.inputs),
            query=None if sheet.projected else query,
        ),
        Columns("keys", words("ledger.keys"), working.keys, query=query),
        Columns("products", words(f"ledger.products_{way}"), working.products[asker]),
        down("scores", "scores", not sheet.scaled, not sheet.scaled and not sheet.softmax),
        down("scaled", "scaled", True, not sheet.softmax),
        down("terms", "terms_stable" if sheet.stable else "terms", summed=True),
        down("weights", "weights"),
        Columns("values", words("ledger.values"), working.values),
        Columns(
            "weighted",
            words(f"ledger.weighted_{way}"),
            working.weighted[asker],
            total=working.context[asker],
        ),
    ]
    used = {
        "keys": sheet.projected,
        "values": sheet.projected,
        "scaled": sheet.scaled,
        "terms": sheet.softmax,
    }
    return [columns for columns in table if used.get(columns.result, True)]


def so_far(table: list[Columns], scene: Scene) -> list[Columns]:
    """Without the columns of later lessons, unless the pencil has gone on into them."""
    sheet, steps, lesson = scene.sheet, steps_of(scene.sheet), desk_beat(scene)
    end = lesson.sheet.reached if lesson and lesson.sheet else None
    if end is None or end not in steps or sheet.reached not in steps[: steps.index(end) + 1]:
        return table
    return table[: [columns.result for columns in table].index(end.result) + 1]
