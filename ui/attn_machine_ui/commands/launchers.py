"""The files that make a launcher on Linux, Windows and macOS. Each is a path and its bytes."""

import os
import plistlib
import re
import shlex
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Protocol
from xml.parsers.expat import ExpatError

import platformdirs

from attn_machine import __version__
from attn_machine.errors import InputError
from attn_machine_assets import ICON
from attn_machine_ui.i18n.words import own_entries
from attn_machine_ui.user_files.folders import NAME, config_folder
from attn_machine_ui.window.system.taskbar import mark_shortcut

Files = dict[Path, bytes]
TITLE = "The Attention Machine"
RUN = ["-P", "-m", "attn_machine_ui.launch"]


class System(Protocol):
    def launcher(self, flags: list[str]) -> Files: ...

    def autostart(self, flags: list[str]) -> Files: ...

    def places(self) -> list[Path]:
        """Everything that the other two can make."""

    def commands(self) -> tuple[list[str], list[str]]:
        """The words that the installed launcher and login run. One that is missing has none."""


def for_system(platform: str) -> System:
    return Windows() if platform == "win32" else Mac() if platform == "darwin" else Linux()


def _command_in(path: Path, read: Callable[[Path], list[str]]) -> list[str]:
    """One that cannot be read is not written over, since it may name the kiosk's settings."""
    try:
        return read(path) if os.path.exists(path) else []
    except (OSError, ValueError, ExpatError) as error:
        raise InputError(
            f"cannot tell which settings {path} names ({error}): give --config, or --remove it"
        ) from error


class Linux:
    def __init__(self) -> None:
        data = platformdirs.user_data_path()
        self._menu = data / "applications" / f"{NAME}.desktop"
        self._icon = data / "icons/hicolor/256x256/apps" / f"{NAME}.png"
        self._login = platformdirs.user_config_path() / "autostart" / f"{NAME}.desktop"

    def launcher(self, flags: list[str]) -> Files:
        return {self._icon: ICON.read_bytes(), self._menu: self._entry(flags)}

    def autostart(self, flags: list[str]) -> Files:
        return {self._login: self._entry(flags)}

    def places(self) -> list[Path]:
        return [self._menu, self._icon, self._login]

    def commands(self) -> tuple[list[str], list[str]]:
        return _command_in(self._menu, _entry_command), _command_in(self._login, _entry_command)

    def _entry(self, flags: list[str]) -> bytes:
        return desktop_entry(sys.executable, str(self._icon), flags)


def desktop_entry(python: str, icon: str, flags: list[str]) -> bytes:
    fields = {
        "Type": "Application",
        "Name": TITLE,
        "Name[zh_CN]": own_entries("zh")["name.window"],
        "Comment": "A real, tiny transformer in brass and glass",
        "TryExec": python,  # once the program is removed, the entry is ignored
        "Exec": " ".join(map(_desktop_argument, [python, *RUN, *flags])),
        "Icon": icon,
        "Terminal": "false",
        "Categories": "Education;ComputerScience;",
        "StartupWMClass": NAME,
    }
    escapes = str.maketrans({"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"})
    lines = (f"{key}={value.translate(escapes)}\n" for key, value in fields.items())
    return os.fsencode("[Desktop Entry]\n" + "".join(lines))


def _desktop_argument(argument: str) -> str:
    """Quoted as the Desktop Entry Specification asks, which is not quite as a shell would."""
    if re.fullmatch(r"[\w./-]+", argument):
        return argument
    return '"' + re.sub(r'(["`$\\])', r"\\\1", argument).replace("%", "%%") + '"'


def _entry_command(path: Path) -> list[str]:
    """This undoes the escapes of the file, and then the quoting of each argument."""
    line = re.search(r"^Exec *=(.*)", os.fsdecode(path.read_bytes()), re.MULTILINE)
    escapes = {"\\": "\\", "n": "\n", "t": "\t", "r": "\r", "s": " "}
    command = re.sub(r"\\([\\ntrs])", lambda found: escapes[found[1]], line[1] if line else "")
    # In quotation marks, shlex takes the backslash from \" and \\, but not from \$ and \`.
    command = re.sub(r"\\(.)", lambda found: found[1] if found[1] in "$`" else found[0], command)
    return shlex.split(command.replace("%%", "%"))


