"""Short ways to set a scene, and to loop without the risk of looping for ever."""

import math
from dataclasses import replace

import pytest
from pypdf import PdfReader

from attn_machine.exhibit import cards
from attn_machine.exhibit.card import Family
from attn_machine.exhibit.changes import drum_actions
from attn_machine.exhibit.measuring.worker import measured
from attn_machine.exhibit.scene import Running
from attn_machine.exhibit.tour import performing
from attn_machine.exhibit.unattended.autoplay import Autoplay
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


def perform_all(state):
    """Take every click of the screen's experiment, and return their names."""
    names, autoplay = [], Autoplay(state)
    for _ in as_long_as(lambda: autoplay.busy or performing.can_perform(state)):
        if state.scene.tour.running == Running.TRAINING:  # Its end is all that matters here.
            drum_actions.turn_drum(state, len(state.machine.steps))
        elif autoplay.busy:
            autoplay.advance(math.inf)
        else:
            names.append(performing.next_click(state).name)
            performing.perform(state)
    return names
