"""The .deb and the tarball, in a bare Debian root that has no Python."""

import os
import shlex
import shutil
import subprocess

import pytest

from tests.platforms.installed import (
    FAULT_TITLE,
    SIZE,
    STAFF_CHORD,
    built,
    focus_on,
    rendered_here,
    wait_for_screen,
)
from tests.ui.x11 import x_server, xdotool

pytestmark = [
    pytest.mark.timeout(1800),
    pytest.mark.skipif(os.geteuid() != 0, reason="only root can make a Debian root"),
]
HOME = "/home/博物馆 kiosk"
NOBODY = 65534


class Root:
    def __init__(self, folder, display):
        self.folder, self.display, self.home = folder, display, folder / HOME[1:]

    def start(self, command, user=NOBODY, **how):
        """With processes of its own, which all end with this one."""
        apart = "--pid", "--fork", "--kill-child", "--mount-proc", f"--root={self.folder}"
        environment = {k: v for k, v in os.environ.items() if k.lower().endswith("_proxy")} | {
            "PATH": "/usr/sbin:/usr/bin:/sbin:/bin",
            "HOME": HOME,
            "DISPLAY": self.display,
            "LANG": "C.UTF-8",
            "DEBIAN_FRONTEND": "noninteractive",
        }
        as_user = f"--setuid={user}", f"--setgid={user}"
        whole = ["unshare", *apart, *as_user, "sh", "-ec", f"{command}; exit"]
        return subprocess.Popen(whole, env=environment, text=True, **how)

    def run(self, command, user=NOBODY):
        process = self.start(command, user, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        said, _ = process.communicate()
        assert process.returncode == 0, said
        return said

    def command_of(self, entry):
        lines = entry.read_text("utf-8").splitlines()
        return next(line for line in lines if line.startswith("Exec=")).removeprefix("Exec=")

    def show_kiosk(self, command, picture):
        with self.start(command) as kiosk:
            try:
                wait_for_screen(self.display, picture)
                focus_on(self.display, "^The Attention Machine$")
                xdotool("key", STAFF_CHORD, display=self.display)
                assert kiosk.wait(120) == 0
            finally:
                kiosk.kill()


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    made, folder = built("linux", tmp_path_factory.mktemp("made")), tmp_path_factory.mktemp("root")
    folder.chmod(0o755)
    subprocess.run(["debootstrap", "--variant=minbase", "bookworm", folder], check=True)
    shutil.copy("/etc/hosts", folder / "etc")
    shutil.copy(next(made.glob("*.deb")), folder / "program.deb")
    shutil.copy(next(made.glob("*.tar.xz")), folder / "program.tar.xz")
    with x_server(SIZE) as display:
        yield Root(folder, display)
    shutil.rmtree(folder)


@pytest.fixture
def root(bare):
    """With the package installed, and a new user."""
    if not (bare.folder / "opt/attn-machine").exists():
        bare.run("apt-get install -y --no-install-recommends /program.deb", user=0)
    shutil.rmtree(bare.home, ignore_errors=True)
    bare.home.mkdir()
    os.chown(bare.home, NOBODY, NOBODY)
    return bare


@pytest.fixture
def kiosk_picture(tmp_path):
    return rendered_here(tmp_path / "kiosk.png", "--kiosk")


def test_the_package_opens_the_kiosk_with_no_python(root, kiosk_picture):
    assert not list(root.folder.glob("usr/bin/python*"))
    assert "FAULT" not in root.run("attn-machine doctor")
    root.run("attn-machine install-desktop --autostart")
    at_login = root.home / ".config/autostart/attn-machine.desktop"
    root.show_kiosk(root.command_of(at_login), kiosk_picture)


def test_its_launcher_shows_a_fault_in_the_settings(root):
    root.run('attn-machine settings; echo "theme = 3" > "$HOME/.config/attn-machine/settings.toml"')
    entry = root.folder / "usr/share/applications/attn-machine.desktop"
    with root.start(root.command_of(entry)) as launcher:
        try:
            focus_on(root.display, FAULT_TITLE)
            xdotool("key", "Escape", display=root.display)
            assert launcher.wait(120) == 2
        finally:
            launcher.kill()


def test_it_runs_gpt2_from_a_copied_folder(root, real_gpt2):
    shutil.copytree(real_gpt2, root.home / ".local/share/attn-machine/gpt2")
    root.run(f"chmod -R a+rX {shlex.quote(HOME)}", user=0)
    assert "Paris" in root.run(
        "attn-machine inspect 'The Eiffel Tower is in the city of' --machine gpt2"
    )


def test_the_tarball_installs_upgrades_and_leaves_the_users_files(root, kiosk_picture):
    subprocess.run(["tar", "-xf", root.folder / "program.tar.xz", "-C", root.home], check=True)
    root.run("~/attn-machine-*/attn-machine settings; ~/attn-machine-*/install.sh --autostart")
    (stale := root.home / ".local/share/attn-machine/program/stale").touch()
    root.run("~/attn-machine-*/install.sh")
    assert not stale.exists()
    shutil.rmtree(next(root.home.glob("attn-machine-*")))
    at_login = root.home / ".config/autostart/attn-machine.desktop"
    root.show_kiosk(root.command_of(at_login), kiosk_picture)

    root.run("~/.local/share/attn-machine/program/uninstall.sh")
    left = {path.name for path in root.home.rglob("*") if path.is_file() or path.is_symlink()}
    assert {"settings.toml", "kiosk.log"} <= left
    assert not left & {"attn-machine", "attn-machine.desktop", "python"}


def test_removal_after_an_upgrade_leaves_only_the_users_files(root):
    root.run("attn-machine settings")
    root.run("attn-machine render /tmp/by-root.png; dpkg -i /program.deb", user=0)
    assert "LESSER GENERAL" in root.run("cat /usr/share/doc/attn-machine/copyright")
    root.run("apt-get purge -y attn-machine", user=0)
    assert not [path for top in ("opt", "usr") for path in root.folder.glob(f"{top}/**/attn*")]
    assert (root.home / ".config/attn-machine/settings.toml").exists()


def test_what_it_recommends_gives_listen_a_voice_in_each_language(root):
    wanted = root.run("dpkg-deb --field /program.deb Recommends").replace(",", " ").strip()
    root.run(f"apt-get install -y --no-install-recommends {wanted}", user=0)
    (root.home / ".config/speech-dispatcher").mkdir(parents=True)
    (root.home / ".config/speech-dispatcher/speechd.conf").write_text('AudioOutputMethod "libao"')
    (root.home / ".libao").write_text("default_driver=null")  # the root has no sound card
    speaker = "/opt/attn-machine/bin/python -m attn_machine_ui.window.access.voice_child"
    assert "en zh" in root.run(f"{speaker} en zh </dev/null").splitlines()
