"""Times the whole of `headbench run` and, in turn, a peer that does the same work.

A peer is a command that prints a JSON line for each stage, with `fit_s` and `sample_s`.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path


def resident_megabytes(process):
    """Of a process and all below it. Shared pages count once for each, so this errs high."""
    try:
        own = int(Path(f"/proc/{process}/statm").read_text().split()[1]) * 4096 / 1e6
        lists = Path(f"/proc/{process}/task").glob("*/children")
        children = [child for path in lists for child in path.read_text().split()]
    except OSError:
        return 0
    return own + sum(map(resident_megabytes, children))


def run_headbench(program):
    with tempfile.TemporaryDirectory() as folder:
        start, peak = time.perf_counter(), 0
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen([program, "run", "--db", f"{folder}/results.db"], **quiet)
        while process.poll() is None:
            peak = max(peak, resident_megabytes(process.pid))
            time.sleep(0.05)
        if process.returncode != 0:
            raise SystemExit("headbench run failed")
        return time.perf_counter() - start, peak


def run_peer(command):
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    return sum(row.get("fit_s", 0) + row["sample_s"] for row in map(json.loads, lines))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/bin/headbench")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("peer", nargs=argparse.REMAINDER, help="the peer's command, if any")
    arguments = parser.parse_args()

    own, peer = [], []
    for _ in range(arguments.rounds):
        own.append(run_headbench(arguments.program))
        if arguments.peer:
            peer.append(run_peer(arguments.peer))
    seconds = statistics.median(seconds for seconds, _ in own)
    print(f"headbench run: {seconds:.1f} s, peak {max(peak for _, peak in own):.0f} MB")
    if peer:
        theirs = statistics.median(peer)
        print(f"peer: {theirs:.1f} s, {theirs / seconds:.2f} times as long")


if __name__ == "__main__":
    main()
