"""Times every head, dataset and command at sizes far from the defaults, to show any cliff.

A rate far above its neighbours' is one. Usage: ./dev bench-sizes [SECTION...]
"""

import math
import os
import random
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from timing import BUILD, timed

HEADS = ["mse", "gaussian", "student-t", "mdn", "spline-flow", "quantile", "quantile:mode=whole"]
HEADS += ["flow-matching", "ddpm", "ddpm:sampler=dpm-solver", "ddpm-joint:sampler=dpm-solver"]
HEADS += ["gaussian:encoder=gru"]
SIMULATORS = ["double-well", "two-bumps", "ar", "arch", "jumps", "many-modes", "regimes"]
SIMULATORS += ["censored", "imbalance"]
UPDATES = 200
SMALL = {"contexts": 100, "samples": 100, "horizon": 16, "truth-samples": 100}


def headbench(*words):
    return timed(BUILD / "bin/headbench", *words)


def briefly_trained(head, *options):
    name = f"name={head.replace('=', '-')}"
    return head + ("," if ":" in head else ":") + ",".join([name, f"steps={UPDATES}", *options])


def run(title, heads, dataset="ar:series=2000", **changes):
    """Prints each head's processor time for an update, and for one value of one draw."""
    sizes = SMALL | changes
    words = [f"--{name}={value}" for name, value in sizes.items()]
    Path("results.db").unlink(missing_ok=True)
    seconds, peak = headbench("run", "--dataset", dataset, *words, *(f"--head={h}" for h in heads))
    with closing(sqlite3.connect("results.db")) as results:
        query = "SELECT head, fit_seconds, sample_seconds FROM cells ORDER BY head"
        cells = results.execute(query).fetchall()
    values = sizes["contexts"] * sizes["samples"] * sizes["horizon"]
    print(f"{title}: {seconds:.2f} s, {peak:.0f} MB")
    for head, fit, sample in cells:
        print(
            f"  {head:<32}{1e6 * fit / UPDATES:9.0f} us{1e9 * sample / values:9.0f} ns", flush=True
        )


def widths():
    for width in (48, 64, 100, 300):
        run(f"width {width}", [briefly_trained(h, f"width={width}") for h in HEADS], contexts=20)


def shapes():
    heads = [*map(briefly_trained, HEADS), "climatology", "seasonal-naive"]
    run("7 contexts", heads, contexts=7)
    run("10 draws", heads, contexts=500, samples=10)
    run("5,000 draws", heads, contexts=2, samples=5000)
    run("horizon 1", heads, contexts=500, horizon=1)
    run("horizon 96", heads, contexts=7, horizon=96)


def growth():
    heads = [briefly_trained(head) for head in ("gaussian", "mdn", "flow-matching")]
    for contexts in (1000, 10000):
        run(f"{contexts} contexts", heads, contexts=contexts, **{"truth-samples": 1000})


def datasets():
    for dataset in SIMULATORS:
        run(dataset, ["climatology"], dataset, contexts=200, **{"truth-samples": 1000})
    random.seed(0)
    with open("hourly.csv", "w") as file:
        print("time,value", file=file)
        for hour in range(50000):
            value = math.sin(hour * math.tau / 24) + random.gauss(0, 0.3)
            print(f"{datetime(2020, 1, 1) + timedelta(hours=hour)},{value:.3f}", file=file)
    run("a CSV", [*map(briefly_trained, HEADS)], "csv:path=hourly.csv,value=value")


def own_heads():
    headbench("new", "head", "mine")
    timed("cmake", "-S", "mine", "-B", "mine/build", f"-DCMAKE_PREFIX_PATH={BUILD}")
    timed("cmake", "--build", "mine/build")
    example = Path(__file__).parents[2] / "docs/examples/numpy_head.py"
    heads = [briefly_trained("mine/build/mine.so"), briefly_trained("gaussian")]
    heads.append(f"python:file={example},python=/usr/bin/python3,name=numpy")
    for contexts in (7, 10000):
        run(f"own heads, {contexts} contexts", heads, contexts=contexts)


def commands():
    def show(*words):
        seconds, peak = headbench(*words)
        print(f"  {' '.join(words)[:70]:<72}{seconds:7.3f} s{peak:6.0f} MB", flush=True)

    show("--help")
    show("list")
    show("validate", "spline-flow")
    heads = ["--head=gaussian:name=a,steps=200", "--head=mdn:name=b,steps=200", "--seeds=2"]
    for size in ("--contexts=7", "--contexts=10000", "--horizon=96"):
        os.chdir(tempfile.mkdtemp(dir="."))
        task = ["--dataset=ar", size]
        show("run", *task, *heads, "--label=1", "--save-draws=draws")
        show("run", *task, *heads, "--label=2", "--seed=2")
        show("describe", *task)
        show("report")
        show("report", "--format=html", "--out=report.html")
        show("compare", "a", "b")
        show("history", "a")
        show("check")
        show("export", *task, "--out=task")
        show("score", "task", str(min(Path("draws").rglob("*.npy"))), "--name=again")


SECTIONS = [widths, shapes, growth, datasets, own_heads, commands]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for section in SECTIONS:
            if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
                section()
