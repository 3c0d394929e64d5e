"""Times headbench's stages and its whole run, in turn with peers that do the same work."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from timing import BUILD, timed

HEADS = ["mse", "gaussian", "mdn", "ddpm"]
WIDE = "ddpm, width 128, SiLU"
WHOLE = "whole run"
ONE_THREAD = "whole run on one thread"


def json_lines(*command):
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def stages(*words):
    return json_lines(BUILD / "tests/stages", *words)


def head_times(rows, rename=None):
    times = {}
    for row in rows:
        if row["head"] == "truth":
            times["truth"] = row["sample_s"]
        else:
            name = rename or row["head"]
            times |= {f"fit {name}": row["fit_s"], f"sample {name}": row["sample_s"]}
    return times


def time_run(*options):
    with tempfile.TemporaryDirectory() as folder:
        return timed(BUILD / "bin/headbench", "run", *options, folder=folder)


def own_main_job():
    seconds, megabytes = time_run()
    print(f"  the whole run peaked at {megabytes:.0f} MB", file=sys.stderr)
    alone, _ = time_run("--threads", "1")
    return {WHOLE: seconds, ONE_THREAD: alone} | head_times(stages("truth", *HEADS))


def peer_main_job(peer):
    times = head_times(peer("peer_jax.py"))
    return times | {WHOLE: sum(times.values())}


def own_wide():
    return head_times(stages("ddpm:width=128,activation=silu"), WIDE)


def peer_wide(peer):
    rows = peer("peer_jax.py", "--heads", "ddpm", "--width", "128", "--activation", "silu")
    return head_times([row for row in rows if row["head"] == "ddpm"], WIDE)


def own_scores():
    return {f"{row['score']}, {row['draws']} draws": row["seconds"] for row in stages("scores")}


def peer_scores(peer):
    """Of the fastest peer for each."""
    rows = sorted(peer("peer_scores.py"), key=lambda row: -row["seconds"])
    return {f"{row['score']}, {row['size'].split()[3]} draws": row["seconds"] for row in rows}


GROUPS = {
    "main": (own_main_job, peer_main_job),
    "wide": (own_wide, peer_wide),
    "scores": (own_scores, peer_scores),
}


def dense_operations():
    """What each stage's layers would take as plain matrix products."""
    draws, counts = 1000 * 100 * 16, {}
    for name, outputs in {"mse": 1, "gaussian": 2, "mdn": 15}.items():
        first, others = 32 * 64, 64 * (64 + outputs)
        counts[f"fit {name}"] = 4000 * 256 * (4 * first + 6 * others)
        counts[f"sample {name}"] = draws * 2 * (first + others)
    for name, width in {"ddpm": 64, WIDE: 128}.items():
        firsts, others = (32 + 16 + 1) * width, (3 * width + 1) * width
        counts[f"fit {name}"] = 20000 * 256 * (4 * firsts + 6 * others)
        counts[f"sample {name}"] = draws * 2 * width * (32 + 2 * width + 50 * (width + 2))
    return counts


def find_peers(folder, python):
    if not (folder / "peer_jax.py").exists():
        print(f"There are no peers in {folder}, so headbench runs alone.", file=sys.stderr)
    elif not python.exists():
        print(f"The peers need {python}; see {folder}/README.md.", file=sys.stderr)
    else:
        return lambda script, *words: json_lines(python, "-B", folder / script, *words)
    return None


def print_table(own, theirs, gflops):
    operations = dense_operations()
    print(f"{'seconds':<30}{'headbench':>10}{'peer':>10}{'ratio':>8}{'of peak':>9}")
    for name, seconds in own.items():
        peer = f"{theirs[name]:10.3g}{theirs[name] / seconds:8.2f}" if name in theirs else " " * 18
        share = f"{operations[name] / seconds / gflops / 1e9:9.0%}" if name in operations else ""
        print(f"{name:<30}{seconds:10.3g}{peer}{share}".rstrip())
    if WHOLE in own:
        print(f"All threads are {own[ONE_THREAD] / own[WHOLE]:.2f} times as fast as one.")
    print(f"The peak is {gflops:.0f} GFLOP/s. Work that is passed over counts as done.")


def main():
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="of which the median counts")
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS))
    parser.add_argument("--peers", type=Path, default=Path("../shared/peers"), help="their folder")
    python = Path.home() / ".cache/headbench-peers/bin/python"
    parser.add_argument("--python", type=Path, default=python, help="the one that has JAX")
    arguments = parser.parse_args()
    peer = find_peers(arguments.peers, arguments.python)

    own, theirs, peaks = defaultdict(list), defaultdict(list), []
    for number in range(1, arguments.rounds + 1):
        for group in arguments.only:
            print(f"round {number} of {arguments.rounds}: {group}", file=sys.stderr)
            peaks.append(stages("peak")[0]["gflops"])
            time_own, time_peer = GROUPS[group]
            for name, seconds in time_own().items():
                own[name].append(seconds)
            for name, seconds in (time_peer(peer) if peer else {}).items():
                theirs[name].append(seconds)
    medians = [{name: statistics.median(each[name]) for name in each} for each in (own, theirs)]
    print_table(*medians, statistics.median(peaks))


if __name__ == "__main__":
    main()
