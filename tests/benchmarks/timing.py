"""The wall-clock time and the memory of a command."""

import subprocess
import tempfile
import threading
import time
from pathlib import Path

BUILD = Path("build").resolve()


def resident_megabytes(process):
    """Of a process and all below it. Shared pages count once for each, so this errs high."""
    try:
        own = int(Path(f"/proc/{process}/statm").read_text().split()[1]) * 4096 / 1e6
        lists = Path(f"/proc/{process}/task").glob("*/children")
        children = [child for path in lists for child in path.read_text().split()]
    except OSError:
        return 0
    return own + sum(map(resident_megabytes, children))


def timed(*command, folder=None):
    """Returns seconds and peak megabytes."""
    sizes, ended = [0], threading.Event()

    def watch():
        while not ended.wait(0.05):
            sizes.append(resident_megabytes(process.pid))

    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        threading.Thread(target=watch, daemon=True).start()
        status = process.wait()
        seconds = time.perf_counter() - start
        ended.set()
        if status != 0:
            output.seek(0)
            raise SystemExit(f"{command} failed:\n{output.read()}")
    return seconds, max(sizes)
