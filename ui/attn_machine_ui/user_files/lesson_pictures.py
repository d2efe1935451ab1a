"""The folder beside a lesson that holds a copy of each picture, so that the two travel together."""

import hashlib
import io
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from attn_machine.errors import InputError
from attn_machine.files import make_folder, write_atomically
from attn_machine_ui.picture_files import read_picture
from attn_machine_ui.toml_files import read_text_file

QUALITY = 92  # of 100


def pictures_folder(lesson: Path) -> Path:
    return lesson.with_name(f"{_plain(lesson.stem)}-pictures")


def keep_picture(source: Path, lesson: Path) -> str:
    """Save it as it will be shown, and return its name from the lesson's folder.

    The copy lacks a photograph's tags, such as where it was taken. Its name has its checksum in
    it, so that it never replaces another picture.
    """
    image, file = read_picture(source), io.BytesIO()
    is_photograph = source.suffix.lower() in (".jpg", ".jpeg")
    if is_photograph:
        image.save(file, "JPEG", quality=QUALITY, subsampling="4:4:4")
    else:
        image.save(file, "PNG", compress_level=3)
    data, folder = file.getvalue(), pictures_folder(lesson)
    checksum = hashlib.sha256(data).hexdigest()[:8]
    name = f"{_plain(source.stem)[:40]}-{checksum}.{'jpg' if is_photograph else 'png'}"
    make_folder(folder)
    write_atomically(folder / name, data)
    return f"{folder.name}/{name}"


def copy_pictures(old: Path, new: Path) -> None:
    """Both are lessons. Links stay links, or a stranger's lesson could have any file copied."""
    try:
        shutil.copytree(pictures_folder(old), pictures_folder(new), symlinks=True)
    except OSError as error:
        raise InputError(f"cannot copy the folder {pictures_folder(old)}") from error


def drop_pictures_if_unused(lesson: Path) -> None:
    """A copy of the lesson may still show them. If that cannot be told, they stay."""
    folder = pictures_folder(lesson)
    with suppress(InputError, OSError):
        lessons = filter(os.path.isfile, lesson.parent.glob("*.[tT][oO][mM][lL]"))
        named = re.compile(rf"""["'/\\]{re.escape(folder.name)}[/\\]""", re.IGNORECASE)
        if not any(named.search(read_text_file(each, "lesson")) for each in lessons):
            shutil.rmtree(folder)


def _plain(name: str) -> str:
    """Every system allows what is left."""
    return re.sub(r"[^\w]+", "-", name).strip("-") or "lesson"
