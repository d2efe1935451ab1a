"""The .deb and the tarball, which hold the same folder."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from attn_machine import __version__
from attn_machine_assets import ICON
from attn_machine_ui.commands.launchers import TITLE, desktop_entry
from attn_machine_ui.window.system import preflight
from installers import GLIBC, HERE, PYTHON, contents, notices
from installers.workshop import Workshop, keep_only, merge, remove, run

HOME = Path("opt/attn-machine")
# Without these all else works, so that a computer with no network can still take the package.
_RECOMMENDED = [
    "ca-certificates",  # to download GPT-2
    *("libbrotli1", "libgssapi-krb5-2", "libpulse0", "libva2", "libva-drm2"),  # for Qt's speech
    *("libspeechd2", "speech-dispatcher", "speech-dispatcher-espeak-ng"),
]


def build(workshop: Workshop) -> Iterator[Path]:
    program = workshop.folder / f"attn-machine-{__version__}"
    site = program / f"lib/python{PYTHON}/site-packages"
    _add_python(workshop, program)
    workshop.add_wheels(site, f"x86_64-manylinux_{GLIBC.replace('.', '_')}")
    contents.trim_wheels(site)
    for library in program.glob("lib/libxcb-*"):  # Qt looks only beside itself
        link = site / "PySide6/Qt/lib" / library.name
        link.symlink_to(os.path.relpath(library, link.parent))
    workshop.compile(program)
    contents.add_manual(program / "docs")
    licences = notices.gather(site, workshop.linux_packages, workshop.qt_notices, {})
    (program / notices.NAME).write_text(licences, "utf-8")
    _add_script("attn-machine.sh", program / "bin/attn-machine")
    run("chmod", "-R", "u=rwX,go=rX", program)

    yield _deb(workshop, program)
    yield _tarball(workshop, program)


def _add_python(workshop: Workshop, program: Path) -> None:
    merge(workshop.linux_packages, program)
    python, library = f"bin/python{PYTHON}", f"lib/python{PYTHON}"
    keep_only(program, python, library, "lib/*.so.*")
    remove(program, "lib/libpython*", "lib/libxcb-ewmh*")
    unused = [
        "_crypt",
        "_ctypes_test",
        "_curses",
        "_test",
        "_tkinter",
        "_uuid",
        "_xx",
        "nis",
        "readline",
        "xx",
    ]
    remove(program / library / "lib-dynload", *(f"{name}*" for name in unused))
    contents.trim_standard_library(program / library)
    binaries = [program / python, *program.glob(f"{library}/lib-dynload/*.so")]
    run("strip", *binaries)
    # `make bundle` installs in the same place, and its launchers name `python`.
    (program / python).rename(program / "bin/python")
    folders = (f"../{library}/{name}" for name in (".", "lib-dynload", "site-packages"))
    contents.shut_out_other_pythons(program / "bin/python", *folders)


def _add_script(name: str, path: Path) -> None:
    shutil.copy(HERE / name, path)
    path.chmod(0o755)


def _deb(workshop: Workshop, program: Path) -> Path:
    root = workshop.folder / "deb"
    shutil.copytree(program, root / HOME, symlinks=True, copy_function=os.link)
    size = sum(path.lstat().st_size for path in program.rglob("*"))
    libraries = preflight.ALL_LIBRARIES.items()
    needed = {package for name, package in libraries if not (program / "lib" / name).exists()}
    control = {
        "Package": "attn-machine",
        "Version": __version__,
        "Architecture": "amd64",
        "Maintainer": TITLE,
        "Installed-Size": size // 1024,
        "Depends": ", ".join([f"libc6 (>= {GLIBC})", "libstdc++6", *sorted(needed)]),
        "Recommends": ", ".join(_RECOMMENDED),
        "Section": "education",
        "Priority": "optional",
        "Description": "real, tiny transformer, shown as a machine of brass and glass\n"
        " An exhibit for a museum's kiosk, a lecture or a desktop, in English and Chinese.",
    }
    files = {
        "DEBIAN/control": "".join(f"{key}: {value}\n" for key, value in control.items()).encode(),
        "usr/share/applications/attn-machine.desktop": desktop_entry(
            f"/{HOME}/bin/python", "attn-machine", []
        ),
        "usr/share/icons/hicolor/256x256/apps/attn-machine.png": ICON.read_bytes(),
        "usr/share/doc/attn-machine/copyright": (program / notices.NAME).read_bytes(),
    }
    for name, data in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/attn-machine").symlink_to(f"/{HOME}/bin/attn-machine")
    run("chmod", "-R", "u=rwX,go=rX", root)
    out = workshop.folder / f"attn-machine_{__version__}_amd64.deb"
    level = f"-z{0 if workshop.quick else 6}"
    run("dpkg-deb", "-Zxz", level, "--root-owner-group", "--build", root, out)
    return out


def _tarball(workshop: Workshop, program: Path) -> Path:
    for script in ("install.sh", "uninstall.sh"):
        _add_script(script, program / script)
    (program / "attn-machine").symlink_to("bin/attn-machine")
    out = workshop.folder / f"attn-machine-{__version__}-linux-x86_64.tar.xz"
    how = "--owner=0", "--group=0", "--sort=name", "-I", f"xz -T0 -{0 if workshop.quick else 6}"
    run("tar", *how, "-cf", out, program.name, folder=program.parent)
    return out
