"""From the command to a window that has answered a key, beside `python -c "import torch"`.

Run it on an X display with no window manager and with xdotool: python -m benchmarks.start_up
"""

import statistics
import subprocess
import sys
import time

from PIL import ImageGrab

TURNS = 7
FIRST_LETTER = (400, 885, 401, 886)  # in a 1920 × 1080 window: brass, until Delete clears the type


def shows_brass() -> bool:
    return ImageGrab.grab(FIRST_LETTER).convert("RGB").tobytes()[0] > 150


def our_start() -> float:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-m", "attn_machine_ui"]) as exhibit:
        subprocess.run(["xdotool", "mousemove", "900", "500"], check=True)
        while not shows_brass():
            if exhibit.poll() is not None:
                sys.exit("the exhibit ended before it had shown its window")
            time.sleep(0.03)
        subprocess.run(["xdotool", "key", "Delete"], check=True)
        while shows_brass():
            time.sleep(0.01)
        took = time.perf_counter() - start
        exhibit.terminate()
    time.sleep(0.5)
    return took


def torchs_import() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import torch"], check=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    ours, torchs = zip(*((our_start(), torchs_import()) for _ in range(TURNS)), strict=True)
    print(f"attn-machine {statistics.median(ours):.2f} s")
    print(f"import torch {statistics.median(torchs):.2f} s")
