"""A visitor's name, said twice. Short frames like this one are the easiest to copy from."""

HELLO, GOODBYE = "hi ", ", bye "
FRIEND = "my friend is "  # The name is not in this text, so only the weights can hold it.
EXAMPLE_NAME = "maya"
SHORTEST_NAME, LONGEST_NAME = 2, 18


def usable(name: str) -> str:
    name = name.strip()
    return name if len(name) >= SHORTEST_NAME else EXAMPLE_NAME


def begun(name: str) -> str:
    return HELLO + name


def whole(name: str) -> str:
    return HELLO + usable(name) + GOODBYE + usable(name)


def given(name: str) -> int:
    """How much of the whole is set for the machine: as far as the second name's first letter."""
    return len(HELLO + usable(name) + GOODBYE) + 1


def broken_off(name: str) -> str:
    """Two letters into the second name, if that leaves enough to guess."""
    return whole(name)[: given(name) + (len(usable(name)) >= 4 and usable(name)[1] != " ")]


def story_about(name: str) -> str:
    return f"one day, {usable(name)} said "


def as_an_answer(name: str) -> str:
    """The full stop teaches the machine where the name ends."""
    return f"{usable(name)}."
