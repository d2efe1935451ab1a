import os
import subprocess
import time
from contextlib import contextmanager

import pytest


@contextmanager
def running(*command, **how):
    with subprocess.Popen(command, **how) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def x_server(size="1920x1080"):
    command = f"Xvfb -displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset".split()
    with running(*command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"


def eventually(find, what, turns=500, pause=0.1):
    """The patience is only so that a broken test ends."""
    for _ in range(turns):
        if found := find():
            return found
        time.sleep(pause)
    pytest.fail(f"it never came to pass that {what}")


def xdotool(*arguments, display=None, check=False):
    """What it prints. A search that finds nothing is a failure to it, so few callers `check`."""
    environment = os.environ | ({"DISPLAY": display} if display else {})
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, check=check
    ).stdout


def geometry(title, display=None):
    """Left, top, width and height; or nothing, if there is no such window."""
    search = "search", "--onlyvisible", "--name", title
    told = xdotool(*search, "getwindowgeometry", "--shell", display=display)
    return tuple(int(line.split("=")[1]) for line in told.split()[1:5])


def window_named(title, display, wait=eventually):
    search = "search", "--onlyvisible", "--name", title
    return wait(lambda: xdotool(*search, display=display).split(), f"{title} opened")[0]
