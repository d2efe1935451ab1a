"""The training loop. It knows no screen: whoever runs it watches the steps go by."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from random import Random

import numpy as np
import torch

from attn_machine.arrays import Floats
from attn_machine.measure.copying import copy_exam, own_word_passages
from attn_machine.measure.roles import role_shares
from attn_machine.model.shape import Shape
from attn_machine.model.weights import weights_from
from attn_machine.store.machine import Description, Machine, Moment
from attn_machine.store.machine_file import FORMAT
from attn_machine.store.recipe import Recipe
from attn_machine.text.alphabet import ALPHABET
from attn_machine.training.batches import batches
from attn_machine.training.books import Book
from attn_machine.training.carrying_on import handover
from attn_machine.training.torch_model import Transformer

HELD_OUT_BATCHES = 5


class Trainer:
    """Starts from random weights, or carries `earlier` on from its recorded step `first_step`."""

    def __init__(
        self,
        books: Sequence[Book],
        recipe: Recipe,
        earlier: Machine | None = None,
        first_step: int = 0,
        layers: int = Shape.n_layers,
    ) -> None:
        # One thread adds numbers in one order, so that a seed gives the same machine again.
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        torch.manual_seed(recipe.seed)
        self.books = books
        self.recipe = recipe
        self.first_step = first_step
        self.shape = earlier.shape if earlier else Shape(n_layers=layers)
        self.model = Transformer(self.shape, recipe.embedding_spread)
        self._recorded: list[tuple[Moment, dict[str, Floats]]] = []
        self._held_out = self._draw_held_out()
        self._own_word_test = own_word_passages([book.held_out for book in books]) if books else []
        self._credits = [credit for book in books for credit in book.credits]
        self._stored_recipe = recipe.as_stored()
        if earlier is None:
            self._record(0)
        else:
            self._take_over(earlier)

    def run(self) -> Iterator[Moment]:
        """Train, giving the latest measurements after each step."""
        recipe = self.recipe
        texts = [book.training for book in self.books]
        to_record = set(recipe.recorded_steps())
        optimizer = torch.optim.AdamW(
            self.model.parameters(),
            betas=recipe.betas,
            weight_decay=recipe.weight_decay,
            fused=True,
        )
        supply = batches(Random(recipe.seed), texts, recipe, self.shape.n_ctx + 1)
        for step in range(self.first_step + 1, recipe.steps + 1):
            batch = next(supply)
            emphasis = None if batch.emphasis is None else torch.from_numpy(batch.emphasis)
            optimizer.param_groups[0]["lr"] = recipe.rate_at(step, self.first_step)
            optimizer.zero_grad()
            torch.autograd.backward(self.model.loss(torch.from_numpy(batch.tokens), emphasis))
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), recipe.gradient_clip)
            optimizer.step()
            if step in to_record:
                self._record(step)
            yield self._recorded[-1][0]

    def machine(self, name: str) -> Machine:
        """Every step recorded so far."""
        description = Description(
            format=FORMAT,
            shape=self.shape,
            alphabet=ALPHABET,
            recipe=self._stored_recipe,
            books=self._credits,
            record=[moment for moment, _ in self._recorded],
            own_word_test=self._own_word_test,
        )
        snapshots = [tensors for _, tensors in self._recorded]
        stacked = {key: np.stack([tensors[key] for tensors in snapshots]) for key in snapshots[0]}
        return Machine(name, description, stacked)

    def _take_over(self, earlier: Machine) -> None:
        self._recorded = [
            (moment, {name: tensor[index] for name, tensor in earlier.tensors.items()})
            for index, moment in enumerate(earlier.record)
            if moment.step <= self.first_step
        ]
        self.model.take(self._recorded[-1][1])
        self._stored_recipe["earlier"] = asdict(handover(earlier, self.first_step, self._credits))
        self._own_word_test = self._own_word_test or earlier.description.own_word_test
        credits = [*earlier.description.books, *self._credits]
        self._credits = list({credit.sha256: credit for credit in credits}.values())

    def _draw_held_out(self) -> list[torch.Tensor]:
        """Plain text from the books' ends or, with no books, drills that training will not see."""
        texts = [book.held_out for book in self.books]
        mix = self.recipe.books_only() if texts else self.recipe
        supply = batches(Random("held out"), texts, mix, self.shape.n_ctx + 1)
        return [torch.from_numpy(batch.tokens) for batch in islice(supply, HELD_OUT_BATCHES)]

    def _record(self, step: int) -> None:
        tensors = self.model.export()
        weights = weights_from(tensors, self.shape)
        with torch.no_grad():
            loss = sum(float(self.model.loss(batch)) for batch in self._held_out) / HELD_OUT_BATCHES
        copy = copy_exam().score(weights)
        moment = Moment(step, round(loss, 4), round(copy, 4), role_shares(weights))
        self._recorded.append((moment, tensors))
