"""Each step of the chatbot's door, done by a clicker in place of a hand."""

from functools import partial

from attn_machine.exhibit.changes import chat_actions
from attn_machine.exhibit.chat import answering, questions
from attn_machine.exhibit.chat.page import Kind
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine.exhibit.chat.talk import GUIDE, PULLS, Tray
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.clicks import Click


def next_chat_click(state: MachineState) -> Click | None:
    chat = ChatReading(state)
    talk, tray = chat.talk, state.beat and state.beat.tray
    if tray == Tray.QUESTIONS:
        return _asking(chat)
    if tray == Tray.LINES and not chat.view.shows_all:
        return Click("show_all", chat_actions.toggle_all)
    if tray == Tray.LINES and talk.system == GUIDE:
        return Click("pirate", partial(chat_actions.choose_line, line=questions.LINES["pirate"]))
    if tray == Tray.STORIES and not talk.moved and chat_actions.can_move_thread(chat):
        story, asked = questions.story_in(talk), chat.page.places_of(Kind.QUESTION)
        keys = [place for place in asked if story and chat.piece(place).strip() == story.wrong]
        return Click("drag", partial(chat_actions.move_thread, key=keys[0])) if keys else None
    if tray == Tray.CURVE and talk.pulls < PULLS:
        pulls = talk.pulls + 1 + bool(talk.pulls)
        return Click("pull_more", partial(chat_actions.pull_copiers, pulls=pulls))
    if tray == Tray.BRIDGE and not talk.card:
        if (talk.seed or 0) < 2:
            return Click("ask_again", chat_actions.ask_again)
        return Click("card", chat_actions.toggle_card)
    if tray in (Tray.NAME, Tray.BRIDGE) and not talk.covered:
        return Click("cover", chat_actions.toggle_cover)
    return None


def _asking(chat: ChatReading) -> Click | None:
    if not chat.talk.exchanges:
        subject = questions.SUBJECTS[chat.view.frame][1]  # Another glass changes much of this one.
        return Click("question", partial(chat_actions.choose_subject, subject=subject))
    if chat.talk.forks:
        return None
    if chat.talk.is_writing or chat.is_waiting:  # A hasty click must not skip the experiment.
        return Click("wait", lambda _: None)
    has_another = sum(map(answering.may_be_written, chat.guesses)) > 1
    return Click("glass", partial(chat_actions.step_glass, by=1)) if has_another else None
