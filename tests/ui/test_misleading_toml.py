"""Valid TOML that does not say what its writer meant."""

import tomllib

import pytest

from attn_machine.errors import InputError
from attn_machine_ui.i18n.language_files import read_language_file
from attn_machine_ui.i18n.words import use_curators_words
from attn_machine_ui.user_files.lesson_text import LessonText
from attn_machine_ui.user_files.lessons import read_lesson
from attn_machine_ui.user_files.settings import read_settings


@pytest.fixture
def stop_with(tmp_path, twin):
    def stop_with(line):
        (tmp_path / "talk.toml").write_text(f"[[stop]]\n{line}", "utf-8")
        return read_lesson(tmp_path / "talk.toml", twin)[0]

    return stop_with


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (r'notes = "use \frac and \theta"', r"stop 1: notes has \frac, and TOML reads \f as"),
        (r'notes.en = "by \theta_1"', r"stop 1: notes has \theta"),
        (r'notes = """a \times b"""', r"notes has \times"),
        (r'notes = "\text{softmax}"', r"notes has \text"),
        (r'title = "\beta"', r"title has \beta"),
        (r'title = "\rho"', r"title has \rho"),
        (r'title = "\nabla"', r"title has \nabla"),
        (r'machine = "runs\best.safetensors"', r"machine has \best"),
        (r'notes = "\sqrt d"', "is not valid TOML"),
    ],
)
def test_a_lone_backslash_is_refused_with_its_cure(stop_with, line, cause):
    with pytest.raises(InputError, match=r"write \\\\ for a backslash") as refusal:
        stop_with(line)
    assert cause in str(refusal.value)


def test_settings_and_language_files_refuse_it_too(tmp_path):
    (tmp_path / "fr.toml").write_text(r'title = "\beta"')
    with pytest.raises(InputError, match=r"fr\.toml: title has \\beta"):
        read_settings(tmp_path / "fr.toml")
    (tmp_path / "fr.toml").write_text(r'name.type = "\frac"')
    with pytest.raises(InputError, match=r"fr\.toml: name\.type has \\frac"):
        use_curators_words(tmp_path)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"\\frac and \\theta"', r"\frac and \theta"),
        (r"'\frac and \theta'", r"\frac and \theta"),
        (r'"Ask:\tthen wait\r\nequal\nu\tauthor"', "Ask:\tthen wait\r\nequal\nu\tauthor"),
        (r'"plain"  # not \frac', "plain"),
    ],
)
def test_escapes_that_are_meant_are_kept(stop_with, written, meant):
    assert stop_with(f"notes = {written}").notes == {"": meant}


@pytest.mark.parametrize("written", ['"2.000"', "2.000", '"2,000"', "2,000", '"2 000"', "2.500"])
def test_a_thousands_separator_is_named_as_the_cause(stop_with, written):
    with pytest.raises(InputError, match="no thousands separator") as refusal:
        stop_with(f"step = {written}")
    assert written.strip('"') in str(refusal.value)


@pytest.mark.parametrize("written", ["2000", '"2000"', "2000.0", "2000.000", "2_000", "2e3"])
def test_a_step_with_one_meaning_is_read(stop_with, written):
    assert stop_with(f"step = {written}").scene.inputs.step == 2000


def test_three_decimals_are_read_where_thousands_are_out_of_range(stop_with):
    sampling = stop_with("temperature = 1.250\ntop_k = 3.000").scene.writing.sampling
    assert (sampling.temperature, sampling.top_k) == (1.25, 3)


LOOKALIKES = [
    r'"Q:\nWhich letter?"',
    r'"A:\tthe \"first\" one"  # "B"',
    r'"Q:\u00e9"',
    "'''\nmachine = \"C:\\new\\x\"\nx=True\n  y\xa0=  1'''",
    '"""\nmachine = "C:\\new"\n  x = True\n\\""" still=False"""',
]


@pytest.mark.parametrize("written", LOOKALIKES)
@pytest.mark.parametrize("slip", ["", "deeper\xa0= True  # isn't valid\n"])
def test_text_is_never_repaired_even_beside_a_slip(stop_with, written, slip):
    stop = stop_with(f"{slip}instruction = {written}")
    assert stop.instruction == {"": tomllib.loads(f"key = {written}")["key"]}


@pytest.mark.parametrize("written", LOOKALIKES)
def test_an_edit_leaves_such_text_as_it_was_written(written):
    text = LessonText(f"[[stop]]\ninstruction = {written}\n", 1)
    text.set_words(0, "title", "en", "Ask")
    assert f"instruction = {written}\n" in str(text)


def test_a_path_in_words_that_toml_would_refuse_is_kept_as_written(stop_with):
    assert stop_with(r'notes = "C:\Users\me"').notes == {"": r"C:\Users\me"}


@pytest.mark.parametrize("start", ["machine = ", "machine=", "  Machine\xa0= "])
def test_a_windows_path_is_read_in_a_key_that_holds_one(stop_with, start):
    with pytest.raises(InputError, match="C:/new/two does not exist"):
        stop_with(start + r'"C:\new\two"')


def test_in_a_language_file_only_the_font_is_a_path(tmp_path):
    (path := tmp_path / "fr.toml").write_text('[name]\nmachine = "Q:\\nQuoi ?"')
    assert read_language_file(path).entries == {"name.machine": "Q:\nQuoi ?"}
    path.write_text('[language]\nfont = "C:\\new\\type.otf"')
    with pytest.raises(InputError, match=r"C:.new.type\.otf does not exist"):
        read_language_file(path)
