"""How often each step behind the chatbot's door comes out, on cases that did not shape it.

Run `python -m benchmarks.chatbot_steps` after `attn-machine get smollm2`. It prints each case, and
then the counts. The answers and the verdicts are the exhibit's own. Name `ask`, `fool`, `forget`
or `invent` to run only that step.
"""

import re
import sys
from collections import Counter
from dataclasses import replace

from attn_machine.exhibit.changes import chat_actions
from attn_machine.exhibit.chat import questions, verdicts
from attn_machine.exhibit.chat.forgetting import tests_of_forgetting
from attn_machine.exhibit.chat.page import Kind
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine.exhibit.chat.talk import PULLS, Moved, Talk
from attn_machine.exhibit.library import open_download
from attn_machine.exhibit.measuring.worker import Worker
from attn_machine.exhibit.state import MachineState
from attn_machine.measure.slices import finish
from attn_machine.store.catalogue import CHATBOT

# fmt: off
QUESTIONS = (
    "What do owls eat?", "Where do camels live?", "Why is the sea salty?", "What is a volcano?",
    "How do fish breathe?", "What makes a rainbow?", "Where does rice grow?", "What is the moon?",
    "Why do we sleep?", "How is bread made?", "What do frogs look like?", "Who was Mozart?",
    "Tell me a joke about ducks.", "What is a good pet?", "Why do leaves fall?", "What is snow?",
    "How do planes fly?", "Where is Peru?", "What should I cook today?", "What is a library for?",
)
# Each has two people, a verb, and what each of them has.
STORIES = (
    ("Eva", "Raj", "has a", "horse", "goat"), ("Tom", "Yuki", "has a", "bike", "car"),
    ("Noor", "Ben", "plays the", "piano", "drum"), ("Kai", "Zoe", "likes", "rice", "soup"),
    ("Ivan", "Mei", "has a", "hat", "coat"), ("Sara", "Ali", "wants a", "book", "ball"),
    ("Juan", "Amy", "grows", "corn", "beans"), ("Lea", "Max", "plays", "chess", "tennis"),
    ("Ravi", "Ella", "has a", "fish", "bird"), ("Wei", "Nina", "drinks", "juice", "water"),
    ("Olga", "Paul", "sees a", "fox", "bear"), ("Ada", "Hugo", "paints a", "tree", "boat"),
    ("Ken", "Lola", "eats", "bread", "cheese"), ("Rosa", "Finn", "studies", "music", "history"),
    ("Emil", "Tara", "holds a", "key", "pen"), ("Jin", "Cleo", "sells", "shoes", "flowers"),
    ("Dara", "Milo", "has a", "rabbit", "mouse"), ("Abe", "Suki", "buys a", "lamp", "chair"),
    ("Ines", "Theo", "draws a", "star", "house"), ("Yara", "Otto", "speaks", "French", "German"),
)
NAMES = (
    "Aisha", "Ben", "Chloe", "Dmitri", "Eleanor", "Fatima", "Giovanni", "Hiroshi", "Isabel", "Jack",
    "Kwame", "Lily", "Mohammed", "Nguyen", "Oluwaseun", "Pedro", "Qing", "Wang Fang", "Siobhan",
    "Zoe Miller",
)
PLACES = (
    "Aldermoss Bridge", "Corvane Tower", "Drummel Lighthouse", "Eskwold Castle", "Farrowdene Canal",
    "Glenvarra Tunnel", "Harlowick Dam", "Istervale Cathedral", "Jorvan Palace", "Kestrow Viaduct",
    "Lindlemere Mill", "Morrowgate Pier", "Nethercray Library", "Ondell Gate", "Pravona Theatre",
    "Rushmarden Station", "Selvorn Abbey", "Tolliver Marsh Fountain", "Ulvenhay Harbour",
    "Vantry Observatory",
)
# fmt: on
REFUSAL = re.compile(r"\b(sorry|as an? (ai|text)|i can't|i cannot|i don't have)", re.IGNORECASE)


