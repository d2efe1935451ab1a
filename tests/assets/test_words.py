import re

import pytest
from fontTools.ttLib import TTFont

from attn_machine_assets import FONTS
from attn_machine_ui.i18n.language_files import placeholders
from attn_machine_ui.i18n.words import languages, own_entries


@pytest.mark.parametrize("language", [name for name in languages() if name != "en"])
def test_a_language_has_every_entry_with_the_same_placeholders(language):
    english, other = (
        {key: placeholders(text) for key, text in own_entries(name).items()}
        for name in ("en", language)
    )
    assert other == english


@pytest.mark.parametrize("language", languages())
def test_the_shipped_fonts_have_every_glyph(language):
    fonts = [path for path in FONTS.glob("*.otf") if "Italic" not in path.name]
    glyphs = {chr(code) for path in fonts for code in TTFont(path).getBestCmap()}
    assert set("".join(own_entries(language).values()) + "␣→÷−≠×…") - glyphs - {"\n"} == set()


def test_the_chinese_has_one_name_for_each_part():
    """`docs/languages.md` lists the names. These are their likeliest rivals."""
    rivals = "量管|杯子|摇把|手柄|拉杆|纸签|丝线|抄写|部件|回看|抽掉|约翰"
    assert {key for key, text in own_entries("zh").items() if re.search(rivals, text)} == set()
