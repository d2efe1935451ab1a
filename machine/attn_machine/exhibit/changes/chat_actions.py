"""What a visitor can do in a chat: ask, choose a glass, look back, and tamper."""

from dataclasses import replace

from attn_machine.exhibit import public_screen
from attn_machine.exhibit.changes.actions import tell, within
from attn_machine.exhibit.chat import answering, questions
from attn_machine.exhibit.chat.page import Kind, page_of
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine.exhibit.chat.talk import PULLS, ChatView, Exchange, Moved, Talk, Tray
from attn_machine.exhibit.last_action import LastAction, Refusal
from attn_machine.exhibit.scene import Focus, Group, Selection, opening_scene
from attn_machine.exhibit.sentences import LONGEST_NAME
from attn_machine.exhibit.state import MachineState
from attn_machine.probes.readings import Guess
from attn_machine.text.folding import read_text

LONGEST_QUESTION = 600  # characters
MOST_EXCHANGES = 100  # Older ones have long since fallen off the page.
_KEEP_THEIR_TALK = Tray.QUESTIONS, Tray.LINES


def _set(state: MachineState, talk: Talk, *groups: Group) -> None:
    view = replace(state.scene.chat_view, touched=None, scrolled=0)
    state.update(talk, view, LastAction(), *groups)


def _view(state: MachineState, view: ChatView, *groups: Group) -> None:
    state.update(view, LastAction(), *groups)


# Asking.


def choose_frame(state: MachineState, frame: str) -> None:
    talk = Talk(system=state.scene.talk.system)
    _set(state, talk, ChatView(frame=frame, shows_all=state.scene.chat_view.shows_all))


def choose_subject(state: MachineState, subject: str) -> None:
    view = state.scene.chat_view
    question = questions.BUILT[view.frame, subject]
    talk = questions.asking(question, system=state.scene.talk.system)
    _set(state, talk, ChatView(frame=view.frame, shows_all=view.shows_all))


def type_into_chat(state: MachineState, typed: str, replacing: int) -> None:
    scene = state.scene
    if state.beat and state.beat.tray in (Tray.NAME, Tray.CURVE):
        _spell_name(state, typed, replacing)
    elif state.restrained or scene.selection.focus != Focus.CHAT:
        tell(state, refusal=Refusal.TILES_ONLY if state.restrained else None)
    else:
        old, spaced = scene.chat_view.draft, " ".join(typed[: 2 * LONGEST_QUESTION].splitlines())
        draft = old[: max(0, len(old) - replacing)] + "".join(filter(str.isprintable, spaced))
        refusal = Refusal.QUESTION_FULL if len(draft) > LONGEST_QUESTION else None
        view = replace(scene.chat_view, draft=draft[:LONGEST_QUESTION], scrolled=0)
        state.update(view, LastAction(refusal=refusal))


def _spell_name(state: MachineState, typed: str, replacing: int) -> None:
    """The first key takes the last name away. A name that is veiled never reaches the model."""
    tour = state.scene.tour
    kept = "" if tour.fresh and typed else tour.word[: max(0, len(tour.word) - replacing)]
    typed = read_text(typed, LONGEST_NAME + 1).text if state.restrained else typed
    name = (kept + "".join(filter(str.isprintable, typed))).lstrip()
    refusal = Refusal.NAME_FULL if len(name) > LONGEST_NAME else None
    name = name[:LONGEST_NAME]
    talk = questions.naming(name if state.venue.word_filter.passes(name) else "")
    _set(state, talk, replace(tour, word=name, fresh=False), LastAction(refusal=refusal))


def send(state: MachineState) -> None:
    """The door's first two steps take any question. The others are left for a free chat."""
    scene, talk = state.scene, state.scene.talk
    if not (question := scene.chat_view.draft.strip()):
        go_on(state)
        return
    tour, tray = scene.tour, state.beat and state.beat.tray
    stays = tray in _KEEP_THEIR_TALK
    said = [each._replace(ended=True) for each in talk.exchanges] if stays or not tray else []
    exchanges = (*said, Exchange(question))[-MOST_EXCHANGES:]
    talk = Talk(exchanges, talk.system, is_writing=True, is_brief=stays)
    _take_draft(state, question, talk, tour if stays else replace(tour, beat=None))


