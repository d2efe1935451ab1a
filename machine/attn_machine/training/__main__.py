"""The child process that trains. Its order arrives as JSON on standard input.

It saves the machine at every recorded step, so that its death loses none. When it is `watched`,
it reports each save, or its refusal, as a line of JSON in place of a progress bar.
"""

import json
import signal
import sys
from contextlib import suppress
from pathlib import Path
from threading import Event

import psutil
from tqdm import tqdm

from attn_machine.errors import InputError
from attn_machine.exits import INTERRUPTED, complain, exit_status
from attn_machine.files import FileInUseError, check_writable, unused_path
from attn_machine.model.shape import Shape
from attn_machine.store.locating import is_pretrained
from attn_machine.store.machine_file import load_machine, save_machine
from attn_machine.store.recipe import Recipe
from attn_machine.store.torch_folder import HOW_TO_GET_IT, find_torch
from attn_machine.training.books import read_books
from attn_machine.training.carrying_on import step_to_leave

NO_TORCH = (
    f"training needs torch, which is not installed. To download it, run: {HOW_TO_GET_IT}\n"
    "In a checkout, run this instead: make train-setup"
)


def train(
    books: list[str],
    out: str,
    books_only: bool,
    force: bool,
    settings: dict[str, int],
    watched: bool = False,
    earlier: str | None = None,
) -> int:
    path, paths = Path(out), [Path(book) for book in books]
    recipe = Recipe(
        steps=settings.get("steps", Recipe.steps), seed=settings.get("seed", Recipe.seed)
    )
    if books_only and not books:
        raise InputError("--books-only needs at least one book")
    check_writable(path)
    if path.exists() and not force:
        raise InputError(
            f"{path} exists already: choose another name, or add --force to replace it"
        )
    origin, first_step = None, 0
    layers = settings.get("layers", Shape.n_layers)
    if earlier is not None:
        if is_pretrained(earlier):
            raise InputError(
                f"{earlier} was trained elsewhere: only a small machine can be trained"
            )
        origin, recipe = load_machine(earlier), recipe.carrying_on()
        first_step = step_to_leave(origin, settings.get("step"), recipe.steps)
        if "layers" in settings and layers != origin.shape.n_layers:
            raise InputError(
                f"{origin.name} keeps its own number of layers, which is "
                f"{origin.shape.n_layers}: leave out --layers"
            )
    read = read_books(paths)
    if path.exists() and any(map(path.samefile, paths)):
        raise InputError(f"{path} is one of the books: choose another name for the machine")
    if not find_torch():
        raise InputError(NO_TORCH, "no_torch")

    from attn_machine.training.trainer import Trainer

    diet = recipe.books_only() if books_only else recipe if books else recipe.drills_only()
    trainer = Trainer(read, diet, origin, first_step, layers)
    stop = Event()
    for request in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request, lambda *_: stop.set())
    saved = reached = -1
    seldom = 0.2 if sys.stderr.isatty() else 5
    with tqdm(
        total=recipe.steps, initial=first_step, unit="step", mininterval=seldom, disable=watched
    ) as bar:
        for moment in trainer.run():
            if moment.step != reached:
                reached = moment.step
                with suppress(FileInUseError):  # the next save holds this step too
                    save_machine(trainer.machine(path.stem), path)
                    saved = reached
                    if watched:
                        print(json.dumps({"saved": saved}), flush=True)
            bar.set_postfix_str(f"loss {moment.loss:.2f}, copying {moment.copy:.0%}", refresh=False)
            bar.update()
            if stop.is_set():
                break
    if saved != reached:
        spare = unused_path(path.parent, path.stem, path.suffix)
        save_machine(trainer.machine(path.stem), spare)
        raise InputError(f"another program has {path} open, so the machine was saved as {spare}")
    if not watched:
        print(f"Saved {path}, with the steps recorded up to step {saved:,}.")
    return INTERRUPTED if stop.is_set() else 0


def _tell_the_window(error: InputError) -> None:
    refusal = {"refused": error.reason or "other", "about": error.about or str(error)}
    print(json.dumps(refusal), flush=True)


if __name__ == "__main__":
    order = json.load(sys.stdin)
    if order.get("watched"):
        with suppress(psutil.Error):  # the window comes first
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
    tell = _tell_the_window if order.get("watched") else complain
    sys.exit(exit_status(lambda: train(**order), tell))
