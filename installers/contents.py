"""What goes into an installer on either system, and what is left out to keep it small."""

import shutil
from pathlib import Path

from installers import PROJECT
from installers.workshop import keep_only, remove

# pyqtgraph imports the two for OpenGL, and `bench` imports Test.
QT_MODULES = ["Core", "Gui", "Widgets", "Svg", "Test", "OpenGL", "OpenGLWidgets", "TextToSpeech"]
_QT_LIBRARIES = [
    *QT_MODULES,
    *("Multimedia", "Network", "Concurrent"),  # which speech is linked with
    *("DBus", "XcbQpa", "WaylandClient"),
]
_QT_PLUGINS = {
    "imageformats": "webp",
    "multimedia": "windowsmedia",
    "platforminputcontexts": "compose ibus",
    "platforms": "windows xcb wayland offscreen",
    "platformthemes": "xdgdesktopportal",
    "styles": "modernwindows",
    "texttospeech": "sapi winrt speechd",
    "wayland-decoration-client": "adwaita bradient",
    "wayland-shell-integration": "xdg-shell",
}


def trim_standard_library(library: Path) -> None:
    remove(library, "**/__pycache__", "**/test", "**/tests", "config-*", "site-packages/*")
    remove(library, "ensurepip", "idlelib", "lib2to3", "pydoc_data", "tkinter", "turtle*", "venv")


def trim_wheels(site: Path) -> None:
    remove(site, "bin", ".lock", "*.dist-info/direct_url.json", "**/*.pyi", "**/*.lib", "**/*.a")
    remove(site, "hf_xet*")  # Models come by plain HTTPS.
    remove(site, "PIL/_avif*", "PIL/_imagingft*", "pillow.libs/libavif*")
    remove(site, "pip/_vendor/distlib/*32.exe", "pip/_vendor/distlib/*-arm.exe")
    remove(site, "shiboken6/include", "shiboken6/lib", "pyside6_*/sboms", "PySide6/Qt6DBus.dll")
    remove(site / "numpy", "**/tests", "_core/include", "distutils", "f2py")
    remove(site / "pyqtgraph", "examples", "flowchart", "opengl", "icons/peegee/*.png")
    plugins = [f"{kind}/*{name}*" for kind, names in _QT_PLUGINS.items() for name in names.split()]
    keep_only(
        site / "PySide6",
        *("*.py", "support", "*pyside6.abi3.[ds]*", "msvcp*.dll", "vcruntime*.dll"),
        *(f"Qt{name}.*" for name in QT_MODULES),
        *(f"**/*Qt6{name}.[ds]*" for name in _QT_LIBRARIES),
        "Qt/lib/libicu*",
        *(f"**/plugins/{plugin}" for plugin in plugins),
    )
    if lacking := [name for name in QT_MODULES if not any(site.glob(f"PySide6/Qt{name}.*"))]:
        raise SystemExit(f"The installers were not made: Qt's wheels lack {', '.join(lacking)}.")


def shut_out_other_pythons(python: Path, *folders: str) -> None:
    """With this file beside it, Python ignores PYTHONHOME, PYTHONPATH and the user's packages."""
    python.with_name(f"{python.name}._pth").write_text("".join(f"{f}\n" for f in folders))


def add_manual(folder: Path) -> None:
    shutil.copytree(
        PROJECT / "docs", folder, ignore=shutil.ignore_patterns("demo.*", "__pycache__")
    )
