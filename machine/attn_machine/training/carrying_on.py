"""Where a run takes over from an earlier machine, and what it keeps of that machine's story."""

from collections.abc import Sequence

from attn_machine.errors import InputError
from attn_machine.measure.diet import handover_in
from attn_machine.model.shape import OWN_SHAPES
from attn_machine.store.machine import BookCredit, Machine
from attn_machine.store.recipe import Handover


def step_to_leave(earlier: Machine, wanted: int | None, last_step: int) -> int:
    """The recorded step nearest to the one wanted, if a run can go from there to `last_step`."""
    if earlier.shape not in OWN_SHAPES:
        raise InputError(
            f"{earlier.name} has other sizes than the machines that this program trains"
        )
    step = earlier.steps[-1 if wanted is None else earlier.nearest_index(wanted)]
    if step >= last_step:
        raise InputError(
            f"{earlier.name} would carry on from step {step:,}, but the run ends at step "
            f"{last_step:,}: give an earlier --step, or more --steps in all"
        )
    return step


def handover(earlier: Machine, step: int, books: Sequence[BookCredit]) -> Handover:
    # `earlier` may itself have been carried on after `step`. Go back to the recipe in force then.
    recipe = earlier.description.recipe
    while (before := handover_in(recipe)) and before.step >= step:
        recipe = before.recipe
    same_books = _checksums(books) == _checksums(earlier.description.books)
    return Handover(step, recipe, same_books, earlier.steps[-1], earlier.record[-1].loss)


def _checksums(books: Sequence[BookCredit]) -> set[str]:
    return {book.sha256 for book in books}
