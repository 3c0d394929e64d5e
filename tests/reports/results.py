"""The results files that reports are made from. Each is made when it is first asked for."""

import atexit
import datetime
import functools
import math
import os
import random
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).parents[2].resolve()
BUILD = Path(os.environ.get("HEADBENCH_BUILD", SOURCE / "build")).resolve()
NAMES = [
    "a_b & 50% {x}",
    "<script>",
    "=1+1",
    'it\'s "quoted" `touch ran` $HOME',
    "[*] \\n\\input{x} &#x; @a ^~|# é 頭",
]
SIZES = ["--contexts=60", "--context=8", "--horizon=4", "--samples=20", "--truth-samples=50"]
FIGURES = [
    "density",
    "density-typical",
    "density-horizon",
    "paths",
    "fan",
    "ranks",
    "steps",
    "cost",
    "denoising",
    "history",
]
START = datetime.datetime(2024, 2, 20)
SPIKE = 570  # the hour at which the series "south" leaps

folder = Path(tempfile.mkdtemp())
atexit.register(shutil.rmtree, folder)
os.environ["PATH"] = f"{BUILD / 'bin'}:{os.environ['PATH']}"


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return unittest.skipIf(missing, f"not installed: {', '.join(missing)}")


def call(*words, status=0):
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == status, done.stdout[-2000:] + done.stderr
    return done.stdout


def headbench(*words, status=0):
    return call("headbench", *words, status=status)


@functools.cache
def hostile():
    """Heads with hostile names, one that fails, and a night before."""
    heads = [f"gaussian:steps={1 + 20 * i},name={name}" for i, name in enumerate(NAMES)]
    heads.append("ddpm-joint:steps=5,width=16,levels=8,name=joint")
    heads.append(f"{BUILD}/tests/plugins/faulty/segfaults.so:name=broken")
    run = ["run", "--db=hostile.db", "--dataset", "double-well:series=300,name=well", *SIZES]
    headbench(*run, "--head", heads[1], "--label=yesterday")
    headbench(*run, *(f"--head={head}" for head in heads), status=1)
    return "--db=hostile.db"


@functools.cache
def nights():
    """The head mdn loses its components on wednesday, which shows on the dataset bumps."""
    (folder / "nightly.toml").write_text(
        """# <b>Kept</b> with the results
        dataset = ["ar:series=500,name=ar", "two-bumps:series=2000,name=bumps"]
        head = ["climatology"]
        seeds = 3"""
    )
    for night, label in enumerate(["monday", "tuesday", "wednesday", "thursday"]):
        head = f"mdn:steps=500,width=8,name=mdn,components={2 if night < 2 else 1}"
        run = ["run", "nightly.toml", "--db=nights.db", f"--head={head}", *SIZES]
        headbench(*run, f"--label={label}", f"--seed={3 * night}")
    (folder / "nightly.toml").unlink()
    return "--db=nights.db"


def load(series, hour):
    noise = random.Random(f"{series} {hour}").gauss(0, 3)
    leap = 500 if (series, hour) == ("south", SPIKE) else 0
    return round(1000 + 50 * math.sin(hour * math.pi / 12) + noise + leap, 1)


@functools.cache
def panel():
    lines = [
        f"{series},{START + datetime.timedelta(hours=hour)},{load(series, hour)}"
        for series in ["north", "south"]
        for hour in range(600)
    ]
    (folder / "load.csv").write_text("\n".join(["zone,time,Load (MW)", *lines]))
    dataset = "--dataset=csv:path=load.csv,id=zone"
    headbench("run", "--db=panel.db", dataset, "--horizon=24", "--head=ets", "--head=climatology")
    return "--db=panel.db"
