"""A stop's `chat` table: what is asked of a chatbot, and what has been done to it."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

from attn_machine.errors import InputError
from attn_machine.exhibit.changes.chat_actions import LONGEST_QUESTION, MOST_EXCHANGES
from attn_machine.exhibit.chat.page import LONGEST_ANSWER, Kind, page_of
from attn_machine.exhibit.chat.questions import TRIES
from attn_machine.exhibit.chat.talk import PULLS, ChatView, Exchange, Moved, Talk
from attn_machine.exhibit.scene import Focus, Scene, Selection
from attn_machine.store.machine import Machine
from attn_machine_ui.toml_files import Table, text_up_to, whole_in

CHAT_KEYS = (
    "questions", "answers", "begun", "ended", "system", "card", "covered", "pulls", "seed",
    "moment", "forks", "thread", "touched", "show_all", "twin",
)  # fmt: skip


def free_chat(scene: Scene) -> Scene:
    return scene.having(Selection(focus=Focus.CHAT), replace(scene.tour, sentence=None))


def chat_entries(scene: Scene) -> dict[str, Any]:
    """An answer that nobody has touched is left out, so that the room sees it being written."""
    talk, view = scene.talk, scene.chat_view
    is_by_hand = bool(talk.forks or (talk.moment is not None and not talk.is_brief))
    is_by_hand |= view.touched is not None or bool(talk.moved and talk.last.written)
    said = talk.exchanges if is_by_hand else talk.exchanges[:-1]
    return {
        "questions": [each.question for each in talk.exchanges],
        "answers": [list(each.written) for each in said],
        "begun": talk.last.begun,
        "ended": talk.last.ended and is_by_hand,
        "system": talk.system,
        "card": talk.card,
        "covered": talk.covered,
        "pulls": talk.pulls,
        "seed": talk.seed,
        "moment": talk.moment + 1 if is_by_hand and talk.moment is not None else None,
        "forks": [place + 1 for place in talk.forks],
        "thread": talk.moved and talk.moved.key + 1,
        "touched": None if view.touched is None else view.touched + 1,
        "show_all": view.shows_all,
        "twin": view.shows_twin,
    }


def with_its_chat(stop: Table, usual: Scene, scene: Scene, machine: Machine) -> Scene:
    """`usual` is the scene that the stop's beat has, or an empty chat."""
    if not usual.in_chat:
        if "chat" in stop:
            raise InputError(f"{stop.where}: chat is only for door 5, or a stop with no beat")
        return scene
    if machine.tokenizer.frame is None:
        raise InputError(f"{stop.where}: {machine.name} has no chat template that can be used")
    table = Table(stop.raw("chat") or {}, f"{stop.where}: chat", CHAT_KEYS)
    talk = _tampered(table, _conversation(table, usual.talk, machine))
    page = page_of(talk, machine)
    if page.is_cut or page.room < len(talk.last.written):
        raise InputError(f"{table.where}: the last question and its answer do not fit in the chat")

    def places(key: str, kinds: str, among: list[int]) -> list[int]:
        found = [n - 1 for n in table.several(key, whole_in(1, 10**6), "places") or ()]
        if not set(found) <= set(among):
            table.refuse(key, f"the place of {kinds}, counting every piece that the model reads")
        return found

    written = page.places_of(Kind.WRITTEN)
    for moment in places("moment", "a piece of an answer", [*written, len(page.ids)]):
        talk = replace(talk, moment=moment, is_writing=False)
    for key in places("thread", "a piece of a question", page.places_of(Kind.QUESTION)):
        talk = replace(talk, moved=Moved(page.answer.start, key))
    touched = places("touched", "a piece", list(range(len(page.ids))))
    view = ChatView(
        shows_all=bool(table.switch("show_all")),
        touched=touched[0] if touched else None,
        shows_twin=bool(table.switch("twin")),
    )
    forks = tuple(places("forks", "a piece of an answer", [*written, len(page.ids)]))
    selection = replace(scene.selection, focus=usual.selection.focus)
    return scene.having(replace(talk, forks=forks), view, selection)


def _conversation(table: Table, usual: Talk, machine: Machine) -> Talk:
    allowed = f"questions of at most {LONGEST_QUESTION} characters"
    asked = table.several("questions", text_up_to(LONGEST_QUESTION), allowed)
    if asked is not None:
        if len(asked) > MOST_EXCHANGES or not all(map(str.strip, asked)):
            table.refuse("questions", f"a list of at most {MOST_EXCHANGES} questions, none empty")
        exchanges = tuple(Exchange(question.strip()) for question in asked)
        waits = bool(usual.exchanges) and not usual.is_writing
        usual = replace(usual, exchanges=exchanges, name="", is_writing=bool(asked) and not waits)

    def pieces(value: Any) -> tuple[int, ...] | None:
        if not isinstance(value, list) or len(value) > LONGEST_ANSWER:
            return None
        ids = [whole_in(0, machine.shape.d_vocab - 1)(number) for number in value]
        return None if None in ids else tuple(number or 0 for number in ids)

    answers = table.several("answers", pieces, "lists of token ids") or []
    if not usual.exchanges:
        return usual
    if not len(usual.exchanges) - 1 <= len(answers) <= len(usual.exchanges):
        table.refuse("answers", "a list with an answer for each question, or for all but the last")
    *earlier, last = (
        each._replace(written=written or (), ended=True)
        for each, written in zip_longest(usual.exchanges, answers)
    )
    begun, ended = table.text("begun", LONGEST_QUESTION), bool(table.switch("ended"))
    last = last._replace(begun=last.begun if begun is None else begun, ended=ended)
    return replace(usual, exchanges=(*earlier, last), is_writing=usual.is_writing and not ended)


def _tampered(table: Table, talk: Talk) -> Talk:
    given: dict[str, Any] = {
        "system": table.text("system", LONGEST_QUESTION),
        "card": table.text("card", LONGEST_QUESTION),
        "covered": table.switch("covered"),
        "pulls": table.whole("pulls", 0, PULLS),
        "seed": table.whole("seed", 0, TRIES - 1),
    }
    return replace(talk, **{key: value for key, value in given.items() if value is not None})
