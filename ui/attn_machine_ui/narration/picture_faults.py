"""Why a picture cannot be shown, in the window's language."""

from attn_machine.errors import InputError
from attn_machine_ui.i18n.words import Words, cut_short, legible
from attn_machine_ui.picture_files import LIMIT_MB, MOST_MEGAPIXELS


def picture_fault(error: InputError, words: Words) -> str:
    if not error.reason:
        return str(error)
    name = legible(cut_short(error.about, 60))
    return words(f"slide.{error.reason}", name=name, megabytes=LIMIT_MB, millions=MOST_MEGAPIXELS)
