"""The per-user installer and the portable zip. Neither needs Windows or Wine to be built."""

import io
import zipfile
from collections.abc import Iterator
from importlib import metadata, resources
from pathlib import Path

from PIL import Image

from attn_machine import __version__
from attn_machine_assets import ICON
from installers import HERE, PYTHON, contents, notices
from installers.workshop import Workshop, keep_only, merge, remove, run

# Removal deletes this folder whole, so its name must be one that no folder of the user's has.
FILES = "attn-machine-files"
# Only downloads and chats need these. Their bytecode would put the zip over 100 MB.
_SELDOM_USED = [
    "pip",
    "huggingface_hub",
    "fsspec",
    "anyio",
    "click",
    "httpx2",
    "httpcore2",
    "jinja2",
    "packaging",
    "socksio",
]
_COMMAND = "from attn_machine_ui.commands.cli import main\nraise SystemExit(main())\n"


def build(workshop: Workshop) -> Iterator[Path]:
    program = workshop.folder / "Attention Machine"
    files, site = program / FILES, program / FILES / "Lib/site-packages"
    _add_python(workshop, files)
    workshop.add_wheels(site, "x86_64-pc-windows-msvc")
    contents.trim_wheels(site)
    workshop.compile(files, *_SELDOM_USED)
    contents.add_manual(files / "docs")
    (program / notices.NAME).write_text(_licences(workshop, site), "utf-8", newline="\r\n")
    (program / "attn-machine.exe").write_bytes(_console_launcher())
    (program / "Command line.cmd").write_text((HERE / "prompt.cmd").read_text(), newline="\r\n")
    with Image.open(ICON) as icon:
        icon.save(files / "icon.ico", sizes=[(side, side) for side in (16, 24, 32, 48, 64, 256)])
    _makensis(workshop, "launcher.nsi", program, program / "Attention Machine.exe")

    name = f"attn-machine-{__version__}-windows"
    yield _makensis(workshop, "setup.nsi", program, workshop.folder / f"{name}-setup.exe")
    yield _zipped(workshop, program, workshop.folder / f"{name}-portable.zip")


def _add_python(workshop: Workshop, files: Path) -> None:
    merge(workshop.windows_packages, files)
    for library in files.glob("Library/bin/*.dll"):
        library.replace(files / library.name)
    keep_only(files, "python.exe", "pythonw.exe", "*.dll", "DLLs/*.pyd", "Lib")
    remove(files, "api-ms-*", "vcamp*", "vccorlib*", "DLLs/_t*", "DLLs/*_test*", "DLLs/xx*")
    contents.trim_standard_library(files / "Lib")
    library = files / f"python{PYTHON.replace('.', '')}"
    contents.shut_out_other_pythons(library, "DLLs", "Lib", "Lib/site-packages")


def _licences(workshop: Workshop, site: Path) -> str:
    distlib = next(path for path in metadata.files("distlib") or [] if "LICENSE" in path.name)
    others = {
        "distlib, in attn-machine.exe": distlib.read_text(),
        "NSIS, in the installer and the launcher": Path(
            "/usr/share/doc/nsis-common/copyright"
        ).read_text("utf-8"),
    }
    return notices.gather(site, workshop.windows_packages, workshop.qt_notices, others)


def _console_launcher() -> bytes:
    """As pip would make it, but finding its Python from wherever it stands."""
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", _COMMAND)
    stub = (resources.files("distlib") / "t64.exe").read_bytes()
    return stub + f"#!<launcher_dir>\\{FILES}\\python.exe\n".encode() + script.getvalue()


def _makensis(workshop: Workshop, script: str, program: Path, out: Path) -> Path:
    values = {
        "VERSION": __version__,
        "PROGRAM": program,
        "FILES": FILES,
        "OUT": out,
        "COMPRESSOR": "zlib" if workshop.quick else "/SOLID lzma",
    }
    defines = (f"-D{name}={value}" for name, value in values.items())
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / script)
    return out


def _zipped(workshop: Workshop, program: Path, out: Path) -> Path:
    level = 1 if workshop.quick else 9
    with zipfile.ZipFile(
        out, "w", zipfile.ZIP_DEFLATED, compresslevel=level, strict_timestamps=False
    ) as archive:
        for path in sorted(program.rglob("*")):
            if path.is_file():
                archive.write(path, path.relative_to(program.parent))
    return out
