from dataclasses import replace
from random import Random

import numpy as np
import pytest

from attn_machine.errors import InputError
from attn_machine.measure.diet import DietChange, diet_change
from attn_machine.measure.jump import jump_of
from attn_machine.measure.passages import vocabulary
from attn_machine.measure.prose import PROSE
from attn_machine.measure.roles import role_of
from attn_machine.store.machine_file import load_machine
from attn_machine.store.recipe import Recipe
from attn_machine.text.alphabet import ALPHABET
from attn_machine.training.__main__ import train
from attn_machine.training.batches import batches
from attn_machine.training.books import read_books
from attn_machine.training.carrying_on import handover, step_to_leave
from attn_machine.training.echoes import Echoes
from attn_machine.training.trainer import Trainer
from attn_machine_ui.commands.cli import main
from tests.machine.test_training import STORY, saved

CHANGE = 6000


def trained(*arguments):
    trainer = Trainer(*arguments)
    list(trainer.run())
    return trainer.machine("m")


@pytest.fixture
def train_here(monkeypatch):
    """Do what the child process of `train` does, without the seconds that it takes to start."""
    monkeypatch.setattr("signal.signal", lambda *_: None)  # Training would take over Ctrl+C.

    def train_here(books, out, earlier=None, **settings):
        assert train(books, str(out), False, False, settings, earlier=earlier) == 0

    return train_here


def with_recipe(machine, recipe):
    return replace(machine, description=replace(machine.description, recipe=recipe))


def test_the_default_machine_is_the_first_release_until_its_diet_changes(machine, v1):
    shared = machine.steps.index(CHANGE) + 1
    assert machine.record[:shared] == v1.record[:shared]
    for name, tensor in machine.tensors.items():
        assert np.array_equal(tensor[:shared], v1.tensors[name][:shared])
        assert not np.array_equal(tensor[shared], v1.tensors[name][shared])
    assert jump_of(machine) == jump_of(v1)
    for head, shares in v1.record[-1].heads.items():
        assert role_of(machine.record[-1].heads[head]) == role_of(shares)


def test_the_change_of_diet_is_told_with_its_cost(machine, v1, twin):
    cost = machine.record[-1].loss - v1.record[-1].loss
    assert diet_change(machine) == DietChange(CHANGE, pytest.approx(cost))
    assert (diet_change(v1), diet_change(twin)) == (None, None)


@pytest.mark.parametrize("earlier", [7, {}, {"step": "6000"}])
def test_a_recipe_that_cannot_be_read_tells_of_no_change(machine, earlier):
    assert diet_change(with_recipe(machine, {"earlier": earlier})) is None


def test_carrying_on_twice_keeps_the_story_straight(machine, v1):
    books = machine.description.books
    assert handover(machine, CHANGE, books).recipe == v1.description.recipe
    resumed = vars(handover(machine, 8100, books))
    again = with_recipe(machine, machine.description.recipe | {"earlier": resumed})
    assert diet_change(again) == diet_change(machine)


def test_a_repeat_is_a_word_that_was_planted_before_and_comes_back_once():
    echoes, repeats = Echoes(Random(0), [PROSE], vocabulary([PROSE])), 0
    for echo in (echoes.draw(65) for _ in range(200)):
        assert len(echo.passage) == 65
        waiting = [echo.passage[letters] for letters in echo.planted]
        for letters in echo.repeats:
            if letters.stop <= 65:
                waiting.remove(echo.passage[letters.start - 1 : letters.stop])
                repeats += 1
    assert repeats > 200


def test_the_loss_dwells_on_repeats_and_passes_over_new_words():
    recipe = Recipe().carrying_on()
    tokens, emphasis = next(batches(Random(0), [PROSE], recipe, 65))
    assert tokens.shape == (48, 65)
    assert (emphasis[: -recipe.echo_rows] == 1).all()
    assert set(emphasis.flat) == {0, 1, recipe.echo_weight}
    for row, counts in zip(tokens, emphasis, strict=True):
        assert set(row[counts > 1]) <= set(row[counts == 0]) <= set(range(ALPHABET.index(" ")))


def test_a_run_goes_on_from_the_very_weights_of_the_step(v1):
    still = replace(Recipe(steps=401).drills_only(), learning_rate=0)
    carried = trained([], still, v1, 400)
    for name, tensor in carried.tensors.items():
        assert np.array_equal(tensor[-1], v1.tensors[name][v1.steps.index(400)])


def test_a_cost_is_given_only_against_a_run_of_the_same_books_and_length(tmp_path):
    books = read_books([saved(tmp_path, STORY.encode())])
    first = trained(books, Recipe(steps=26))
    alike, longer = (trained(books, Recipe(steps=n).carrying_on(), first, 25) for n in (26, 27))
    cost = alike.record[-1].loss - first.record[-1].loss
    assert diet_change(alike) == DietChange(25, pytest.approx(cost))
    assert diet_change(longer) == DietChange(25, None)


def test_train_from_keeps_the_record_and_says_what_changed(v1, tmp_path, capfd, train_here):
    book, out = saved(tmp_path, STORY.encode()), tmp_path / "m.safetensors"
    train_here([str(book)], out, "books-and-drills-v1", step=410, steps=430)
    assert "430/430" in capfd.readouterr().err
    carried = load_machine(out)
    assert (carried.record[:-2], carried.steps[-3:]) == (v1.record[:17], [400, 425, 430])
    assert carried.description.recipe["echo_rows"] > 0
    assert carried.description.recipe["earlier"]["recipe"] == v1.description.recipe
    assert len(carried.description.books) == 7
    assert diet_change(carried) == DietChange(400, None)


def test_a_machine_of_one_layer_is_trained_and_stays_so_when_it_is_carried_on(tmp_path, train_here):
    out = tmp_path / "m.safetensors"
    train_here([], out, steps=2, layers=1)
    first = load_machine(out)
    carried = trained([], Recipe(steps=4).drills_only(), first, step_to_leave(first, None, 4))
    assert (carried.steps, carried.shape.n_layers, carried.parameters) == ([0, 2, 4], 1, 14_590)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--step", "5"], "--step needs --from"),
        (["--from", "gone"], "does not exist"),
        (["--from", "books-only"], "from step 9,000, but the run ends at step 9,000"),
        (["--from", "one-layer", "--step", "0", "--layers", "2"], "leave out --layers"),
    ],
)
def test_what_cannot_be_carried_on_is_refused(flags, cause, tmp_path, capfd):
    assert main(["train", "--out", str(tmp_path / "m"), *flags]) == 2
    assert cause in capfd.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_machine_of_other_sizes_is_not_carried_on(v1):
    wider = replace(v1.description, shape=replace(v1.shape, d_mlp=256))
    with pytest.raises(InputError, match="other sizes"):
        step_to_leave(replace(v1, description=wider), 400, 9000)