class Mac:
    IDENTIFIER = "local.attn-machine"

    def __init__(self) -> None:
        self._bundle = Path.home() / "Applications" / f"{TITLE}.app"
        self._login = Path.home() / "Library/LaunchAgents" / f"{self.IDENTIFIER}.plist"

    def launcher(self, flags: list[str]) -> Files:
        contents, png = self._bundle / "Contents", ICON.read_bytes()
        about = {
            "CFBundleName": TITLE,
            "CFBundleIdentifier": self.IDENTIFIER,
            "CFBundleVersion": __version__,
            "CFBundlePackageType": "APPL",
            "CFBundleExecutable": NAME,
            "CFBundleIconFile": "icon.icns",
            "NSHighResolutionCapable": True,
            "LSUIElement": True,  # the window is the launcher's child, and has its own Dock icon
            # A script names no processor, so without this it is run under Rosetta.
            "LSArchitecturePriority": ["arm64", "x86_64"],
        }
        return {
            contents / "Info.plist": plistlib.dumps(about),
            contents / "MacOS" / NAME: os.fsencode(
                f"#!/bin/sh\nexec {shlex.join([sys.executable, *RUN, *flags])}\n"
            ),
            # An icon file of one picture: two headers, and the PNG.
            contents / "Resources/icon.icns": struct.pack(
                ">4sI4sI", b"icns", len(png) + 16, b"ic08", len(png) + 8
            )
            + png,
        }

    def autostart(self, flags: list[str]) -> Files:
        job = {
            "Label": self.IDENTIFIER,
            "ProgramArguments": [sys.executable, *RUN, *flags],
            "RunAtLoad": True,
            "ProcessType": "Interactive",  # launchd throttles any other job
        }
        return {self._login: plistlib.dumps(job)}

    def places(self) -> list[Path]:
        return [self._bundle, self._login]

    def commands(self) -> tuple[list[str], list[str]]:
        def in_script(path: Path) -> list[str]:
            return shlex.split(os.fsdecode(path.read_bytes()), comments=True)

        def in_job(path: Path) -> list[str]:
            return list(plistlib.loads(path.read_bytes()).get("ProgramArguments", []))

        script = self._bundle / "Contents/MacOS" / NAME
        return _command_in(script, in_script), _command_in(self._login, in_job)


class Windows:
    # The values travel in the environment, so that no path is ever read as PowerShell.
    OPEN = "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:LINK_FILE); "
    WRITE = OPEN + (
        "$link.TargetPath = $env:LINK_TARGET; $link.Arguments = $env:LINK_ARGUMENTS; "
        "$link.IconLocation = $env:LINK_ICON; $link.Save()"
    )
    # The answer goes in a file, which is UTF-8 whatever the console's code page is.
    READ = OPEN + "[IO.File]::WriteAllText($env:LINK_ANSWER, $link.Arguments)"

    def __init__(self) -> None:
        programs = (
            platformdirs.user_data_path(roaming=True) / "Microsoft/Windows/Start Menu/Programs"
        )
        self._menu, self._login = (programs / folder / f"{TITLE}.lnk" for folder in ("", "Startup"))
        self._icon = config_folder() / "icon.ico"

    def launcher(self, flags: list[str]) -> Files:
        png = ICON.read_bytes()
        header = struct.pack(
            "<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(png), 22
        )  # one picture, 256 square
        return {self._icon: header + png, self._menu: self._shortcut(flags, for_taskbar=True)}

    def autostart(self, flags: list[str]) -> Files:
        return {self._login: self._shortcut(flags, for_taskbar=False)}

    def places(self) -> list[Path]:
        return [self._menu, self._icon, self._login]

    def commands(self) -> tuple[list[str], list[str]]:
        return _command_in(self._menu, self._arguments), _command_in(self._login, self._arguments)

    def _shortcut(self, flags: list[str], for_taskbar: bool) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            link = Path(folder) / "link.lnk"
            try:
                _powershell(
                    self.WRITE,
                    LINK_FILE=link,
                    LINK_TARGET=Path(sys.executable).with_name("pythonw.exe"),  # it has no console
                    LINK_ARGUMENTS=subprocess.list2cmdline([*RUN, *flags]),
                    LINK_ICON=self._icon,
                )
                if for_taskbar:
                    mark_shortcut(link)
                return link.read_bytes()
            except OSError as error:
                raise InputError(f"PowerShell could not make the shortcut: {error}") from error

    def _arguments(self, link: Path) -> list[str]:
        with tempfile.TemporaryDirectory() as folder:
            answer = Path(folder) / "arguments.txt"
            _powershell(self.READ, LINK_FILE=link, LINK_ANSWER=answer)
            words = shlex.shlex(answer.read_text("utf-8"), posix=True)
        # Windows quotes only with ", and its backslashes belong to paths.
        words.quotes, words.escape, words.commenters, words.whitespace_split = '"', "", "", True
        return list(words)


def _powershell(script: str, **values: str | Path) -> None:
    environment = os.environ | {name: str(value) for name, value in values.items()}
    command = ["powershell", "-NoProfile", "-Command", script]
    if status := subprocess.run(command, env=environment, capture_output=True).returncode:
        raise OSError(f"PowerShell ended with status {status}")
