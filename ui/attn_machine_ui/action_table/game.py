"""The game's buttons."""

from attn_machine.exhibit.changes import game_actions
from attn_machine.exhibit.game.table import awaits_pick
from attn_machine.exhibit.tour import hub
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has
from attn_machine_ui.action_table.action import Action

FRIEND = Action(
    "friend",
    game_actions.toggle_friend,
    lambda state, words: words("game.alone" if state.scene.game.players > 1 else "game.friend"),
    shows=lambda state: awaits_pick(state.scene) and not state.scene.game.has_begun,
)
PLAY_AGAIN = Action(
    "play_again",
    hub.play_again,
    "game.again",
    shows=lambda state: beat_has(state.scene, Feature.TALLY),
)
