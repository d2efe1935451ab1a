"""Text files in whatever encoding an editor saved them, and the warning when that is a guess."""

import subprocess
import sys
from pathlib import Path

import pytest

from attn_machine.errors import InputError
from attn_machine.files import decode_text
from attn_machine_assets import EXAMPLE_SETTINGS
from attn_machine_ui.i18n.words import words_in

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
WESTERN = ["Musée", "Café", "Größe", "Città è più", "L’été à Genève", "Århus", "BMW’s", "5 €"]
CHINESE = ["科学馆", "铜字", "AI馆", "馆", "儿童乐园", "大模型 Transformer"]
FILES = [
    ("museum.toml", 'title = "{}"', ["--config", "museum.toml"]),
    ("talk.toml", '[[stop]]\nnotes = "{}"', ["--lesson", "talk.toml"]),
    ("ru.toml", 'name.type = "{}"', ["--words", "."]),
]


def settings_titled(title):
    line = f'title = "{title}"'
    return line, EXAMPLE_SETTINGS.read_text("utf-8").replace('title = ""', line)


def decoded(text, encoding):
    warnings = []
    data = text.replace("\n", "\r\n").encode(encoding)
    return decode_text(data, Path("a.toml"), warnings.append), warnings


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("title", ["Hall", "Musée", "科学馆", "Музей науки"])
def test_unicode_is_read_without_a_warning(title, encoding):
    for text in settings_titled(title):
        assert decoded(text, encoding) == (text, [])


@pytest.mark.parametrize(
    ("title", "encoding"),
    [*((title, "Windows-1252") for title in WESTERN), *((title, "GB18030") for title in CHINESE)],
)
def test_a_title_in_a_code_page_is_read_alone_and_among_english_comments(title, encoding):
    for text in settings_titled(title):
        read, (warning,) = decoded(text, encoding)
        assert read == text
        assert f"read as {encoding}" in warning


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Музей науки", "Windows-1251"),
        ("Národní muzeum, Přírodovědecké sbírky", "Windows-1250"),
        ("Μουσείο Επιστημών", "Windows-1253"),
        ("국립과학관", "cp949"),
        # chardet alone takes these for Czech or Russian.
        ("È qui, è là: che cos'è?", "cp1252"),
        ("Lunedì", "cp1252"),
        ("3 × 4", "cp1252"),
    ],
)
def test_titles_in_other_code_pages_are_read_and_the_usual_ones_still_are(title, encoding):
    for text in settings_titled(title):
        read, warnings = decoded(text, encoding)
        assert (read, len(warnings)) == (text, 1)


@pytest.mark.parametrize(
    "data",
    [
        'title = "Музей"'.encode("cp1251"),  # as likely to be Greek
        'title = "Музей науки"'.encode() + "\n# café".encode("cp1252"),
        'title = "Музей науки"\n# Зал'.encode()[:-1],
    ],
    ids=["ambiguous", "mixed", "cut"],
)
def test_what_cannot_be_told_for_sure_is_refused_with_its_cure(data):
    with pytest.raises(InputError, match=r"a\.toml .*: save it as UTF-8") as refusal:
        decode_text(data, Path("a.toml"))
    for language in "en", "zh":
        assert "UTF-8" in words_in(language)(f"refusal.{refusal.value.reason}", detail="a.toml")


@pytest.mark.parametrize("edit", ["keep", "delete", "reword"])
def test_an_edit_keeps_the_bytes_of_a_lesson_whose_encoding_was_guessed(
    open_lecture, tmp_path, edit
):
    original = '[[stop]]\r\ntitle = "Łódź"\r\n[[stop]]\r\nnotes = "Łuk"\r\n'.encode("cp1250")
    (folder := tmp_path / "talks").mkdir()
    (path := folder / "talk.toml").write_bytes(original)
    (folder / "talk-original-1.txt").write_bytes(b"an earlier one")
    lesson = open_lecture(path).window.lesson
    getattr(lesson, edit)(*(("prose", "en", "Look") if edit == "reword" else ()))
    lesson.keep()
    assert path.read_bytes() != original
    copies = {copy.name: copy.read_bytes() for copy in folder.iterdir() if copy != path}
    assert copies == {"talk-original-1.txt": b"an earlier one", "talk-original-2.txt": original}


def test_what_is_not_text_is_refused():
    with pytest.raises(InputError, match=r"a\.toml is not plain text"):
        decode_text(bytes(range(256)), Path("a.toml"))


@pytest.mark.parametrize(("name", "text", "flags"), FILES)
@pytest.mark.parametrize("command", [["doctor"], ["render", "a.png", "--size", "160x90"]])
def test_a_guess_is_reported_by_the_doctor_and_at_the_start(run, command, name, text, flags):
    Path(name).write_bytes(text.format("Музей науки").encode("cp1251"))
    status, _, error = run(*command, *flags)
    assert status == 0
    assert error.count(f"{name} is not Unicode, so it was read as Windows-1251") == 1
    assert "save it as UTF-8" in error

    Path(name).write_text(text.format("Музей науки"), "utf-8")
    assert run(*command, *flags)[2] == ""


def test_utf_8_is_read_without_loading_the_detector():
    program = (
        "import sys; from attn_machine.files import decode_text; "
        "decode_text(b'caf\\xc3\\xa9', None); sys.exit('chardet' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0
