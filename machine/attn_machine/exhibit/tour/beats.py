"""The tour's eleven chapters.

Lessons store a beat by its number in its chapter, so a beat never moves, and a new one comes last.
"""

from functools import partial

from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.travel import TURN, WORKED
from attn_machine.exhibit.last_action import Event
from attn_machine.exhibit.measuring.measurements import Measures
from attn_machine.exhibit.scene import Drawer, Focus
from attn_machine.exhibit.tour.beat import Beat, Feature
from attn_machine.text.alphabet import GIBBERISH_EXAMPLE
from attn_machine.text.greeting import FRIEND, broken_off, story_about, whole

UNSEEN = "the zebra saw the ze"  # No other screen has it, so none gives the bet away.
TWICE = "qzxv kplw qzxv kplw"
NOTHING_TO_COPY = "the quick brown f"
STORY_OPENING = "once upon a time "

_KEYS = Drawer.KEYBOARD
# Most beats follow one head, the keenest copier, as it finishes the visitor's name.
_on_name = partial(Beat, named=broken_off, lift="induction")
_on_nonsense = partial(Beat, text=GIBBERISH_EXAMPLE, lift="induction")
_on_either = partial(_on_name, text=GIBBERISH_EXAMPLE)
_on_story = partial(Beat, text=STORY_OPENING, named=story_about, lift="induction")
_teaching = partial(
    Beat, 9, focus=Focus.TEACHING, deeper="descent", card=cards.Weight(), text=FRIEND,
    prompt="teaching",
)  # fmt: skip

