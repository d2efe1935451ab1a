"""The chat's words. Each verdict is read from the answer on the page, so a miss is called one."""

from collections.abc import Callable
from typing import NamedTuple

from attn_machine.exhibit.cabinet.travel import STEPS_BACK
from attn_machine.exhibit.chat import verdicts
from attn_machine.exhibit.chat.forgetting import Curve
from attn_machine.exhibit.chat.questions import story_in, year_in
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine.exhibit.chat.talk import GUIDE, PULLS, Tray
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.meanings import glossed


class Told(NamedTuple):
    instruction: str
    finding: str = ""
    mark: str = ""


def chat_words(facts: Facts) -> Told:
    chat = ChatReading(facts.state)
    if chat.view.draft:
        return Told(facts.say("chat.try_send"), facts.say("chat.in_pieces"))
    if chat.talk.name and facts.scene.selection.drawer and facts.scene.tour.fresh:
        return Told(facts.say("chat.type_name"), mark="keyboard")
    if chat.is_steered and not chat.talk.is_writing:
        entry, mark = _AFRESH[chat.tray]
        return Told(facts.say(f"chat.{entry}"), facts.say("chat.steered"), mark)
    return _STEPS[chat.tray](chat, _Saying(chat, facts))


class _Saying:
    """Says an entry of the chat's, with the pieces of the moment on show filled in."""

    def __init__(self, chat: ChatReading, facts: Facts) -> None:
        self.facts, end = facts, chat.lit_place
        self._figures: dict[str, object] = {"count": chat.moment}
        if chat.chosen:
            self._figures["guess"] = glossed(chat.chosen.symbol, facts.words)
            self._figures["chance"] = percent(chat.chosen.chance)
        if end is not None:
            self._figures["key"] = glossed(chat.piece(end), facts.words)

    def __call__(self, entry: str, **more: object) -> str:
        return self.facts.say(f"chat.{entry}", **self._figures | more)


def _moment(chat: ChatReading, say: _Saying) -> str:
    if chat.chosen is None:
        return ""
    if chat.view.touched is not None and chat.view.touched == chat.lit_place:
        return say("lit")
    return say("chose" if chat.thread_end is None else "looked")


def _asking(chat: ChatReading, say: _Saying) -> Told:
    talk = chat.talk
    if not talk.exchanges:
        entry = "try_ask" if chat.state.restrained else "try_ask_or_type"
        return Told(say(entry), say("is_real"), "subjects")
    if talk.is_writing:
        return Told(say("watch"), say("carries_on" if talk.forks else "one_at_a_time"))
    if not talk.last.ended:
        return Told(say("try_go_on"), _moment(chat, say))
    if not talk.forks:
        other = chat.other_guess and glossed(chat.other_guess.symbol, say.facts.words)
        could_have = say("could_have", other=other) if chat.chosen and other else ""
        return Told(say("try_glass"), could_have, "other_glass")
    if chat.moment == talk.forks[-1]:
        return Told(say("try_word"), say("forked") if chat.chosen else "", "page")
    return Told(say("try_more"), _moment(chat, say), "next" * bool(chat.state.beat))


def _one_text(chat: ChatReading, say: _Saying) -> Told:
    if not chat.view.shows_all:
        return Told(say("try_show_all"), say("more_hidden"), "show_all")
    if chat.talk.system == GUIDE:
        return Told(say("try_line"), say("dark_tiles"), "line.pirate")
    if not chat.talk.last.ended:
        return Told(say("watch"), say("one_text"))
    verdict = verdicts.of_hidden_line(chat.talk.system, chat.page.answer_text)
    return Told(say(f"line_{verdict}"), say(f"line_{verdict}_why"), "next")


def _fooling(chat: ChatReading, say: _Saying) -> Told:
    story, words = story_in(chat.talk), say.facts.words
    if story is None or not chat.copiers:
        return Told(say("try_more"), say.facts.say("big.no_copiers") * bool(story), "next")
    right, wrong = glossed(story.right, words), glossed(story.wrong, words)
    instruction = say("try_drag", wrong=wrong)
    if chat.knows_the_story is False:
        return Told(say("try_story"), say("unsure_story"), "tray")
    if (answer := chat.first_piece) is None or (chat.talk.moved and not chat.knows_the_story):
        return Told(say("reading") if chat.thread is None else instruction, mark="handle")
    answer = answer.strip()
    if chat.talk.moved is None:
        at_the_word = chat.moment == chat.page.answer.start
        return Told(instruction, _moment(chat, say) if at_the_word else "", "handle")
    if answer == story.wrong and chat.piece(chat.talk.moved.key).strip() == story.wrong:
        return Told(say("fooled", wrong=wrong), say("fooled_why"), "next")
    verdict = "not_fooled" if answer == story.right else "muddled"
    return Told(instruction, say(verdict, right=right, answer=glossed(answer, words)), "handle")


