import json
from itertools import islice
from random import Random

import numpy as np
import pytest

from attn_machine.measure.prose import PROSE
from attn_machine.store.recipe import MOST_RECORDED, Recipe
from attn_machine.text.alphabet import ALPHABET, QUEEN_EXAMPLE
from attn_machine.training.batches import batches
from attn_machine.training.books import read_books
from attn_machine.training.trainer import Trainer

STORY = f"“Don’t!” said the naïve café owner.\n{PROSE}\n" * 5


def saved(folder, data, name="book.txt"):
    (folder / name).write_bytes(data)
    return folder / name


def test_batches_follow_the_recipe_and_never_hold_the_example():
    text, recipe = (PROSE[:200] + " the queen. the queen ") * 30, Recipe()
    for batch, emphasis in islice(batches(Random(0), [text], recipe, 65), 20):
        rows = ["".join(ALPHABET[token] for token in row) for row in batch]
        assert (batch.shape, emphasis) == ((48, 65), None)
        assert not any(QUEEN_EXAMPLE in row for row in rows)
        assert all(row in text for row in rows[: recipe.plain_rows])
        for drill in rows[recipe.plain_rows :][: recipe.drill_rows]:
            assert any(drill[period:] == drill[:-period] for period in range(4, 31))


@pytest.mark.parametrize("steps", [1, 24, 25, 1200, 9000, 9001, 50_000, 10**6])
def test_any_run_is_recorded_from_first_to_last_within_the_size_limit(steps):
    recorded = Recipe(steps=steps).recorded_steps()
    assert recorded == sorted(set(recorded))
    assert (recorded[0], recorded[-1]) == (0, steps)
    assert len(recorded) <= MOST_RECORDED


def test_the_default_recipes_are_the_shipped_machines(machine, twin, v1, one_layer):
    def as_json(recipe):
        return json.loads(json.dumps(recipe.as_stored()))

    assert v1.description.recipe == as_json(Recipe())
    assert twin.description.recipe == as_json(Recipe().books_only())
    for changed in (machine, one_layer):
        carried_on = dict(changed.description.recipe)
        earlier = carried_on.pop("earlier")
        assert (earlier["step"], earlier["recipe"]) == (6000, as_json(Recipe()))
        assert carried_on == as_json(Recipe().carrying_on())
    assert one_layer.description.books == machine.description.books


def test_a_seed_gives_the_same_machine_again(tmp_path):
    books = read_books([saved(tmp_path, STORY.encode())])

    def embedding(seed):
        trainer = Trainer(books, Recipe(steps=5, seed=seed))
        assert [moment.step for moment in trainer.run()] == [0, 0, 0, 0, 5]
        return trainer.machine("m").tensors["embed.W_E"][-1]

    assert np.array_equal(embedding(1), embedding(1))
    assert not np.array_equal(embedding(1), embedding(2))


def test_drills_alone_teach_copying():
    trainer = Trainer([], Recipe().drills_only())
    assert any(moment.copy > 0.5 for moment in islice(trainer.run(), 700))


def test_twelve_short_stories_train(tmp_path):
    paths = [saved(tmp_path, PROSE[n : n + 1300].encode(), f"{n}.txt") for n in range(12)]
    trainer = Trainer(read_books(paths), Recipe(steps=2))
    assert [moment.step for moment in trainer.run()] == [0, 2]
    assert len(trainer.machine("m").description.books) == 12
