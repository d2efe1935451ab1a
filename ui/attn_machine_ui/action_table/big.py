"""Working a big machine."""

from collections.abc import Callable
from functools import partial

from attn_machine.exhibit import actions, card_actions, cards, sentences
from attn_machine.exhibit.big import actions as big
from attn_machine.exhibit.card import Card
from attn_machine.exhibit.scene import Lamps
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.traits import Needs
from attn_machine.model.shape import Head
from attn_machine_ui.action_table.action import Action, needing
from attn_machine_ui.i18n.words import Words

_action = partial(Action, offered=needing(Needs.LAMP_BOARD))
PAGE_NAMES = "abc", "ABC", "123"


def _sentence(name: str) -> Action:
    sentence = sentences.ON_OFFER[name]
    return _action(
        f"sentence.{name}",
        partial(big.choose_sentence, sentence=sentence),
        f"sentence.{name}",
        group="sentences",
        lit=lambda state: (
            state.scene.inputs.text == big.worded(state, sentence, state.scene.tour.word)
        ),
    )


def _light_by(lamps: Lamps) -> Action:
    return _action(
        f"lamps.{lamps}",
        partial(big.light_by, lamps=lamps),
        f"lighting.{lamps}",
        group="lighting",
        lit=lambda state: state.scene.selection.lamps == lamps,
    )


def _pull_label(state: MachineState, words: Words) -> str:
    count, way = len(state.chosen_heads()), "put_back" if big.chosen_are_out(state) else "pull"
    return words(f"button.{way}_several" if count > 1 else f"button.{way}", count=count)


def _card(card: Card) -> Action:
    def toggle(state: MachineState) -> None:
        if state.scene.shows(type(card)):
            card_actions.close_card(state)
        elif isinstance(card, cards.Score):
            card_actions.show_card(state, card)
            card_actions.show_score(state)
        else:
            card_actions.show_card(state, card)

    return _action(
        f"show.{card.name}",
        toggle,
        f"inside.{card.name}",
        group="inside",
        lit=lambda state: state.scene.shows(type(card)),
        enabled=lambda state: state.asker is not None,
    )


def _trial(name: str, heads: Callable[[MachineState], frozenset[Head]]) -> Action:
    return _action(
        f"trial.{name}",
        lambda state: actions.pull_only(
            state, () if state.scene.inputs.pulled == heads(state) else heads(state)
        ),
        lambda state, words: words(f"button.trial_{name}", count=len(heads(state))),
        shows=lambda state: state.scene.tour.beat == "control",
        enabled=heads,
        lit=lambda state: heads(state) and state.scene.inputs.pulled == heads(state),
    )


SENTENCES = [_sentence(name) for name in sentences.ON_OFFER]
LIGHTINGS = [_light_by(lamps) for lamps in Lamps]
INSIDES = [
    _card(kind())
    for kind in (cards.Score, cards.Softmax, cards.Map, cards.Receipt, cards.Layers, cards.Swap)
]
TRIALS = _trial("copiers", big.copiers), _trial("others", big.others)
PULL = _action(
    "pull", big.toggle_chosen, _pull_label, enabled=MachineState.chosen_heads, group="pulling"
)
SPACE = _action(
    "space.toggle",
    big.toggle_space,
    lambda s, words: words(
        "button.no_space" if s.scene.inputs.text.endswith(" ") else "button.add_space"
    ),
    shows=lambda state: state.scene.tour.beat == "space",
)
KEY_PAGE = _action(
    "key_page",
    big.turn_key_page,
    lambda state, _: PAGE_NAMES[(state.scene.selection.key_page + 1) % big.KEY_PAGES],
    shows=lambda state: not state.restrained,
    group="keyboard",
)
