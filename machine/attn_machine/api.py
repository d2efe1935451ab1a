"""The public Python interface, with `attn_machine.load` as its way in. See `docs/python.md`."""

import math
import os
import reprlib
import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.asking.inspecting import numbers, receipt_for
from attn_machine.asking.patching import longest_patched, patch_map
from attn_machine.asking.question import Question
from attn_machine.asking.teaching import pupil_for, teach
from attn_machine.asking.writing import Writing
from attn_machine.errors import InputError
from attn_machine.model.ablation import Ablation
from attn_machine.model.descent_limits import HIGHEST_RATE, MOST_STEPS, USUAL_RATE, USUAL_STEPS
from attn_machine.model.forward import forward
from attn_machine.model.sampling import Sampling
from attn_machine.model.shape import Shape
from attn_machine.model.sites import Site
from attn_machine.model.trace import Trace
from attn_machine.store.locating import DEFAULT_MACHINE
from attn_machine.store.machine import WEIGHT_LIMIT
from attn_machine.store.machine_file import MOST_TOKENS, WRITING_TOKENS, load_machine
from attn_machine.text.alphabet import ALPHABET
from attn_machine.text.chat import Chat
from attn_machine.text.folding import Change, Note


class Model:
    """A machine, ready to run at any of its recorded steps."""

    alphabet: Sequence[str] = ALPHABET

    def __init__(self, name_or_path: str | Path = DEFAULT_MACHINE, *, start: bool = True) -> None:
        if not isinstance(name_or_path, str | os.PathLike):
            raise _refusal("machine", name_or_path, "a shipped machine's name, or a file's path")
        if not isinstance(start, bool | np.bool_):
            raise _refusal("start", start, "True or False")
        named = name_or_path if isinstance(name_or_path, str) else Path(os.fsdecode(name_or_path))
        self._machine = load_machine(named, start, WRITING_TOKENS)
        self.alphabet = self._machine.tokenizer.labels

    @property
    def steps(self) -> list[int]:
        return list(self._machine.steps)

    def weights(self, step: int | None = None) -> dict[str, Floats]:
        """Copies of the learned parameters at one step, under the machine file's names."""
        machine = self._machine
        index = -1 if step is None else machine.nearest_index(self._checked_step(step))
        return {name: tensor[index].copy() for name, tensor in machine.tensors.items()}

    def with_weights(self, weights: Mapping[str, Floats]) -> "Model":
        """Return another model, in which these arrays take the place of the last step's."""
        machine, changed = self._machine, copy(self)
        last = {name: tensor[-1] for name, tensor in machine.tensors.items()}
        tensors = last | _checked_weights(weights, last)
        changed._machine = replace(
            machine,
            description=replace(machine.description, record=machine.record[-1:]),
            tensors={name: tensor[None] for name, tensor in tensors.items()},
        )
        return changed

    def run(self, text: str, *, patch: Mapping[int, Floats] | None = None, **state: Any) -> Trace:
        """Return every intermediate value.

        Here and below, `state` may hold step, pull, aim, turn, hide, ablation, chat, system and
        reply.
        """
        question = self._question(text, MOST_TOKENS, **state)
        edit, ids = question.inputs.edit(self._machine), np.array(question.inputs.ids, np.int64)
        if patch is not None:
            edit = replace(edit, patches=_checked_patches(patch, self._machine.shape, len(ids)))
        return forward(question.weights, ids, edit)

    def inspect(
        self,
        text: str,
        *,
        answer: str | None = None,
        versus: str | None = None,
        keys: Iterable[str] | None = None,
        **state: Any,
    ) -> dict[str, Any]:
        """Return what `attn-machine inspect --json` prints, with numpy's arrays for its lists."""
        question = self._question(text, MOST_TOKENS, **state)
        wanted = None if keys is None else _listed("keys", keys, str, "a key such as 'probs'")
        receipt = receipt_for(question, _text("answer", answer), _text("versus", versus))
        return numbers(question, receipt, wanted)

    def patch(
        self,
        text: str,
        other: str,
        *,
        answer: str | None = None,
        versus: str | None = None,
        **state: Any,
    ) -> dict[str, Any]:
        """Return what `attn-machine patch --json` prints, with numpy's arrays for its maps."""
        other = _string("other", other)
        question = self._question(text, longest_patched(bool(state.get("chat"))), **state)
        return patch_map(question, text, other, _text("answer", answer), _text("versus", versus))

    def write(
        self,
        text: str,
        letters: int,
        *,
        temperature: float = 1.0,
        top_k: int | None = None,
        top_p: float = 1.0,
        seed: int | None = None,
        **state: Any,
    ) -> str:
        """Return the new text, which is at most `letters` tokens long."""
        sampling = Sampling(
            float(_number("temperature", temperature, Real, 0)),
            None if top_k is None else int(_number("top_k", top_k, Integral, 1)),
            float(_number("top_p", top_p, Real, 0, 1)),
        )
        most = int(_number("letters", letters, Integral, 0))
        seed = None if seed is None else int(_number("seed", seed, Integral, 0))
        question = self._question(text, WRITING_TOKENS, **state)
        return "".join(Writing(question, most, sampling, seed).pieces())

    def gradients(
        self, text: str, answer: str, step: int | None = None, **state: Any
    ) -> dict[str, Floats]:
        """Return the gradient of the mean loss on the answer's letters, named as in `weights`."""
        question = self._question(text, MOST_TOKENS, step=step, **state)
        pupil, notes = pupil_for(question, _string("answer", answer))
        _warn_of(notes, stacklevel=3)
        return {name: pupil.blame.weights[name].copy() for name in pupil.tensors}

    def teach(
        self,
        text: str,
        answer: str,
        *,
        steps: int = USUAL_STEPS,
        rate: float = USUAL_RATE,
        **state: Any,
    ) -> dict[str, Any]:
        """Return what `attn-machine teach --json` prints. The model itself stays as it is."""
        steps = int(_number("steps", steps, Integral, 0, MOST_STEPS))
        rate = float(_number("rate", rate, Real, 0, HIGHEST_RATE))
        question = self._question(text, MOST_TOKENS, **state)
        return teach(question, _string("answer", answer), steps, rate)

    def _question(
        self,
        text: str,
        longest: int,
        /,
        *,
        step: int | None = None,
        pull: Iterable[str] = (),
        aim: Iterable[str] = (),
        turn: Iterable[str] = (),
        hide: Iterable[int] = (),
        ablation: str = "zero",
        chat: bool = False,
        system: str | None = None,
        reply: str | None = None,
    ) -> Question:
        """The text is read as a visitor's is, with a warning for whatever is dropped or cut."""
        text = _string("text", text)
        if not isinstance(chat, bool | np.bool_):
            raise _refusal("chat", chat, "True or False")
        around = Chat.if_wanted(chat, _text("system", system), _text("reply", reply))
        step = None if step is None else self._checked_step(step)
        question = Question.of(self._machine, text, longest, step, around)
        _warn_of(question.notes, stacklevel=4)
        return question.tampered(
            pull=_listed("pull", pull, str, "a name such as 'L2H4'"),
            aim=_listed("aim", aim, str, "a name such as 'L2H4:17:2'"),
            turn=_listed("turn", turn, str, "a name such as 'L2H3:17:2=12.5'"),
            hide=[int(place) for place in _listed("hide", hide, Integral, "a whole number")],
            ablation=_checked_ablation(ablation),
        )

    def _checked_step(self, step: int) -> int:
        """Any kind of number will do, numpy's included. NaN fails the comparison."""
        with suppress(TypeError, ValueError, ArithmeticError):
            if not isinstance(step, bool | np.bool_ | np.complexfloating) and 0 <= step < math.inf:
                if step and not self._machine.has_record:
                    raise _refusal("step", step, "None: this model has no record of its training")
                return step
        raise _refusal("step", step, "a number of 0 or more, or None for the last step")


