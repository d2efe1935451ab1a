"""A value that is refused is quoted as a person wrote it, or described if it is long."""

import pytest

from attn_machine.errors import InputError
from attn_machine_ui.user_files.lessons import read_lesson
from attn_machine_ui.user_files.settings import read_settings

HEADS = '"L1H1", ' * 20
LESSONS = {
    "has 501 stops, and a lesson may have 500 at most": "[[stop]]\nchapter = 1\n" * 501,
    "stop is a table, and must be headed [[stop]]": "[stop]\nchapter = 1",
    "title is a text of 81 characters, and must be": f'[[stop]]\ntitle = "{"a" * 81}"',
    "title.zh is a text of 81 characters": f'[[stop]]\ntitle.en = "a"\ntitle.zh = "{"字" * 81}"',
    "title is 2026-03-01, and must be quoted text": "[[stop]]\ntitle = 2026-03-01",
    "chapter is true, and must be": "[[stop]]\nchapter = true",
    "chapter is a table, and must be": "[[stop]]\nchapter.number = 1",
    "item 21 of pull is 7, and pull must be a list": f"[[stop]]\npull = [{HEADS}7]",
    "inputs is a list of 2 items, and": "[[stop]]\ndesk = 2\nsheet.inputs = [[1, 2, 3], [1, 2, 3]]",
}
SETTINGS = {
    "blocked_words is a list of 2,001 items, and": f"blocked_words = {['zorg'] * 2001}",
    "item 31 of blocked_words is 'b4d', and": f"blocked_words = {['zorg'] * 30 + ['b4d']}",
}


@pytest.mark.parametrize("sentence", [*LESSONS, *SETTINGS])
def test_a_refusal_is_a_sentence(tmp_path, twin, sentence):
    (path := tmp_path / "mine.toml").write_text((LESSONS | SETTINGS)[sentence], "utf-8")
    with pytest.raises(InputError) as refusal:
        read_lesson(path, twin) if sentence in LESSONS else read_settings(path)
    assert sentence in str(refusal.value)