def make_hidden_line(state: MachineState) -> None:
    line = state.scene.chat_view.draft.strip()
    _take_draft(state, line, replace(state.scene.talk, system=line).afresh)


def _take_draft(state: MachineState, words: str, talk: Talk, *groups: Group) -> None:
    """A draft that is refused stays, to be mended."""
    if not state.venue.word_filter.passes(words):
        tell(state, refusal=Refusal.NOT_ASKED)
    elif page_of(talk, state.machine).is_cut:
        tell(state, refusal=Refusal.QUESTION_FULL)
    else:
        view = replace(state.scene.chat_view, draft="", touched=None, scrolled=0)
        _set(state, talk, view, *groups)


def new_chat(state: MachineState) -> None:
    _set(state, Talk(), ChatView())


# The answer.


def go_on(state: MachineState) -> None:
    talk = state.scene.talk
    if talk.exchanges and not talk.last.ended:
        _set(state, replace(talk, moment=None, is_writing=True))


def pause(state: MachineState) -> None:
    state.update(replace(state.scene.talk, is_writing=False))


def touch_piece(state: MachineState, place: int) -> None:
    """Any touch stops the writing. What it does next depends on whose piece that is."""
    chat = ChatReading(state)
    kind = chat.page.kinds[place] if place < len(chat.page.kinds) else None
    if chat.talk.is_writing and kind is not Kind.WRITTEN and kind not in (Kind.CARD, Kind.NAME):
        pause(state)
    elif kind is None:
        go_on(state)
    elif kind in (Kind.CARD, Kind.NAME):
        toggle_cover(state)
    elif kind is Kind.WRITTEN and place == chat.moment:
        step_glass(state, 1)
    elif kind is Kind.WRITTEN:
        look_back(state, place)
    elif chat.tray == Tray.STORIES:
        move_thread(state, place)
    else:
        _view(state, replace(chat.view, touched=place))


def look_back(state: MachineState, place: int) -> None:
    _set(state, replace(state.scene.talk, moment=place, is_writing=False))


def step_moment(state: MachineState, by: int) -> None:
    chat = ChatReading(state)
    is_open = chat.talk.exchanges and not chat.talk.last.ended
    if places := chat.page.places_of(Kind.WRITTEN) + [len(chat.page.ids)] * bool(is_open):
        now = sum(place < chat.moment for place in places)
        look_back(state, places[within(now + by, len(places))])


def choose_glass(state: MachineState, guess: Guess) -> None:
    """The answer goes that way instead, and all that came after is forgotten."""
    chat = ChatReading(state)
    talk = _cut_at_the_moment(chat)
    forks = (*(place for place in talk.forks if place < chat.moment), chat.moment)
    if not answering.may_be_written(guess):
        tell(state, refusal=Refusal.NOT_WRITTEN)
    elif not public_screen.may_fork(forks, state.machine, state.venue):
        tell(state, refusal=Refusal.FORKS_FULL)
    else:
        talk = answering.written_on(replace(talk, forks=forks), state.machine, guess)
        _set(state, talk if talk.is_writing else replace(talk, moment=chat.moment))


def step_glass(state: MachineState, by: int) -> None:
    """This is the way for a key, and for a hand that cannot reach the glasses."""
    chat = ChatReading(state)
    if offered := list(filter(answering.may_be_written, chat.guesses)):
        now = offered.index(chat.chosen) if chat.chosen in offered else -by
        choose_glass(state, offered[(now + by) % len(offered)])


def _cut_at_the_moment(chat: ChatReading) -> Talk:
    """Drop the piece on show and everything after it, later exchanges too."""
    talk, later = chat.talk, chat.page.kinds[chat.moment :].count(Kind.WRITTEN)
    while later > len(talk.last.written):
        later -= len(talk.last.written)
        talk = replace(talk, exchanges=talk.exchanges[:-1])
    moved = talk.moved if talk.moved and talk.moved.place <= chat.moment else None
    kept = talk.last.written[: len(talk.last.written) - later]
    return replace(talk.with_answer(kept), moved=moved, is_writing=False)