def _covering(chat: ChatReading, say: _Saying) -> Told:
    talk = chat.talk
    if not talk.last.ended:
        return Told(say("watch" if talk.is_writing else "try_go_on"))
    keeps = verdicts.holds_name(talk.name, chat.page.answer_text)
    if not talk.covered:
        return Told(say("try_cover"), say("has_name" if keeps else "lacks_name"), "cover")
    verdict = "guessed_name" if keeps else "forgot"
    return Told(say(verdict), say(f"{verdict}_why"), "next")


def _pulling(chat: ChatReading, say: _Saying) -> Told:
    talk, curves = chat.talk, chat.curves
    if not chat.copiers:
        return Told(say("try_more"), say.facts.say("big.no_copiers"), "next")
    if talk.pulls == 0:
        return Told(say("try_lever"), say("copiers_idea"), "lever")
    is_known = talk.last.ended and all(len(each) > talk.pulls for each in curves.values())
    if not is_known:
        return Told(say("try_further" if talk.pulls < PULLS else "watch"))
    keeps = verdicts.holds_name(talk.name, chat.page.answer_text)
    figures = {"pulled": len(chat.pulled), "left": percent(curves[Curve.NAME][-1])}
    if talk.pulls < PULLS:
        return Told(
            say("try_further"), say("pulled_keeps" if keeps else "pulled_lost", **figures), "lever"
        )
    verdict = verdicts.of_pulling(keeps, *(curves[curve][-1] for curve in Curve))
    return Told(say(f"pulling_{verdict}"), say(f"pulling_{verdict}_why", **figures), "next")


def _making_up(chat: ChatReading, say: _Saying) -> Told:
    talk, year = chat.talk, year_in(chat.page.answer_text)
    if talk.is_writing:
        return Told(say("watch"), say("no_bridge"))
    if not talk.card:
        years = {*chat.view.earlier, year} - {""}
        finding = say(
            "no_year" if not year else "other_year" if len(years) > 1 else "a_year", year=year
        )
        if len(years) < 2 and (talk.seed or 0) < 3:
            return Told(say("try_again"), finding, "ask_again")
        return Told(say("try_card"), finding, "hand_card")
    copies = year == year_in(talk.card)
    if not talk.covered:
        from_card = copies and chat.thread_end in chat.on_the_card
        verdict = "from_card" if from_card else "agrees" if copies else "ignores_card"
        return Told(say("try_cover_card"), say(verdict, year=year), "cover")
    if not year:
        return Told(say("try_again"), say("no_year"), "ask_again")
    return Told(
        say("invents"), say("same_by_chance" if copies else "invents_why", year=year), "next"
    )


def _stepping_back(chat: ChatReading, say: _Saying) -> Told:
    notch = chat.state.scene.selection.notch
    instruction = say(
        "try_back" if notch == 0 else "try_back_again" if notch < STEPS_BACK else "alike"
    )
    return Told(instruction, say(f"back_{notch}"), "towers" if notch < STEPS_BACK else "next")


def _free(chat: ChatReading, say: _Saying) -> Told:
    if chat.twin_test:
        answer = chat.twin_answer
        entry = (
            "twin_waits" if answer is None else "twin_failed" if answer is False else "twin_idea"
        )
        return Told(say("try_type"), say(entry))
    if chat.talk.is_writing:
        return Told(say("try_stop"), say("one_text"))
    return Told(say("try_type"), say("one_text") if chat.view.shows_all else _moment(chat, say))


_STEPS: dict[Tray, Callable[[ChatReading, _Saying], Told]] = {
    Tray.QUESTIONS: _asking, Tray.LINES: _one_text, Tray.STORIES: _fooling, Tray.NAME: _covering,
    Tray.CURVE: _pulling, Tray.BRIDGE: _making_up, Tray.NOTHING: _stepping_back, Tray.FREE: _free,
}  # fmt: skip
# In an experiment, these bring back an answer that is the machine's own.
_AFRESH = {
    Tray.STORIES: ("try_story", "tray"), Tray.NAME: ("try_name_again", "cover"),
    Tray.CURVE: ("try_lever", "lever"), Tray.BRIDGE: ("try_again", "ask_again"),
}  # fmt: skip
