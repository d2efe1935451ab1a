"""A conversation as plain data. The same talk always gives the same answer."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

# With the template's own line, SmolLM2 often refuses a plain question.
GUIDE = "You are a friendly guide. Be brief."
PULLS = 5  # The copying heads come out in this many steps.


class Exchange(NamedTuple):
    question: str
    begun: str = ""  # The answer is made to start with this.
    written: tuple[int, ...] = ()
    ended: bool = False


class Moved(NamedTuple):
    """While the piece at `place` is chosen, the copying heads look only at `key`."""

    place: int
    key: int


@dataclass(frozen=True)
class Talk:
    """Everything that the chatbot's numbers depend on. Places count tokens on the `Page`."""

    exchanges: tuple[Exchange, ...] = ()
    system: str = GUIDE
    card: str = ""  # This fact stands before the first question.
    name: str = ""  # This is the visitor's, as it stands in the first question.
    covered: bool = False  # No later token may look at the card or the name.
    pulls: int = 0
    moved: Moved | None = None
    forks: tuple[int, ...] = ()  # At these places a visitor chose the glass.
    seed: int | None = None  # With none, it always takes the fullest glass.
    moment: int | None = None  # The piece at this place is being chosen. None is the newest.
    is_writing: bool = False
    is_brief: bool = False  # The answer stops after one sentence.

    @property
    def last(self) -> Exchange:
        return self.exchanges[-1] if self.exchanges else Exchange("")

    def with_answer(self, written: tuple[int, ...], ended: bool = False) -> "Talk":
        last = self.last._replace(written=written, ended=ended)
        return replace(self, exchanges=(*self.exchanges[:-1], last), moment=None)

    @property
    def afresh(self) -> "Talk":
        """The last question is answered again, from its first piece."""
        if not self.exchanges:
            return self
        return replace(self.with_answer(()), moved=None, forks=(), is_writing=True)


class Tray(Enum):
    """What lies at the foot of the page, for the hand to work."""

    NOTHING = auto()
    QUESTIONS = auto()
    LINES = auto()  # These are hidden first lines.
    STORIES = auto()
    NAME = auto()
    CURVE = auto()
    BRIDGE = auto()
    FREE = auto()


@dataclass(frozen=True)
class ChatView:
    """What is shown of a talk. Changing it never runs the model."""

    draft: str = ""
    shows_all: bool = False  # The hidden line and the markers are shown too.
    frame: str = "eat"  # A question is being built on this one of the prepared frames.
    touched: int | None = None  # The lamps show which heads look at this place.
    scrolled: int = 0  # The page is turned back by this many rows.
    earlier: tuple[str, ...] = ()  # These years were given before for the same bridge.
    shows_twin: bool = False
