"""Door 5, "Meet a chatbot": the visitor talks to a real chatbot, with its works showing."""

from functools import partial

from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.sentences import STORY
from attn_machine.exhibit.tour.beat import CHAT_DOOR, Beat

_chat = partial(Beat, CHAT_DOOR, book="door", focus=Focus.FACE, aside=False, prompt="onward")

CHATBOT_BEATS = (_chat("ask", finding="guess", sentence=STORY, mark="next"),)
