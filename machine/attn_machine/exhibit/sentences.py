"""The sentences that are prepared for GPT-2's tour. Most have a slot for a visitor's name."""

from typing import NamedTuple

SLOT = "{name}"
LONGEST_NAME = 18


class Sentence(NamedTuple):
    frame: str
    example: str = ""  # the name that stands in until a visitor gives one

    def about(self, name: str) -> str:
        return self.frame.replace(SLOT, self.name_for(name))

    def name_for(self, name: str) -> str:
        """The drawn keys and the small machine give names in small letters."""
        return (name.title() if name.islower() else name) or self.example

    @property
    def has_slot(self) -> bool:
        return SLOT in self.frame


PIECES = Sentence("strawberry, 你好, {name}", "Maya")
STORY = Sentence("Once upon a")
# Without its copiers GPT-2 loses this surname, whatever the first name. It can guess some others.
COPYING = Sentence("My name is {name} Zorblat. Hello, {name} Z", "Oliver")
# From Wang and others, "Interpretability in the Wild" (2022).
DRINK = Sentence("When {name} and John went to the store, John gave a drink to", "Mary")
DRINK_SWAPPED = Sentence(DRINK.frame.replace("John gave", f"{DRINK.example} gave"), DRINK.example)
TOWER, TOWER_ENDING = Sentence("The Eiffel Tower is in the city of"), " Paris"

# By their names in a language file.
ON_OFFER = {
    "copying": COPYING,
    "drink": DRINK,
    "counting": Sentence("{name} counts: 1, 2, 3, 4,", "Maya"),
    "days": Sentence("{name} swims on Monday, Tuesday and", "Maya"),
    "weather": Sentence("It began to rain, so {name} opened an", "Maya"),
}
# The last word has one sense in the first and the third, and another in the second. All three are
# of one length, so that the word enters with the same numbers even where its place is added.
SENSES = (
    "He paid his money into the bank",
    "The river had burst over its bank",
    "She got a loan from the bank",
)

# A kiosk shows no other guess after a visitor's name than one that repeats the text. So the other
# sentences would have nothing to show there, and keep their examples' names.
FOR_ANY_NAME = PIECES, COPYING
# With the space that one beat adds.
PREPARED = tuple(each.about("") + " " for each in (PIECES, STORY, TOWER, *ON_OFFER.values()))
PREPARED += (*SENSES, DRINK_SWAPPED.about(""))