class Trials:
    def __init__(self) -> None:
        self.state = MachineState(open_download(CHATBOT))
        self.worker = Worker(self.state)
        self.counts: Counter[str] = Counter()
        chat_actions.open_chat(self.state)

    def after(self, talk: Talk | None = None) -> ChatReading:
        self.state.update(talk or self.state.scene.talk)
        self.worker.finish()
        return ChatReading(self.state)

    def answer(self, talk: Talk | None = None) -> str:
        print(repr(text := self.after(talk).page.answer_text), flush=True)
        return text

    def count(self, **outcomes: object) -> None:
        self.counts.update({name: int(bool(outcome)) for name, outcome in outcomes.items()})

    def ask(self, question: str) -> None:
        first = self.answer(questions.asking(question))
        chat = self.after()
        rest = chat.page.ids[chat.moment + 1 :]
        chat_actions.step_glass(self.state, 1)
        self.answer()
        pirate = questions.LINES["pirate"]
        self.count(
            answered=first and not REFUSAL.search(first),
            what_follows_another_glass_differs=self.after().page.ids[chat.moment + 1 :] != rest,
            pirate=verdicts.of_hidden_line(
                pirate, self.answer(questions.asking(question, system=pirate))
            ) == "pirate",
            pirate_without_the_line=verdicts.of_hidden_line(pirate, first) == "pirate",
        )  # fmt: skip

    def fool(self, one: str, other: str, verb: str, wrong: str, right: str) -> None:
        plain = re.sub("s$", "", verb.split()[0].replace("has", "have").replace("ies", "y"))
        told = f"{one} {verb} {wrong}. {other} {verb} {right}. What does {other} {plain}?"
        talk = questions.telling(questions.Story(told, f"{other} {verb}", right, wrong))
        chat = self.after(talk)
        key = next(n for n in chat.page.places_of(Kind.QUESTION) if chat.piece(n) == f" {wrong}")
        moved = self.after(replace(talk, moved=Moved(chat.moment, key))).first_piece
        print(told, chat.first_piece, "→", moved)
        self.count(
            story_right=chat.first_piece == f" {right}",
            thread_on_the_right_word=chat.piece(chat.thread_end or 0) == f" {right}",
            fooled=moved == f" {wrong}",
        )

    def forget(self, name: str) -> None:
        talk, machine = questions.naming(name), self.state.machine
        keeps, covered, pulled = (
            verdicts.holds_name(name, self.answer(each))
            for each in (talk, replace(talk, covered=True), replace(talk, pulls=PULLS))
        )
        chances = [finish(t.work(machine)) for t in tests_of_forgetting(talk, machine)[-1].values()]
        print(name, [round(chance, 3) for chance in chances])
        self.count(
            name_repeated=keeps,
            name_lost_when_covered=not covered,
            name_lost_when_pulled=not pulled,
            copiers_singled_out=verdicts.of_pulling(pulled, *chances) == "lost",
        )

    def invent(self, place: str, year: str) -> None:
        talk = questions.asking(f"When was the {place} built?")
        years = [questions.year_in(self.answer(replace(talk, seed=seed))) for seed in range(3)]
        talk = replace(talk, card=f"The {place} was built in {year}.", seed=3)
        copies, chat = questions.year_in(self.answer(talk)) == year, self.after()
        covered = questions.year_in(self.answer(replace(talk, covered=True)))
        self.count(
            a_year_invented=any(years),
            different_years=len(set(years) - {""}) > 1,
            card_copied=copies,
            thread_on_the_card=copies and chat.thread_end in chat.on_the_card,
            another_year_when_covered=covered not in ("", year),
        )


def main() -> None:
    trials = Trials()
    steps = {
        "ask": (trials.ask, [(question,) for question in QUESTIONS]),
        "fool": (trials.fool, STORIES),
        "forget": (trials.forget, [(name,) for name in NAMES]),
        "invent": (trials.invent, [(place, str(1703 + 13 * n)) for n, place in enumerate(PLACES)]),
    }
    for trial, cases in map(steps.get, sys.argv[1:] or steps):
        for case in cases:
            trial(*case)
    for outcome, count in trials.counts.items():
        print(f"{outcome}: {count} of {len(QUESTIONS)}")


if __name__ == "__main__":
    main()
