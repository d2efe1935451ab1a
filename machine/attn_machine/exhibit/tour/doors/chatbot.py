"""Door 5, "Meet a chatbot": the visitor talks to a real chatbot, with its works showing."""

from functools import partial

from attn_machine.exhibit.chat import questions
from attn_machine.exhibit.chat.talk import Talk, Tray
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.tour.beat import CHAT_DOOR, Beat

FIRST_QUESTION = questions.BUILT["live", "whales"]

_chat = partial(Beat, CHAT_DOOR, book="door", focus=Focus.CHAT, text="")

# fmt: off
CHATBOT_BEATS = (
    _chat("ask", talk=lambda _: Talk(), tray=Tray.QUESTIONS, sources=("smollm2",)),
    _chat("one_text", talk=lambda _: questions.asking(FIRST_QUESTION), tray=Tray.LINES,
          carries_on=True, sources=("instruct",)),
    _chat("fool_chat", talk=lambda _: questions.telling(questions.STORIES["pets"]),
          tray=Tray.STORIES, sources=("induction",)),
    _chat("cover_name", talk=questions.naming, tray=Tray.NAME, fresh=True),
    _chat("pull_copiers", talk=questions.naming, tray=Tray.CURVE, fresh=True,
          sources=("induction",)),
    _chat("makes_up", talk=lambda _: questions.about_the_bridge(), tray=Tray.BRIDGE),
    _chat("real_ones", focus=Focus.TOWERS, talk=lambda _: questions.asking(FIRST_QUESTION),
          sources=("smollm2", "gpt3", "llama", "instruct")),
)
# fmt: on
