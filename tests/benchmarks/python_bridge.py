"""Measures the processor time that the bridge adds to the PyTorch example's own.

Usage: PYTHON tests/benchmarks/python_bridge.py build/bin/headbench, where PYTHON has PyTorch.
"""

import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"

TIMED_HEAD = f"""
import sys, time
sys.path.append({str(EXAMPLES)!r})
from torch_head import Mixture

def timed(method, stage):
    def run(*arguments):
        before = time.process_time()
        result = method(*arguments)
        seconds = time.process_time() - before
        with open(stage, "a") as log:
            print(seconds, file=log)
        return result
    return run

class Timed(Mixture):
    __init__ = timed(Mixture.__init__, "fit")
    fit = timed(Mixture.fit, "fit")
    sample = timed(Mixture.sample, "sample")
"""


def report(stage, cell, own):
    print(f"{stage:<7} cell {cell:.3f} s, own {own:.3f} s, added {cell / own - 1:.2%}")


def main():
    headbench = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "timed.py").write_text(TIMED_HEAD)
        head = f"python:file=timed.py,python={sys.executable},name=timed"
        command = [headbench, "run", "--dataset", "double-well", "--head", head]
        subprocess.run(command, cwd=folder, check=True)
        with closing(sqlite3.connect(folder / "results.db")) as results:
            query = "SELECT fit_seconds, sample_seconds FROM cells WHERE head = 'timed'"
            cell = results.execute(query).fetchone()
        own = [sum(map(float, (folder / stage).read_text().split())) for stage in ("fit", "sample")]
    report("fit", cell[0], own[0])
    report("sample", cell[1], own[1])
    report("both", sum(cell), sum(own))


if __name__ == "__main__":
    main()
