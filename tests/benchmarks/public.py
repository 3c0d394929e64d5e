"""Runs public tasks, and prints each head's scores and seconds beside the published scores.

FOLDER holds tasks.csv and a file for each task; docs/public.md describes them.
"""

import argparse
import csv
import gzip
import sqlite3
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path

from timing import BUILD, timed

HEADBENCH = BUILD / "bin" / "headbench"
PUBLISHED = ("seasonal_naive", "best_trained", "foundation")


@dataclass
class Result:
    score: float
    coverage: float
    seconds: float
    megabytes: float


def dataset_of(folder: Path, task: dict[str, str]) -> str:
    files = sorted(folder.glob(task["task"] + ".csv*"))
    if not files:
        raise SystemExit(f"{folder} has no {task['task']}.csv")
    with (gzip.open if files[0].suffix == ".gz" else open)(files[0], "rt") as file:
        header = next(csv.reader(file))
    known = "+".join(name for name in header if name not in ("id", "time", "value"))
    return (
        f"csv:path={files[0]},id=id,value=value,known={known},"
        f"windows={task['windows']},season={task['season']}"
    )


def run(folder: Path, task: dict[str, str], head: str) -> Result:
    with tempfile.TemporaryDirectory() as scratch:
        db = Path(scratch, "results.db")
        command = [str(HEADBENCH), "run", "--db", str(db), "--horizon", task["horizon"]]
        command += ["--dataset", dataset_of(folder, task), "--head", head]
        seconds, megabytes = timed(*command)
        query = "SELECT metric, value FROM results WHERE step = 0"
        scores = dict(sqlite3.connect(db).execute(query))
        return Result(scores[task["metric"]], scores["coverage_90"], seconds, megabytes)


def print_row(*cells: object) -> None:
    print(f"{cells[0]:<26}" + "".join(f"{cell:>15}" for cell in cells[1:]), flush=True)


def show(folder: Path, tasks: list[dict[str, str]], head: str) -> None:
    print(f"\n{head}")
    print_row("task", "ours", *PUBLISHED, "coverage_90", "seconds", "MB")
    ratios: dict[str, list[float]] = {name: [] for name in PUBLISHED}
    for task in tasks:
        result = run(folder, task, head)
        for name in PUBLISHED:
            ratios[name].append(result.score / float(task[name]))
        print_row(
            f"{task['task']}, {task['metric']}",
            f"{result.score:.4g}",
            *(f"{float(task[name]):.4g}" for name in PUBLISHED),
            f"{result.coverage:.2f}",
            f"{result.seconds:.1f}",
            f"{result.megabytes:.0f}",
        )
    means = (f"{statistics.geometric_mean(ratios[name]):.3f}" for name in PUBLISHED)
    print_row("geometric mean, ours over", "", *means)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench-public", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--head", action="append", help="a SPEC; default quantile:mode=whole")
    parser.add_argument("--task", action="append", help="default: all")
    arguments = parser.parse_args()
    listing = arguments.folder / "tasks.csv"
    if not listing.is_file():
        parser.error(f"there is no {listing}")
    with listing.open() as file:
        tasks = [
            task
            for task in csv.DictReader(file)
            if not arguments.task or task["task"] in arguments.task
        ]
    if not tasks:
        parser.error(f"{listing} has no such task")
    for head in arguments.head or ["quantile:mode=whole"]:
        show(arguments.folder, tasks, head)
    print("\nOur heads are trained on each task. The foundation models are not.")


if __name__ == "__main__":
    main()