# fmt: off
BEATS = (
    Beat(1, "bet", Focus.FACE, "bet", "chances", text=UNSEEN, covered=True,
         drawer=_KEYS, mark="keyboard", on_short_route=True),
    Beat(1, "glasses", Focus.FACE, Event.GUESS, "chances", text=UNSEEN, mark="row",
         passed_by=True),
    _on_name(1, "size", Focus.THREAD, Event.GUESS, "count", mark="ghost"),

    _on_name(2, "lookup", Focus.RODS, "rods", "input", cards.Input(), mark="row"),
    _on_name(2, "waves", Focus.RODS, "waves", "waves", cards.Waves(), mark="waves card",
             passed_by=True, aside=False),
    _on_name(2, "twins", Focus.RODS, "twins", "input", cards.Twins(), mark="row",
             passed_by=True, aside=False),

    _on_name(3, "racks", Focus.THREAD, Event.LOOKS, "route", cards.Map(), alone=True, mark="row"),
    _on_name(3, "query", Focus.QUERY, "query", "score", cards.Score(), mark="query"),
    _on_name(3, "score", Focus.QUERY, "scored", "score", cards.Score(), mark="row",
             passed_by=True, aside=False),
    _on_name(3, "plate", Focus.QUERY, None, "plate", cards.Plate(), mark="plate card",
             passed_by=True, aside=False),

    _on_name(4, "threads", Focus.DIALS, "dials", "softmax", cards.Softmax(), mark="dials",
             on_short_route=True),
    _on_name(4, "softmax", Focus.DIALS, Event.LOOKS, "softmax", cards.Softmax(),
             mark="softmax card", passed_by=True, aside=False),
    _on_name(4, "baffle", Focus.DIALS, "hidden", "mask", cards.Map(), letter=8, mark="baffle"),
    _on_name(4, "triangle", Focus.JOBS, Event.LOOKS, "mask", cards.Map(), mark="map card",
             passed_by=True, aside=False, measures=Measures.ROLES),

    _on_name(5, "mix", Focus.BEADS, "beads", "mix", cards.Mix(), mark="crank"),
    _on_name(5, "stream", Focus.BEADS, "beads", "addition", cards.Addition(), notch=TURN,
             mark="crank"),

    _on_name(6, "route", Focus.ROUTE, "route", "route", cards.Tube(), mark="crank",
             on_short_route=True),
    _on_name(6, "mlp", Focus.MLP, "needles", "mlp", cards.Addition(mlp=0), open_mlp=True,
             lift=None, mark="row"),
    _on_name(6, "read_out", Focus.FACE, "logit", "chances", lift=None, drawer=_KEYS,
             mark="keyboard", passed_by=True),

    _on_name(7, "gallery", Focus.JOBS, "job", "roles", cards.Map(), lift="previous",
             mark="handles", measures=Measures.ROLES),
    _on_name(7, "no_jobs", Focus.JOBS, "roles", "roles", cards.Map(), lift="previous",
             moment="first", plays=True, mark="play", measures=Measures.ROLES),

    _on_nonsense(8, "gibberish", Focus.COPYING, "copies", "chances", cards.Map(),
                 drawer=_KEYS, mark="keyboard", fresh=True, measures=Measures.ROLES),
    _on_nonsense(8, "note", Focus.COPYING, "note", "tags", cards.Map(), letter=7, lift="previous",
                 tags=True, plays=True, mark="row"),
    _on_nonsense(8, "circuit", Focus.COPYING, "tag", "circuit", cards.Map(), tags=True,
                 mark="ghost", on_short_route=True, measures=Measures.ROLES),
    _on_nonsense(8, "rest", Focus.COPYING, "rests", "softmax", cards.Softmax(),
                 text=NOTHING_TO_COPY, alone=True, tags=True, drawer=_KEYS, mark="keyboard",
                 passed_by=True, measures=Measures.ROLES),
    _on_nonsense(8, "matches", Focus.COPYING, None, "matches", cards.Matches(),
                 moment="before the jump", plays=True, mark="play", passed_by=True, aside=False),

    _on_either(9, "drum", Focus.DRUM, "error", "loss", cards.Chart(), mark="drum"),
    # A name is finished only late in training, so the jump is shown on nonsense.
    _on_nonsense(9, "jump", Focus.DRUM, "learning", "loss", cards.Chart(), moment="before the jump",
               plays=True, mark="drum", on_short_route=True),
    _on_nonsense(9, "drills", Focus.DRUM, "diet", "loss", cards.Rivals(), moment="after the jump",
                 plays=True, mark="play", passed_by=True, aside=False),
    Beat(9, "surprise", Focus.DRUM, None, "surprise", cards.Surprise(), TWICE, named=whole,
         moment="before the jump", plays=True, mark="play", passed_by=True, aside=False),
    _teaching("descent", finding="taught", mark="crank"),
    _teaching("blame", finding="blamed", notch=WORKED, mark="crank", passed_by=True),
    _teaching("one_weight", mark="weight card", passed_by=True, aside=False),
    _teaching("rate", finding="rate", features=Feature.RATE_DIAL, mark="rate"),

    _on_either(10, "gauge", Focus.PULLING, "pulling", "gauge", cards.Parts(),
               mark="handle.{note_taker}", on_short_route=True, measures=Measures.GAUGES),
    _on_either(10, "weak_link", Focus.PULLING, "pulling", "gauge", cards.Parts(), pull="previous",
               mark="handle.{note_taker}", passed_by=True, measures=Measures.GAUGES),
    _on_either(10, "cover", Focus.PULLING, "cover", "gauge", cards.Parts(), pull="induction",
               pull_all=True, mark="handle.{fetcher}", measures=Measures.GAUGES | Measures.COVER),
    _on_either(10, "parts", Focus.PULLING, "gauge", "gauge", cards.Parts(), mark="parts.MLP1",
               passed_by=True, aside=False, measures=Measures.GAUGES),

    _on_story(11, "writing", Focus.FACE, "temperature", "sampling", lift=None,
              drawer=Drawer.WRITING, mark="crank"),
    _on_story(11, "cost", Focus.THICKET, "thicket", "cost", cache=False, mark="crank"),
    _on_story(11, "cache", Focus.THICKET, "thicket", "cost", cards.Memory(), cranks=3,
              mark="crank"),
    _on_story(11, "memory", Focus.TOWERS, "memory", "memory", cards.Memory(), mark="model size",
              passed_by=True, aside=False),
    _on_either(11, "scale", Focus.TOWERS, "towers", "count", mark="towers", on_short_route=True),
)
# fmt: on
CHAPTERS = sorted({beat.chapter for beat in BEATS})
