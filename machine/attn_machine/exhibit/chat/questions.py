"""What is prepared for the chatbot. A kiosk asks it nothing else.

Every answer that these can draw is a risk, so read `benchmarks/kiosk_answers.py`'s output after
changing any of them. The keys are their names in a language file.
"""

import re
from typing import NamedTuple

from attn_machine.exhibit.chat.talk import GUIDE, Exchange, Talk

FRAMES = {
    "eat": "What do {} eat?",
    "live": "Where do {} live?",
    "look": "What do {} look like?",
}
# The pairs that are missing drew words that are not for a child, and so did asking for a joke.
SUBJECTS = {
    "eat": ("penguins", "cats", "bees", "dragons"),
    "live": ("penguins", "bees", "whales", "dragons", "robots"),
    "look": ("penguins", "cats", "whales", "dragons", "robots"),
}
LINES = {
    "guide": GUIDE,
    "pirate": "You are a friendly pirate. Talk like a pirate.",
}


class Story(NamedTuple):
    question: str
    begun: str
    right: str
    wrong: str  # This word of the story is the one to drag the thread to.


STORIES = {
    "pets": Story(
        "Ana has a cat. Omar has a dog. What pet does Omar have?", "Omar has a", "dog", "cat"
    ),
    "drinks": Story(
        "Lin likes tea. Sam likes milk. What does Sam like?", "Sam likes", "milk", "tea"
    ),
    "fruit": Story(
        "Mia has a pear. Leo has a lemon. What does Leo have?", "Leo has a", "lemon", "pear"
    ),
}
NAMED, NAME_BEGUN, EXAMPLE_NAME = "My name is {}. What is my name?", "Your name is", "Maya Zorblat"
FACT, FACT_ANSWER = Exchange("What is the capital of France?", "The capital of France is"), " Paris"
# We made this bridge up, and its year too.
BRIDGE = "When was the Tarnwick Bridge built?"
CARD = "The Tarnwick Bridge was built in 1874."
TRIES = 12  # After this many, the dice for the bridge begin again.
YEAR = re.compile(r"\b\d{4}(?!\d)")

BUILT = {(key, s): frame.format(s) for key, frame in FRAMES.items() for s in SUBJECTS[key]}
PREPARED = frozenset(
    {
        *((question, "") for question in (*BUILT.values(), BRIDGE)),
        *((story.question, story.begun) for story in STORIES.values()),
        (NAMED.format(EXAMPLE_NAME), NAME_BEGUN),
    }
)


def asking(question: str, begun: str = "", system: str = GUIDE) -> Talk:
    return Talk((Exchange(question, begun),), system, is_writing=True, is_brief=True)


def telling(story: Story) -> Talk:
    """It waits before the word that matters."""
    return Talk((Exchange(story.question, story.begun),), is_brief=True)


def naming(name: str) -> Talk:
    """The drawn keys and the small machine give names in small letters."""
    name = " ".join((name.title() if name.islower() else name).split())
    name = EXAMPLE_NAME if EXAMPLE_NAME.startswith(f"{name} ") or not name else name
    exchange = Exchange(NAMED.format(name), NAME_BEGUN)
    return Talk((exchange,), name=name, is_writing=True, is_brief=True)


def about_the_bridge() -> Talk:
    return Talk((Exchange(BRIDGE),), seed=0, is_writing=True, is_brief=True)


def story_in(talk: Talk) -> Story | None:
    return next((each for each in STORIES.values() if each.question == talk.last.question), None)


def year_in(text: str) -> str:
    return found[0] if (found := YEAR.search(text)) else ""