# Tampering.


def choose_line(state: MachineState, line: str) -> None:
    _set(state, replace(state.scene.talk, system=line).afresh)


def choose_story(state: MachineState, story: questions.Story) -> None:
    _set(state, questions.telling(story))


def can_move_thread(chat: ChatReading) -> bool:
    return chat.tray == Tray.STORIES and bool(chat.copiers) and not chat.talk.is_writing


def move_thread(state: MachineState, key: int) -> None:
    """The answer goes back to the word that matters, and the thread stays within the story."""
    chat = ChatReading(state)
    if can_move_thread(chat) and key in chat.page.places_of(Kind.QUESTION):
        moved = Moved(chat.page.answer.start, key)
        _set(state, replace(chat.talk.afresh, moved=moved, is_writing=False))


def toggle_cover(state: MachineState) -> None:
    talk = state.scene.talk
    _set(state, replace(talk, covered=not talk.covered).afresh)


def pull_copiers(state: MachineState, pulls: int) -> None:
    talk, pulls = state.scene.talk, within(pulls, PULLS + 1)
    if pulls != talk.pulls:
        _set(state, replace(talk, pulls=pulls, covered=False).afresh)


def ask_again(state: MachineState) -> None:
    """The years that it has made up are kept in view."""
    chat = ChatReading(state)
    talk, view = chat.talk, chat.view
    is_its_own = (talk.covered or not talk.card) and not talk.forks
    year = questions.year_in(chat.page.answer_text) if is_its_own else ""
    earlier = (*view.earlier, year)[-questions.TRIES // 2 :] if year else view.earlier
    talk = replace(talk, seed=((talk.seed or 0) + 1) % questions.TRIES).afresh
    _set(state, talk, replace(view, earlier=earlier, touched=None))


def toggle_card(state: MachineState) -> None:
    ask_again(state)
    talk = state.scene.talk
    _set(state, replace(talk, card="" if talk.card else questions.CARD, covered=False))


# The view.


def toggle_all(state: MachineState) -> None:
    view = state.scene.chat_view
    _view(state, replace(view, shows_all=not view.shows_all, scrolled=0))


def toggle_twin(state: MachineState) -> None:
    view = state.scene.chat_view
    _view(state, replace(view, shows_twin=not view.shows_twin, scrolled=0))


def scroll(state: MachineState, rows: int) -> None:
    state.update(replace(state.scene.chat_view, scrolled=rows))


def pool_heads(state: MachineState) -> None:
    state.update(replace(state.scene.selection, lifted=None))


def open_chat(state: MachineState) -> None:
    """Go to the free chat, with whatever has been said."""
    scene = state.scene
    talk = scene.talk if state.beat is None or state.beat.tray in _KEEP_THEIR_TALK else Talk()
    state.update(
        replace(scene.inputs.unsteered, tokens=(), pulled=frozenset()),
        Selection(focus=Focus.CHAT),
        replace(scene.tour, beat=None, sentence=None),
        talk,
        LastAction(),
    )


def look_inside(state: MachineState) -> None:
    """Open the storeys on the moment on show, or on as much of its text as a trace can hold."""
    chat, machine = ChatReading(state), state.machine
    scene = opening_scene(machine)
    groups: list[Group] = [scene.selection, replace(chat.talk, is_writing=False), LastAction()]
    if not chat.talk.exchanges:
        state.update(*groups, scene.inputs, replace(state.scene.tour, sentence=scene.tour.sentence))
        return
    read = chat.page.tokens[: chat.moment]
    kept = (*read[:1], *read[1:][1 - machine.shape.n_ctx :])  # Idle heads need the first token.
    cut = LastAction(refusal=Refusal.END_OF_CHAT if len(kept) < len(read) else None)
    state.update(*groups, replace(scene.inputs, tokens=kept), cut)
