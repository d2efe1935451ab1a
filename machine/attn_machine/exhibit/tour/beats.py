"""The tour's eleven chapters."""

from attn_machine.exhibit import cards
from attn_machine.exhibit.last_action import Event
from attn_machine.exhibit.measuring.measurements import Measures
from attn_machine.exhibit.scene import Drawer, Focus
from attn_machine.exhibit.tour.beat import Beat, Feature
from attn_machine.text.alphabet import GIBBERISH_EXAMPLE, QUEEN_EXAMPLE
from attn_machine.text.greeting import broken_off, whole

UNSEEN = "the zebra saw the ze"  # no other screen has it, so none gives the bet away
TWICE = "qzxv kplw qzxv kplw"
NOTHING_TO_COPY = "the quick brown f"
STORY_OPENING = "once upon a time "

_KEYS, _HEADS = Drawer.KEYBOARD, Drawer.HEADS

# fmt: off
BEATS = (
    Beat(1, "bet", Focus.FACE, "bet", "chances", text=UNSEEN, covered=True,
         drawer=_KEYS, mark="keyboard", on_short_route=True),
    Beat(1, "glasses", Focus.FACE, Event.GUESS, "chances", text=UNSEEN, mark="guesses"),
    Beat(1, "size", Focus.FACE, "diet", "count", lift="induction", mark="ghost",
         named=broken_off),

    Beat(2, "lookup", Focus.RODS, "input", "input", cards.Input(), mark="row", named=broken_off),
    Beat(2, "waves", Focus.RODS, "waves", "waves", cards.Waves(), mark="waves card",
         named=broken_off),
    Beat(2, "twins", Focus.RODS, "twins", "input", cards.Twins(), mark="row", named=broken_off),

    Beat(3, "racks", Focus.JOBS, Event.LOOKS, "route", lift="induction",
         drawer=_HEADS, mark="heads", named=broken_off),
    Beat(3, "query", Focus.QUERY, "top_score", "score", lift="induction", mark="dials",
         named=broken_off),
    Beat(3, "score", Focus.QUERY, "scored", "score", cards.Score(len(QUEEN_EXAMPLE) - 2),
         lift="induction", mark="row", named=broken_off),
    Beat(3, "plate", Focus.QUERY, None, "plate", cards.Plate(), lift="induction", mark="plate card",
         named=broken_off),

    Beat(4, "threads", Focus.DIALS, Event.LOOKS, "softmax", lift="induction",
         drawer=_KEYS, mark="keyboard", named=broken_off, on_short_route=True),
    Beat(4, "softmax", Focus.DIALS, Event.LOOKS, "softmax", cards.Softmax(), lift="induction",
         drawer=_HEADS, mark="heads", named=broken_off),
    Beat(4, "baffle", Focus.DIALS, "hidden", "mask", letter=8, lift="induction", mark="baffle",
         named=broken_off),
    Beat(4, "triangle", Focus.JOBS, Event.LOOKS, "mask", cards.Map(), lift="previous",
         mark="map card", named=broken_off),

    Beat(5, "mix", Focus.BEADS, Event.LOOKS, "mix", cards.Mix(), lift="induction",
         drawer=_HEADS, mark="heads", named=broken_off),
    Beat(5, "stream", Focus.BEADS, "added", "addition", cards.Addition(), lift="induction",
         mark="addition card.on", named=broken_off),

    Beat(6, "route", Focus.ROUTE, Event.GUESS, "route", lift="induction", mark="crank", named=broken_off),
    Beat(6, "mlp", Focus.MLP, Event.FIRING, "mlp", cards.Addition(mlp=0), open_mlp=True,
         drawer=_KEYS, mark="keyboard", named=broken_off),
    Beat(6, "read_out", Focus.FACE, "logit", "chances", drawer=_KEYS, mark="keyboard",
         named=broken_off),

    Beat(7, "gallery", Focus.JOBS, "roles", "roles", cards.Gallery(), lift="previous",
         mark="gallery card", named=broken_off, measures=Measures.ROLES),
    Beat(7, "no_jobs", Focus.JOBS, "roles", "roles", cards.Gallery(), lift="previous",
         moment="first", plays=True, mark="play", named=broken_off, measures=Measures.ROLES),

    Beat(8, "gibberish", Focus.THREAD, "copies", "chances", text=GIBBERISH_EXAMPLE, lift="induction",
         drawer=_KEYS, mark="keyboard", fresh=True, on_short_route=True),
    Beat(8, "note", Focus.COPYING, "note", "tags", text=GIBBERISH_EXAMPLE, letter=7,
         lift="previous", tags=True, plays=True, mark="row", features=Feature.NO_GLASSES),
    Beat(8, "circuit", Focus.COPYING, "circuit", "circuit", cards.Circuit(), GIBBERISH_EXAMPLE,
         lift="induction", tags=True, mark="ghost", on_short_route=True,
         measures=Measures.ROLES),
    Beat(8, "rest", Focus.COPYING, "rests", "softmax", text=NOTHING_TO_COPY, lift="induction",
         tags=True, drawer=_KEYS, mark="keyboard", measures=Measures.ROLES),
    Beat(8, "matches", Focus.COPYING, None, "matches", cards.Matches(), GIBBERISH_EXAMPLE,
         lift="induction", moment="before the jump", plays=True, mark="play"),

    Beat(9, "drum", Focus.DRUM, Event.TURNED, "loss", text=GIBBERISH_EXAMPLE, lift="induction",
         mark="drum", named=broken_off),
    Beat(9, "jump", Focus.DRUM, "jump", "loss", cards.Chart(), GIBBERISH_EXAMPLE,
         lift="induction", moment="before the jump", plays=True, mark="play", named=broken_off,
         on_short_route=True),
    Beat(9, "drills", Focus.DRUM, "diet", "loss", cards.Chart(), GIBBERISH_EXAMPLE,
         lift="induction", moment="after the jump", plays=True, mark="chart card.on",
         named=broken_off),
    Beat(9, "surprise", Focus.DRUM, None, "surprise", cards.Surprise(), TWICE,
         moment="before the jump", plays=True, mark="play", named=whole),

    Beat(10, "gauge", Focus.PULLING, "gauge", "gauge", cards.Gauge(), GIBBERISH_EXAMPLE,
         lift="induction", mark="gauge.{note_taker}", named=broken_off, on_short_route=True,
         measures=Measures.GAUGES),
    Beat(10, "weak_link", Focus.PULLING, "gauge", "gauge", cards.Gauge(), GIBBERISH_EXAMPLE,
         lift="induction", pull="previous", mark="gauge.{note_taker}", named=broken_off,
         measures=Measures.GAUGES),
    Beat(10, "cover", Focus.PULLING, "cover", "gauge", cards.Gauge(), GIBBERISH_EXAMPLE,
         lift="induction", pull="induction", pull_all=True, mark="gauge.{fetcher}",
         named=broken_off, measures=Measures.GAUGES | Measures.COVER),
    Beat(10, "parts", Focus.PULLING, "gauge", "gauge", cards.Parts(), GIBBERISH_EXAMPLE,
         lift="induction", mark="parts.MLP1", named=broken_off, measures=Measures.GAUGES),

    Beat(11, "writing", Focus.FACE, "temperature", "sampling", text=STORY_OPENING,
         drawer=Drawer.WRITING, mark="crank", on_short_route=True),
    Beat(11, "cost", Focus.THICKET, "cost", "cost", cards.Cost(), STORY_OPENING, cache=False, lift="induction",
         mark="one_letter"),
    Beat(11, "cache", Focus.THICKET, "kept", "cost", cards.Cache(), STORY_OPENING, cranks=3, lift="induction",
         mark="one_letter"),
    Beat(11, "memory", Focus.TOWERS, "memory", "memory", cards.Memory(), STORY_OPENING,
         lift="induction", mark="towers"),
)
# fmt: on
CHAPTERS = sorted({beat.chapter for beat in BEATS})
