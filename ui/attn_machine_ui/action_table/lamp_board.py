"""The actions that only a machine with a lamp board has."""

from collections.abc import Callable
from functools import partial

from attn_machine.exhibit import sentences
from attn_machine.exhibit.changes import (
    actions,
    deep_actions,
    swap_actions,
    text_actions,
)
from attn_machine.exhibit.measuring.trial import brightest_copiers, control_group
from attn_machine.exhibit.scene import Focus, Lamps
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has
from attn_machine.exhibit.traits import Needs
from attn_machine.model.shape import Head
from attn_machine_ui.action_table.action import Action, needing

_action = partial(Action, offered=needing(Needs.LAMP_BOARD))
PAGE_NAMES = "abc", "ABC", "123"


def _sentence(name: str) -> Action:
    sentence = sentences.ON_OFFER[name]
    return _action(
        f"sentence.{name}",
        partial(text_actions.choose_sentence, sentence=sentence),
        f"sentence.{name}",
        group="sentences",
        lit=lambda state: (
            state.scene.inputs.text == text_actions.worded(state, sentence, state.scene.tour.word)
        ),
    )


def _light_by(lamps: Lamps) -> Action:
    return _action(
        f"lamps.{lamps}",
        partial(actions.light_by, lamps=lamps),
        f"lighting.{lamps}",
        group="lighting",
        lit=lambda state: state.scene.selection.lamps == lamps,
    )


def _part(name: str, *foci: Focus) -> Action:
    """Of several `foci`, a machine has only one, and asking for any of them opens it."""

    def open_now(state: MachineState) -> Focus | None:
        focus = state.scene.selection.focus
        return focus if focus in foci and not state.scene.staged_card else None

    return _action(
        f"open.{name}",
        lambda state: deep_actions.toggle_part(state, open_now(state) or foci[0]),
        f"inside.{name}",
        group="inside",
        lit=open_now,
        enabled=lambda state: state.asker is not None,
    )


def _trial(name: str, heads: Callable[[MachineState], frozenset[Head]]) -> Action:
    return _action(
        f"trial.{name}",
        lambda state: actions.pull_only(
            state, () if state.scene.inputs.pulled == heads(state) else heads(state)
        ),
        lambda state, words: words(f"button.trial_{name}", count=len(heads(state))),
        shows=lambda state: beat_has(state.scene, Feature.TRIAL),
        enabled=heads,
        lit=lambda state: heads(state) and state.scene.inputs.pulled == heads(state),
    )


SENTENCES = [_sentence(name) for name in sentences.ON_OFFER]
LIGHTINGS = [_light_by(lamps) for lamps in Lamps]
INSIDES = [
    _part("lookers", Focus.LOOKERS),
    _part("query", Focus.QUERY),
    _part("beads", Focus.BEADS),
    _part("order", Focus.RODS, Focus.CLOCKS),
    _part("neighbours", Focus.NEIGHBOURS),
    _part("senses", Focus.SENSES),
    _part("layers", Focus.LAYERS),
    _part("receipt", Focus.RECEIPT),
]
SWAP = _action(
    "show.swap",
    swap_actions.toggle,
    "inside.swap",
    group="inside",
    lit=swap_actions.is_swapping,
    enabled=lambda state: state.asker is not None,
)
TRIALS = (
    _trial("brightest", brightest_copiers),
    _trial("copiers", lambda state: state.copiers),
    _trial("others", control_group),
)
SPACE = _action(
    "space.toggle",
    text_actions.toggle_space,
    lambda s, words: words(
        "button.no_space" if s.scene.inputs.text.endswith(" ") else "button.add_space"
    ),
    shows=lambda state: beat_has(state.scene, Feature.SPACE_BUTTON),
)
KEY_PAGE = _action(
    "key_page",
    text_actions.turn_key_page,
    lambda state, _: PAGE_NAMES[(state.scene.selection.key_page + 1) % text_actions.KEY_PAGES],
    shows=lambda state: not state.restrained,
    group="keyboard",
)
