"""Measures the processor time that the bridge adds to a NumPy simulator's own.

Usage: PYTHON tests/benchmarks/python_simulator.py build/bin/headbench, where PYTHON has NumPy.

The truth's row is the one place where headbench stores a simulator's seconds, so it is run at the
truth's size. The simulator is `ar`, with a choice of substeps for each reading.
"""

import sqlite3
import statistics
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

SIMULATOR = """
import numpy as np

class Ar:
    def __init__(self, substeps=1):
        self.substeps = substeps

    def start(self, paths, rng):
        return rng.standard_normal((paths, 1))

    def step(self, state, rng):
        for _ in range(self.substeps):
            state = 0.8 * state + 0.6 * rng.standard_normal(state.shape)
        return state, state[:, 0]
"""

# The same draws without headbench, with so many contexts in a call, and nothing kept.
ALONE = """
import sys, time, numpy as np
from sim import Ar
simulator, together = Ar(int(sys.argv[1])), int(sys.argv[2])
rng = np.random.default_rng(0)
before = time.process_time()
for _ in range(1000 // together):
    state = np.zeros((1000 * together, 1))
    for _ in range(16):
        state, readings = simulator.step(state, rng)
print(time.process_time() - before)
"""


def in_headbench(headbench, folder, dataset):
    (folder / "results.db").unlink(missing_ok=True)
    command = [headbench, "run", "--dataset", dataset, "--head", "climatology", "--samples", "1000"]
    subprocess.run([*command, "--threads", "1"], cwd=folder, check=True, capture_output=True)
    with closing(sqlite3.connect(folder / "results.db")) as results:
        return results.execute("SELECT sample_seconds FROM cells WHERE head = 'truth'").fetchone()[
            0
        ]


def alone(folder, substeps, together):
    command = [sys.executable, "-c", ALONE, str(substeps), str(together)]
    return float(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)


def main():
    headbench = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "sim.py").write_text(SIMULATOR)
        for substeps in (1, 3, 10):
            dataset = f"python:file=sim.py,python={sys.executable},substeps={substeps}"
            rounds = [
                (
                    in_headbench(headbench, folder, dataset),
                    alone(folder, substeps, 1),
                    alone(folder, substeps, 8),
                    in_headbench(headbench, folder, "ar"),
                )
                for _ in range(5)
            ]
            bridged, single, batched, compiled = map(statistics.median, zip(*rounds))
            print(f"{substeps} substep(s): {bridged:.3f} s in headbench, C++ ar {compiled:.3f} s")
            for how, seconds in ("a context", single), ("eight", batched):
                print(f"  alone, {how} at a time: {seconds:.3f} s ({bridged / seconds - 1:+.0%})")


if __name__ == "__main__":
    main()
