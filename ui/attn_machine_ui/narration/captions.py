"""The caption's sentences. Every figure in them is read from the machine as it stands."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit import cards
from attn_machine.exhibit.card import Card
from attn_machine.exhibit.changes.presenting import stop_on_show
from attn_machine.exhibit.last_action import Event, Topic
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.venue import in_language
from attn_machine.measure.jump import jump_of
from attn_machine.model.ablation import Component, Mlp, components, only_heads
from attn_machine.model.shape import Head
from attn_machine.model.sites import Kind
from attn_machine.probes import readings
from attn_machine.probes.readings import Guess
from attn_machine.probes.receipt import Line
from attn_machine.store.catalogue import DOWNLOADS
from attn_machine_ui.i18n.words import Words, percent, signed
from attn_machine_ui.narration.desk_findings import free_finding


class Facts:
    """The machine as it stands, and the figures that any sentence about it may name."""

    def __init__(self, state: MachineState, words: Words, briefly: bool = False) -> None:
        """`briefly` takes the short form of any sentence that has one."""
        self.state, self.words, self._briefly = state, words, briefly
        self.scene, self.trace, self.shape = state.scene, state.trace, state.machine.shape
        self.asker = state.asker or 0
        self.best: Guess = state.best_guess()
        self.column = cards.column_of(self.scene.selection.card)
        self._names, name = state.pieces, state.machine.name
        self._figures: dict[str, object] = {
            "model": DOWNLOADS[name].title if name in DOWNLOADS else name,
            "parameters": f"{state.machine.parameters:,}",
            "symbols": self.shape.d_vocab,
            "letters": self.shape.n_ctx,
            "width": self.shape.d_model,
            "layers": self.shape.n_layers,
            "heads": len(self.shape.heads),
            "head_width": self.shape.d_head,
            "neurons": self.shape.d_mlp,
            "step": f"{self.scene.inputs.step:,}",
            "steps": f"{state.machine.steps[-1]:,}",
        }
        if self.scene.inputs.tokens:
            self._figures |= {
                "letter": self.letter(self.asker),
                "place": self.asker + 1,
                "guess": words.symbol(self.best.symbol),
                "chance": percent(self.best.chance),
            }

    def symbol(self, token: int) -> str:
        return self.words.symbol(self.state.guess_label(token))

    def say(self, entry: str, /, **more: object) -> str:
        entry = self.words.shortened(entry) if self._briefly else entry
        return self.words(entry, **self._figures | more)

    def joined(self, first: str, second: str) -> str:
        both = self.words("finding.two_sentences", first=first, second=second)
        return both if first and second else first or second

    def letter(self, place: int) -> str:
        return self.words.symbol(self._names[place])

    @property
    def card(self) -> Card | None:
        """The card to speak of, which "More" only covers."""
        scene = self.scene
        return scene.selection.card if scene.shows(cards.Deeper) else scene.top_card

    @property
    def card_in_view(self) -> Card | None:
        """The same, unless it waits behind "Show the numbers"."""
        selection = self.scene.selection
        return None if selection.aside and self.card is selection.card else self.card

    @property
    def head(self) -> Head:
        """The head to speak of, whether or not one is lifted."""
        return self.scene.selection.lifted or self.shape.heads[0]

    @property
    def mlp(self) -> int:
        """The layer of the MLP to speak of."""
        opened = self.scene.last_action.mlp
        return min(self.scene.selection.open_mlps, default=0) if opened is None else opened

    def about_key(
        self, head: Head, key: int | None = None, earned: bool = False
    ) -> dict[str, object]:
        """The figures for one letter that `head` looks at: by default, the one it looks at most.

        With `earned`, attention goes by the scores, whatever threads were moved by hand.
        """
        if key is None:
            ranking = readings.scores_of if earned else readings.weights_of
            key = int(ranking(self.trace, head, self.asker).argmax())
        working = readings.score_working(self.trace, head, self.asker, key)
        weight = (
            working.weight
            if earned
            else float(readings.weights_of(self.trace, head, self.asker)[key])
        )
        return {
            "head": head_name(head, self.words),
            "key": self.letter(key),
            "key_place": key + 1,
            "score": signed(working.score),
            "weight": percent(weight),
        }


Finder = Callable[[Facts], str]
Figures = dict[str, object]


@dataclass(frozen=True)
class Caption:
    heading: str
    about: str  # what the part is
    news: str  # what just happened


def caption(state: MachineState, words: Words) -> Caption:
    facts, done, around = Facts(state, words), state.scene.last_action, state.scene.surroundings
    topic = Topic.MACHINE if done.topic == Topic.TYPE and state.asker is None else done.topic
    stop, title = stop_on_show(state), ""
    if stop and topic == Topic.MACHINE and not stop.scene.tour.beat:
        title = in_language(stop.title, around.language)
    if state.scene.at_desk:
        return Caption(title or words("desk.play"), words("desk.about"), news(facts, done.event))
    return Caption(
        title or words(f"heading.{topic}"), facts.say(f"about.{topic}"), news(facts, done.event)
    )


def head_name(head: Head, words: Words) -> str:
    return words("name.head", layer=head.layer + 1, head=head.number + 1)


def part_name(part: Component, words: Words) -> str:
    if isinstance(part, Head):
        return head_name(part, words)
    return (
        words("name.an_mlp", layer=part.layer + 1) if isinstance(part, Mlp) else words("name.waves")
    )


def line_name(line: Line, words: Words) -> str:
    if line.head:
        return head_name(line.head, words)
    if line.is_mlp:
        return words("name.an_mlp", layer=line.source.removeprefix("MLP"))
    return words(f"receipt.{line.source}")


def stage_name(state: MachineState, stage: int, words: Words, section: str = "stage") -> str:
    """The section "lens" has shorter names."""
    stream = state.machine.shape.stream
    if stage == len(stream):
        return words("stage.norm")
    name = {Kind.INPUT: "input", Kind.AFTER_HEADS: "heads", Kind.AFTER_MLP: "mlp"}
    return words(f"{section}.{name[stream[stage].kind]}", layer=stream[stage].layer + 1)


def news(facts: Facts, event: Event) -> str:
    scene, card, head = facts.scene, facts.card, facts.scene.selection.lifted
    if scene.at_desk:
        return free_finding(scene.sheet, facts.say)
    if event == Event.TURNED:
        return _drum_news(facts)
    if not scene.inputs.tokens:
        return facts.say("news.empty")
    match event:
        case Event.ASKED if scene.selection.letter is not None:
            return facts.say("news.asked", actual=facts.letter(facts.asker + 1))
        case Event.LOOKS:
            return _head_news(facts)
        case Event.SCORED if head and isinstance(card, cards.Score):
            return facts.say("news.scored", **facts.about_key(head, card.key, earned=True))
        case Event.MAGNIFIED if isinstance(card, cards.Tube):
            return facts.say(
                "news.magnified", stage=stage_name(facts.state, card.stage, facts.words)
            )
        case Event.AIMED if scene.inputs.aims:
            return facts.say(
                "news.aimed", count=len({aim.head for aim in scene.inputs.aims}), **untouched(facts)
            )
        case Event.PULLED:
            return _pulling_news(facts)
        case Event.FIRING if Mlp(facts.mlp) in scene.inputs.pulled:
            return facts.say("news.mlp_out")
        case Event.FIRING:
            firing = readings.neurons_firing(facts.trace, facts.mlp, facts.asker)
            return facts.say("news.firing", layer=facts.mlp + 1, firing=firing)
        case Event.SHUT:
            return facts.say("news.shut")
        case Event.CHANCE if (token := scene.last_action.token) is not None:
            chance = percent(float(facts.state.chances[token]))
            return facts.say("news.chance", symbol=facts.symbol(token), its_chance=chance)
    return facts.say("news.guess")


def _drum_news(facts: Facts) -> str:
    jump, step = jump_of(facts.state.machine), facts.scene.inputs.step
    when = "turned"
    if jump and step <= jump.end:
        when = "before_jump" if step <= jump.start else "in_jump"
    return facts.say(f"news.{when}", copy=percent(facts.state.moment.copy))


def _head_news(facts: Facts) -> str:
    head = facts.scene.selection.lifted
    if head is None:
        return facts.say("news.lowered")
    figures = facts.about_key(head)
    if head in facts.scene.inputs.pulled:
        return facts.say("news.idle", **figures)
    return facts.say(
        "news.looks_at_itself" if figures["key_place"] == facts.asker + 1 else "news.looks",
        **figures,
    )


def _pulling_news(facts: Facts) -> str:
    scene = facts.scene
    if not scene.inputs.pulled:
        return facts.say("news.restored")
    whole = untouched(facts, replace(scene.inputs, pulled=frozenset()))
    same = whole["whole_guess"] == facts.words.symbol(facts.best.symbol)
    what = "pulled" if only_heads(scene.inputs.pulled) else "parts"
    return facts.say(
        f"news.{what}_{'same' if same else 'changed'}",
        parts=len(components(facts.shape)),
        count=len(scene.inputs.pulled),
        **whole,
    )


def untouched(facts: Facts, inputs: Inputs | None = None) -> dict[str, object]:
    """The best guess with no thread moved, or from these other inputs."""
    trace = facts.state.trace_of(inputs) if inputs else facts.state.trace_unaimed()
    best = facts.state.best_guess(facts.scene.writing.sampling.chances(trace.logits[facts.asker]))
    return {"whole_guess": facts.words.symbol(best.symbol), "whole_chance": percent(best.chance)}
