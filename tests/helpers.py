"""Short ways to set a scene, and to loop without the risk of looping for ever."""

from dataclasses import replace

import pytest
from pypdf import PdfReader

from attn_machine.exhibit import cards
from attn_machine.exhibit.card import Family
from attn_machine.exhibit.measuring.worker import measured
from attn_machine_ui.user_files.lesson_text import NEW_LESSON
from attn_machine_ui.user_files.open_lesson import OpenLesson


def change(state, **fields):
    """One update, with each field put in the group of the scene that has it."""
    if "text" in fields:
        fields["tokens"] = state.machine.tokenizer.split(fields.pop("text"))
    scene = state.scene
    groups = [
        replace(group, **{name: fields.pop(name) for name in vars(group) if name in fields})
        for group in (scene.inputs, scene.selection, scene.tour, scene.writing, scene.surroundings)
    ]
    assert not fields
    state.update(*groups)


def finish_measuring(state):
    state.show(state.scene, measured=measured(state).measurements)


def described(picture):
    """All that the room's parts would tell a screen reader, whether or not they are in view."""
    parts = (*(part for part in picture.parts if picture.room in part.room), *picture.cards)
    return {name: value for part in parts for name, value in part.describe().items()}


def keep_stop(path, state):
    """Append the scene to that file as K would, and give back the whole lesson."""
    copy = state.snapshot()
    copy.venue = replace(state.venue, lesson_file=path, lesson_text=NEW_LESSON)
    copy.update(
        replace(copy.scene.surroundings, podium=replace(state.scene.surroundings.podium, stop=None))
    )
    OpenLesson(copy).keep()
    return copy.venue.lesson


def as_long_as(condition, most=500):
    for _ in range(most):
        if not condition():
            return
        yield
    pytest.fail(f"still going after {most} turns")


MENUS = tuple(kind for kind in cards.kinds() if kind.family == Family.MENU)


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]
