"""The game's words: whose turn it is, who was right, and what the machine's thread really did."""

from dataclasses import replace

from attn_machine.exhibit.changes import game_actions
from attn_machine.exhibit.game.rounds import ROUNDS
from attn_machine.exhibit.game.score import PASS, Game, Played
from attn_machine.exhibit.game.table import round_number, round_on_show
from attn_machine_ui.i18n.words import Words
from attn_machine_ui.narration.captions import Facts

PLAIN_TO_SEE = 0.15  # A thread with less of the attention than this is too thin to speak of.


def side_names(game: Game, words: Words) -> list[str]:
    players = [words("game.player", number=n + 1) for n in range(game.players)]
    return [*(players if game.players > 1 else [words("game.you")]), words("game.machine")]


def question(facts: Facts, asked: str, hint: str) -> tuple[str, str]:
    """Return the instruction, and the line under it."""
    scene, game, say = facts.scene, facts.scene.game, facts.say
    if game.players > 1:
        asked = say("game.ask_player", number=len(game.picks) + 1)
    if meaning := round_on_show(scene).meaning[0]:
        hint = say("game.meaning", meaning=meaning)
    if game_actions.can_point(facts.state) and game.pointed is not None:
        hint = say("game.clicker")
    place = say("game.round", number=round_number(scene), count=ROUNDS)
    return asked, facts.joined(place, hint)


def verdict(played: Played, facts: Facts) -> str:
    *people, machine = played.right
    if all(guess == PASS for guess in played.guesses[:-1]):
        who = "passed"
    elif len(people) == 1:
        who = "you_right" if people[0] else "not_you"
    else:
        who = "both" if all(people) else "one" if any(people) else "neither"
    ours = facts.say(f"game.{who}", number=people.index(max(people)) + 1)
    too = "_too" * (who != "passed" and any(people) == machine)
    return facts.joined(ours, facts.say(f"game.it_{'hit' if machine else 'missed'}{too}"))


def why(facts: Facts) -> str:
    """It is said to have copied only if, without the thread's heads, it would be less sure."""
    state, inputs, best = facts.state, facts.scene.inputs, facts.best
    weights, ids = state.thread(state.asker), inputs.ids
    if weights is None:
        return facts.say("game.no_thread")
    # A head with nothing to copy rests on the first letter, so the source is sought after it.
    end, source = int(weights.argmax()), 1 + int(weights[1:].argmax())
    without = state.trace_of(replace(inputs, pulled=frozenset(state.thread_heads())))
    has_helped = without.probs[-1, best.token] < best.chance
    follows_a_match = (ids[source - 1], ids[source]) == (ids[-1], best.token)
    if follows_a_match and weights[source] >= PLAIN_TO_SEE and has_helped:
        is_right = state.label(best.token) == round_on_show(facts.scene).answer
        return facts.say("game.copied" if is_right else "game.copied_blindly")
    if end == 0 and ids[0] != best.token:
        return facts.say("game.rested")
    return facts.say("game.looked", key=facts.letter(end))


def result(facts: Facts) -> str:
    """Return the heading of the last screen."""
    game = facts.scene.game
    *people, machine = game.scores
    best = max(people)
    if not all(game.played):
        return facts.say("tour.game_over.try")
    if best <= machine:
        entry = "lost" if best < machine else "drew"
    else:
        entry = "won" if people.count(best) == len(people) else "player_won"
    return facts.say(f"game.{entry}", ours=best, its=machine, number=people.index(best) + 1)
