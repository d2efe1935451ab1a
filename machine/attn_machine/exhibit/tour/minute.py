"""The first minute: four beats on the cabinet, and the doors that lead on from them."""

from functools import partial

from attn_machine.exhibit.scene import Drawer, Focus
from attn_machine.exhibit.tour.beat import Beat, Feature, Typing
from attn_machine.text import greeting

STEADIER = 0.7  # At this temperature, more of what the machine writes is words.
_minute = partial(Beat, book="minute", focus=Focus.THREAD, lift="induction")

# fmt: off
MINUTE = (
    _minute(1, "name", prompt="naming", named=greeting.begun, typing=Typing.GREETING,
            features=Feature.NAME_SLOTS, drawer=Drawer.KEYBOARD, mark="keyboard"),
    _minute(2, "fool", prompt="fooling", named=greeting.broken_off, mark="handle", deeper="tags",
            features=Feature.NAME_SLOTS | Feature.HANDLE | Feature.TAGS_BUTTON),
    _minute(3, "crank", prompt="cranking", named=greeting.story_about, features=Feature.CRANK,
            mark="crank", temperature=STEADIER, lift=None, focus=Focus.FACE),
    _minute(4, "matters", prompt="choosing", named=greeting.story_about, features=Feature.DOORS,
            temperature=STEADIER, lift=None, focus=Focus.FACE),
)
# fmt: on
HUB = MINUTE[-1]
