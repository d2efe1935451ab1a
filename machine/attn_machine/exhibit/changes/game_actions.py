"""What the players of the game can do."""

from dataclasses import replace

from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.game.rounds import TILES
from attn_machine.exhibit.game.score import PASS, Game, Played
from attn_machine.exhibit.game.table import (
    awaits_pick,
    round_number,
    round_on_show,
    set_for_its_round,
)
from attn_machine.exhibit.last_action import LastAction, Refusal
from attn_machine.exhibit.scene import Scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has
from attn_machine.exhibit.venue import VenueKind
from attn_machine.text.folding import read_text


def with_the_game(scene: Scene, state: MachineState) -> Scene:
    """A game goes along from round to round. Whoever comes from elsewhere is dealt a new one."""
    if not round_number(scene):
        return scene
    game = state.scene.game if round_number(state.scene) else Game(state.scorekeeper.deal())
    if scene.tour.beat != state.scene.tour.beat:
        game = replace(game, picks=(), pointed=None)
    if beat_has(scene, Feature.TALLY):
        game = replace(game, today=state.scorekeeper.today()[1])
    return set_for_its_round(scene.having(game), state.machine)


def deal_again(state: MachineState) -> None:
    state.update(Game(state.scorekeeper.deal(), state.scene.game.players))


def toggle_friend(state: MachineState) -> None:
    game = state.scene.game
    if not game.has_begun:
        state.update(replace(game, players=2 if game.players == 1 else 1))


def machines_guess(state: MachineState) -> str:
    return state.label(state.best_guess().token)


def tiles(state: MachineState) -> list[str]:
    return round_on_show(state.scene).tiles(machines_guess(state))


def pick(state: MachineState, letter: str) -> None:
    """Take the next player's guess. After the last player's, the machine shows its own."""
    scene = state.scene
    if not awaits_pick(scene):
        return
    game = replace(scene.game, picks=(*scene.game.picks, letter), pointed=None)
    if len(game.picks) == game.players:
        played = Played(round_on_show(scene), (*game.picks, machines_guess(state)))
        game = game.after(round_number(scene), played)
        state.scorekeeper.count(game)
    state.update(game, LastAction())


def type_a_pick(state: MachineState, typed: str, replacing: int) -> None:
    if typed and awaits_pick(state.scene):
        letter = read_text(typed, len(typed)).text
        if letter in tiles(state):
            pick(state, letter)
        else:
            actions.tell(state, refusal=Refusal.NOT_A_TILE)


def can_point(state: MachineState) -> bool:
    """A clicker has two keys, so in a lecture Back goes along the tiles before it goes back."""
    scene = state.scene
    presents = state.venue.kind == VenueKind.LECTURE and not scene.surroundings.editing
    return presents and awaits_pick(scene)


def point_on(state: MachineState) -> bool:
    """Return False once it has passed the last tile."""
    game = state.scene.game
    pointed = 0 if game.pointed is None else game.pointed + 1
    state.update(replace(game, pointed=pointed if pointed < TILES else None))
    return pointed < TILES


def pick_or_pass(state: MachineState) -> None:
    pointed = state.scene.game.pointed
    pick(state, PASS if pointed is None else tiles(state)[pointed])
