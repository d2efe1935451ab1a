"""What is worth saying aloud: the words of the screen that were not there when it last spoke."""

from collections import Counter
from typing import NamedTuple

from attn_machine.exhibit.game.table import round_number
from attn_machine.exhibit.scene import Running
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.text.tokenizer import Token
from attn_machine_ui.cabinet.abacus import Abacus
from attn_machine_ui.cabinet.base import CabinetPart
from attn_machine_ui.cabinet.game_tray import GameTray, TallyBoard
from attn_machine_ui.controls.heading import Heading
from attn_machine_ui.controls.notice import Notice
from attn_machine_ui.i18n.words import as_sentences, percent, words_of
from attn_machine_ui.narration.meanings import meaning_of_row
from attn_machine_ui.picture import Picture
from attn_machine_ui.staging.part import Room

PAUSE_MS = 250  # a screen must stand this long to be spoken of, so typing is not spoken over
MOST_CHANGES = 3


class Utterance(NamedTuple):
    text: str
    is_new_screen: bool = False


def narration(picture: Picture) -> list[str]:
    """The screen's words, with its instruction first."""
    words, curtain = words_of(picture.state), picture.state.scene.surroundings.curtain
    if curtain != Curtain.NONE:
        entries = {
            Curtain.COUNTDOWN: ["still_there", "carry_on"],
            Curtain.ATTRACT: ["hook", "begin"],
            Curtain.PIN: ["pin"],
            Curtain.BLANK: [],
        }
        return [words(f"curtain.{entry}") for entry in entries[curtain]]
    phrases: list[str] = []
    for part in picture.parts:
        if isinstance(part, Heading):
            phrases += part.script.sentences
        elif isinstance(part, Notice):
            phrases += part.describe().values()
        elif isinstance(part, Abacus | GameTray | TallyBoard) and round_number(picture.state.scene):
            phrases += (f"{name}: {told}" for name, told in part.describe().items())
    for card in picture.cards:
        if card.is_open and (prose := card.prose()):
            phrases += card.title(), *prose
    return phrases


def best_guess(state: MachineState) -> str:
    """Empty wherever the screen shows none."""
    scene, words = state.scene, words_of(state)
    if state.asker is None or state.working or scene.tour.covered or scene.at_desk:
        return ""
    best = state.best_guess()
    return words("label.ghost", symbol=words.symbol(best.symbol), chance=percent(best.chance))


def text_of(state: MachineState) -> str:
    return "".join(state.shown).strip()


class News:
    """`with_the_machine` adds the text and the guess, for whoever cannot see those either."""

    def __init__(self, picture: Picture, with_the_machine: bool) -> None:
        self._picture, self._with_the_machine = picture, with_the_machine
        self.forget()

    def forget(self) -> None:
        self._phrases: list[str] = []
        self._screen: object = None
        self._text, self._guess = "", ""
        self._tokens: tuple[Token, ...] = ()
        self._values: dict[str, str] = {}

    def take(self) -> Utterance:
        scene, phrases = self._picture.state.scene, narration(self._picture)
        veiled = scene.surroundings.curtain != Curtain.NONE
        screen = phrases[:1], None if veiled else scene.tour.beat
        is_new = screen != self._screen
        running = scene.tour.running != Running.NOTHING
        if running and not is_new:  # the figures change faster than they could be said
            return Utterance("")
        fresh = [phrase for phrase in phrases if is_new or phrase not in self._phrases]
        self._screen, self._phrases = screen, phrases
        changes = [] if veiled else self._changes_on_the_cabinet()
        fresh = fresh or changes
        if self._with_the_machine and not (running or veiled or scene.at_desk or scene.tour.slide):
            fresh += self._of_the_machine()
        return Utterance(as_sentences(fresh), is_new)

    def _changes_on_the_cabinet(self) -> list[str]:
        """The hand may change a part that the screen's words say nothing of. Typing is not told."""
        picture, old, values = self._picture, self._values, {}
        if picture.room == Room.CABINET:
            parts = (part for part in picture.parts if isinstance(part, CabinetPart))
            values = {name: told for part in parts for name, told in part.describe().items()}
        tokens = picture.state.scene.inputs.tokens
        typed = Counter(tokens) != Counter(self._tokens)
        self._values, self._tokens = values, tokens
        changes = [f"{name}: {told}" for name, told in values.items() if told != old.get(name)]
        return [] if typed else changes[:MOST_CHANGES]

    def _of_the_machine(self) -> list[str]:
        """A screen reader echoes a typed letter by itself, so that is not said again."""
        state = self._picture.state
        text, guess = "".join(state.shown), best_guess(state)
        one_key = self._text in (text, text[:-1]) or text == self._text[:-1]
        fresh = [] if one_key or not text else [words_of(state)("access.text", text=text_of(state))]
        if fresh and (meaning := meaning_of_row(state)):
            fresh.append(words_of(state)("meaning.spoken", meaning=meaning))
        if (text, guess) != (self._text, self._guess):
            fresh.append(guess)
        self._text, self._guess = text, guess
        return fresh
