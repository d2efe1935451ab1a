"""The chat's buttons and keys."""

from dataclasses import replace
from functools import partial

from attn_machine.exhibit.changes import chat_actions
from attn_machine.exhibit.chat import questions
from attn_machine.exhibit.chat.talk import Tray
from attn_machine.exhibit.chat.twin import can_run_beside
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import MachineState
from attn_machine.store.catalogue import CHATBOT, CHATBOT_BASE
from attn_machine_ui.action_table.action import Action, WindowRequest
from attn_machine_ui.i18n.words import Words


def _on_the_page(state: MachineState) -> bool:
    return state.scene.selection.focus == Focus.CHAT


def _tray_is(state: MachineState, *trays: Tray) -> bool:
    """A free chat has no beat, and so counts as `Tray.FREE`."""
    return (state.beat.tray if state.beat else Tray.FREE) in trays


def _has_draft(state: MachineState) -> bool:
    return bool(state.scene.chat_view.draft.strip())


def _frame_label(name: str, state: MachineState, words: Words) -> str:
    return words(f"frame.{name}", subject="…")


def _is_in_use(frame: str, state: MachineState) -> bool:
    talk = state.scene.talk
    is_prepared = not talk.exchanges or talk.last.question in questions.BUILT.values()
    return is_prepared and state.scene.chat_view.frame == frame


_action = partial(Action, offered=_on_the_page, group="tray")

FRAMES = [
    _action(
        f"frame.{name}",
        partial(chat_actions.choose_frame, frame=name),
        partial(_frame_label, name),
        lit=partial(_is_in_use, name),
        group="frames",
    )
    for name in questions.FRAMES
]
SUBJECTS = [
    _action(
        f"subject.{name}",
        partial(chat_actions.choose_subject, subject=name),
        f"gloss.{name}",
        lit=partial(lambda name, state: name in state.scene.talk.last.question, name),
        shows=partial(lambda name, s: name in questions.SUBJECTS[s.scene.chat_view.frame], name),
        group="subjects",
    )
    for name in dict.fromkeys(subject for _, subject in questions.BUILT)
]
LINES = [
    _action(
        f"line.{name}",
        partial(chat_actions.choose_line, line=line),
        f"line.{name}",
        shows=lambda state: state.scene.chat_view.shows_all,
        lit=partial(lambda line, state: state.scene.talk.system == line, line),
    )
    for name, line in questions.LINES.items()
]
STORIES = [
    _action(
        f"story.{name}",
        partial(chat_actions.choose_story, story=story),
        f"story.{name}",
        lit=partial(lambda story, state: questions.story_in(state.scene.talk) == story, story),
    )
    for name, story in questions.STORIES.items()
]
GO_ON = _action(
    "go_on",
    lambda state: (chat_actions.pause if state.scene.talk.is_writing else chat_actions.go_on)(
        state
    ),
    lambda state, words: words("button.stop" if state.scene.talk.is_writing else "chat.go_on"),
    enabled=lambda state: state.scene.talk.exchanges and not state.scene.talk.last.ended,
)
COVER = _action(
    "cover.name",
    chat_actions.toggle_cover,
    lambda s, words: words("chat.uncover_name" if s.scene.talk.covered else "chat.cover_name"),
)
ASK_AGAIN = _action("ask_again", chat_actions.ask_again, "chat.ask_again")
CARD = _action(
    "hand_card",
    chat_actions.toggle_card,
    lambda state, words: words("chat.take_card" if state.scene.talk.card else "chat.hand_card"),
)
NEW_CHAT = _action("new_chat", chat_actions.new_chat, "chat.new")
POOL = _action(
    "pool", chat_actions.pool_heads, "chat.pool", shows=lambda state: state.scene.selection.lifted
)
AS_LINE = _action(
    "as_line",
    chat_actions.make_hidden_line,
    "chat.as_line",
    shows=lambda state: state.scene.chat_view.shows_all and _has_draft(state),
)
SEND = _action("send", chat_actions.send, "chat.send", typing_keys=("Return", "Enter"))
ONWARD = (
    replace(SEND, shows=_has_draft),
    replace(GO_ON, shows=lambda state: not _has_draft(state)),
)


def _has_twin(state: MachineState) -> bool:
    is_offered = state.machine.source == CHATBOT and CHATBOT_BASE in state.venue.models
    return is_offered and bool(state.scene.talk.exchanges) and not state.venue.kiosk


def _twin_fits(state: MachineState) -> bool:
    return state.scene.chat_view.shows_twin or can_run_beside()


# Where the twin cannot run beside it, the same button offers its download, or opens it alone.
TWIN = (
    _action(
        "twin",
        chat_actions.toggle_twin,
        "chat.ask_twin",
        shows=lambda state: _has_twin(state) and _twin_fits(state),
        lit=lambda state: state.scene.chat_view.shows_twin,
    ),
    _action(
        "twin.open",
        WindowRequest.OPEN_MODEL,
        "chat.open_twin",
        detail=CHATBOT_BASE,
        shows=lambda state: _has_twin(state) and not _twin_fits(state),
    ),
)

# These stand on the console.
SHOW_ALL = _action(
    "show_all",
    chat_actions.toggle_all,
    "chat.show_all",
    shows=lambda state: _tray_is(state, Tray.LINES, Tray.FREE),
    lit=lambda state: state.scene.chat_view.shows_all,
    group="drawers",
)
LOOK_INSIDE = _action(
    "look_inside",
    chat_actions.look_inside,
    "chat.look_inside",
    shows=lambda state: state.beat is None and not state.restrained,
    group="drawers",
)
OPEN_CHAT = Action(
    "chat",
    chat_actions.open_chat,
    "chat.open",
    offered=lambda state: state.machine.tokenizer.frame and CHATBOT in state.venue.models,
    shows=lambda state: (
        not state.scene.in_chat or (_tray_is(state, Tray.NOTHING) and not state.restrained)
    ),
    group="drawers",
)

KEYS = (
    SEND,
    *(
        _action(f"chat.{key}", partial(act, by=by), typing_keys=(key,))
        for key, act, by in (
            ("Left", chat_actions.step_moment, -1),
            ("Right", chat_actions.step_moment, 1),
            ("Home", chat_actions.step_moment, -(10**6)),
            ("End", chat_actions.step_moment, 10**6),
            ("Up", chat_actions.step_glass, -1),
            ("Down", chat_actions.step_glass, 1),
        )
    ),
)
