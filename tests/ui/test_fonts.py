from unittest.mock import Mock

from PySide6.QtGui import QFont, QFontDatabase, QImage, QPainter, QRawFont, QTextLayout

from attn_machine_assets import FONTS
from attn_machine_ui.drawing import lettering
from attn_machine_ui.drawing.lettering import font_of


def test_chinese_is_set_in_the_shipped_font_at_its_own_weight(qapp):
    layout = QTextLayout("注意力", font_of(28))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    (run,) = layout.glyphRuns()
    used, shipped = run.rawFont(), QRawFont(str(FONTS / "NotoSerifCJKsc-GB2312.otf"), 28)
    assert used.fontTable("head") == shipped.fontTable("head")
    assert used.weight() == QFont.Weight.Normal.value
    assert "Noto" not in used.familyName()  # or an installed Noto would be used in its place


def test_garamond_is_asked_for_by_the_name_that_the_system_knows(qapp, monkeypatch):
    """As on Windows with no window, where quotes otherwise came from the Chinese font."""
    families = QFontDatabase.applicationFontFamilies
    monkeypatch.setattr(QFontDatabase, "addApplicationFont", lambda _: -1)  # a Chinese path
    monkeypatch.setattr(QFontDatabase, "applicationFontFamilies", lambda n: families(n)[:1])
    monkeypatch.setattr(lettering, "_families_in", lettering._families_in.__wrapped__)
    assert lettering._shipped_families.__wrapped__() == ["EB Garamond", "Attn Machine Song"]


def test_glyphs_are_let_go_in_use_and_the_lettering_comes_back_the_same(
    visitor, qtbot, monkeypatch
):
    timer, cleanup = visitor.window.glyph_timer, Mock(wraps=QFont.cleanup)
    monkeypatch.setattr(QFont, "cleanup", cleanup)

    def struck():
        image = QImage(400, 80, QImage.Format.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            painter.setFont(font_of(60))
            painter.drawText(10, 60, "Maya 你好")
        return image

    before = struck()
    timer.stop()
    timer.setInterval(1)
    with qtbot.waitSignal(timer.timeout):
        visitor.type("a")
    assert cleanup.called
    assert struck() == before