def _warn_of(notes: Iterable[Note], stacklevel: int) -> None:
    for note in notes:
        if note.change != Change.FOLDED:
            warnings.warn(str(note), stacklevel=stacklevel)


def _checked_ablation(ablation: str) -> Ablation:
    if isinstance(ablation, str) and ablation.lower() in list(Ablation):
        return Ablation(ablation.lower())
    raise _refusal("ablation", ablation, "'zero' or 'mean'")


def _checked_patches(patch: Mapping[int, Floats], shape: Shape, tokens: int) -> dict[Site, Floats]:
    last, size = len(shape.stream) - 1, (tokens, shape.d_model)
    with suppress(TypeError, ValueError):
        if isinstance(patch, Mapping) and all(stage in range(last + 1) for stage in patch):
            copies = {
                shape.stream[int(stage)]: np.array(tubes, np.float32)
                for stage, tubes in patch.items()
            }
            if all(tubes.shape == size and np.isfinite(tubes).all() for tubes in copies.values()):
                return copies
    allowed = f"a dict from stages, 0 to {last}, to arrays of finite numbers with the shape {size}"
    raise _refusal("patch", patch, allowed)


def _checked_weights(given: Mapping[str, Floats], own: dict[str, Floats]) -> dict[str, Floats]:
    if not isinstance(given, Mapping):
        raise _refusal("weights", given, "a dict of arrays, like that of `weights()`")
    copies = {}
    for name, array in given.items():
        if name not in own:
            raise _refusal("a weight's name", name, "one of those in `weights()`")
        with suppress(TypeError, ValueError):
            fits = np.shape(array) == own[name].shape and np.isrealobj(array)
            if fits and (np.abs(array) <= WEIGHT_LIMIT).all():
                copies[name] = np.array(array, np.float32)
                continue
        span = f"numbers from -{WEIGHT_LIMIT:,.0f} to {WEIGHT_LIMIT:,.0f}"
        raise _refusal(name, array, f"an array of {span} with the shape {own[name].shape}")
    return copies


def _listed(argument: str, given: Any, kind: type, each: str) -> list[Any]:
    with suppress(TypeError):
        listed = [given] if isinstance(given, kind) else list(given)
        if all(isinstance(item, kind) and not isinstance(item, bool) for item in listed):
            return listed
    raise _refusal(argument, given, f"{each}, or a list of them")


def _text(argument: str, text: str | None) -> str | None:
    return None if text is None else _string(argument, text)


def _string(argument: str, text: str) -> str:
    if not isinstance(text, str):
        raise _refusal(argument, text, "a string")
    return text


def _number(argument: str, number: Any, kind: type, least: int, most: float = math.inf) -> Any:
    fits = isinstance(number, kind) and not isinstance(number, bool)
    if fits and least <= number <= most and number < math.inf:
        return number
    span = f"of {least} or more" if most == math.inf else f"from {least} to {most}"
    raise _refusal(argument, number, f"a {'whole ' * (kind is Integral)}number {span}")


def _refusal(argument: str, value: object, allowed: str) -> InputError:
    return InputError(f"{argument} is {reprlib.repr(value)}, and must be {allowed}")
