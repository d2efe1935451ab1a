"""`attn-machine get torch`: fetch what training needs, which is too large for an installer."""

import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from attn_machine.errors import InputError
from attn_machine.files import make_folder, replace_file
from attn_machine.store.torch_folder import REQUIREMENT, find_torch, torch_folder

PIP = sys.executable, "-P", "-m", "pip", "--disable-pip-version-check"


def get_torch() -> int:
    if find_torch():
        print("torch is installed already.")
        return 0
    if find_spec("pip") is None:
        raise InputError(
            "this Python has no pip. Install the program again with its extra, as in: "
            'uv tool install --force ".[train]"'
        )
    folder = torch_folder()
    make_folder(folder.parent)
    try:
        with tempfile.TemporaryDirectory(prefix=".torch-", dir=folder.parent) as drafts:
            draft = Path(drafts, "t")  # short, since Windows limits the length of a path
            _install_in(draft)
            replace_file(draft, folder)
    except OSError as error:
        raise InputError(f"cannot write {folder}: {error.strerror}") from error
    print(f"torch is in {folder}. You can now grow a machine.")
    return 0


def _install_in(draft: Path) -> None:
    how = ["--only-binary=:all:", "--no-warn-conflicts", "--target", str(draft)]
    environment = dict(os.environ)
    if sys.platform == "linux":
        environment["TMPDIR"] = str(draft.parent)  # pip unpacks there, and /tmp may be memory
    if subprocess.run([*PIP, "install", *how, REQUIREMENT], env=environment).returncode:
        raise InputError(
            "torch was not installed, for the reason above. It needs a network and room "
            "on the disk, and it has no build for a Mac with an Intel processor"
        )
