"""Sets the machine for the round on show, and keeps it so."""

from dataclasses import replace

from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit.game.rounds import Round
from attn_machine.exhibit.game.score import Played
from attn_machine.exhibit.scene import Running, Scene
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import current_beat
from attn_machine.store.machine import Machine


def round_number(scene: Scene) -> int:
    """It is 0 outside the game."""
    beat = current_beat(scene)
    return beat.round if beat else 0


def round_on_show(scene: Scene) -> Round:
    return scene.game.round(round_number(scene), scene.surroundings.language)


def as_played(scene: Scene) -> Played | None:
    return scene.game.played[round_number(scene) - 1]


def awaits_pick(scene: Scene) -> bool:
    return bool(round_number(scene)) and scene.tour.covered


def set_for_its_round(scene: Scene, machine: Machine) -> Scene:
    """The game is against the finished machine, so nothing can be typed, pulled or turned in it."""
    beat = current_beat(scene)
    if beat is None or not beat.round:
        return scene
    covered = as_played(scene) is None and Feature.TALLY not in beat.features
    return scene.having(
        Inputs(machine.steps[-1], machine.tokenize(round_on_show(scene).text)),
        replace(beat.scene(machine).selection, overlay=scene.selection.overlay),
        replace(scene.tour, covered=covered, running=Running.NOTHING),
    )
