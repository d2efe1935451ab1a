"""`attn-machine install-desktop`: a launcher for this user, and a kiosk that starts at login."""

import os
import shutil
import sys
from argparse import Namespace
from itertools import pairwise

from attn_machine.errors import InputError
from attn_machine.files import make_folder, write_atomically
from attn_machine_ui.commands import launchers
from attn_machine_ui.commands.flags import settings_from


def run(options: Namespace) -> int:
    system = launchers.for_system(sys.platform)
    if options.remove:
        for path in filter(os.path.lexists, system.places()):
            try:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
            except OSError as error:
                raise InputError(f"cannot remove {path}: {error.strerror}") from error
            print(f"Removed {path}")
        return 0

    if options.config is not None:
        settings_from(options, or_usual=False)  # a fault is better found now than at the next login
        in_menu = at_login = ["--config", str(options.config.absolute())]
    else:  # the settings that were named before hold the kiosk's PIN
        in_menu, at_login = map(_config_flag, system.commands())
    files = system.launcher(in_menu)
    if options.autostart:
        files |= system.autostart(["--kiosk", *(at_login or in_menu)])
    for path, data in files.items():
        make_folder(path.parent)
        write_atomically(path, data)
        if data.startswith(b"#!"):
            path.chmod(0o755)
        print(f"Wrote {path}")
    if options.config is None and (kept := (at_login if options.autostart else []) or in_menu):
        print(f"Kept the settings file {kept[1]}")
    return 0


def _config_flag(command: list[str]) -> list[str]:
    """That flag with its file, or nothing if the command lacks it."""
    for word, following in pairwise([*command, ""]):
        flag, _, joined = word.partition("=")
        if flag == "--config" and (path := joined or following):
            return [flag, path]
    return []
