"""The kinds and sizes of picture, animation and paper that are offered."""

from enum import StrEnum, auto

SIZES = [(width, width * 9 // 16) for width in (640, 1280, 1920, 2560, 3840, 5120, 7680)]
USUAL_SIZE = SIZES.index((1920, 1080))
LARGEST_ANIMATION = (1920, 1080)
STILLS, ANIMATIONS, DECKS = ("png", "pdf", "svg"), ("gif", "webp"), ("pdf", "pptx")
PAPERS = ("a4", "letter")
CLASS_SIZES = (5, 10, 15, 20, 25, 30, 40, 60, 80, 120, 200)
LARGEST_CLASS = 500


class Play(StrEnum):
    """What moves in an animation."""

    TRAINING = auto()
    WRITING = auto()
    BEADS = auto()
