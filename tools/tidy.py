"""usage: tidy.py BUILD FILE...

Runs clang-tidy on each unit of BUILD's compile_commands.json that is or includes one of the files.
Most of its time goes into library headers, which a unity unit reads once for all its files.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

# Compiler warnings are for ./dev test, with the compiler that the flags are for.
TIDY = ["clang-tidy-22", "--quiet", "--config-file=.clang-tidy", "--extra-arg=-w"]
# Leaves out the lines of CMake's own unity files, *.cxx, whose includes look suspicious.
TIDY.append("--line-filter=" + json.dumps([{"name": end} for end in (".c", ".h", ".cpp", ".hpp")]))

# These checks see only a unit's main file, so the files of a unity unit that have something for
# them are checked again, alone.
MAIN_FILE_CHECKS = "--checks=-*,misc-unused-using-decls,misc-unused-alias-decls"
USING_OR_ALIAS = re.compile(r"\busing (?!namespace\b)[\w:, ]+;|\bnamespace \w+ =")


@cache
def project_files():
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    paths = (
        Path(name).resolve() for name in subprocess.check_output(listing, text=True).split("\0")
    )
    return [path for path in paths if path.is_file()]


@cache
def includes(file):
    """The project's files that `file` may include, under any include path."""
    names = re.findall(r'^\s*#\s*include\s*["<](?:\.\./)*([^">]+)', file.read_text(), re.MULTILINE)
    endings = tuple(name if name.startswith("/") else f"/{name}" for name in names)
    return {path for path in project_files() if str(path).endswith(endings)}


def reach(unit):
    found = {unit}
    while more := {path for file in found for path in includes(file)} - found:
        found |= more
    return found


def is_clean(job):
    command = [*TIDY, *job]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode != 0:
        print(done.stdout, flush=True)
    return done.returncode == 0


def compiler_flags(entry):
    """CMake ends a command with `-o OBJECT -c SOURCE`."""
    return shlex.split(entry["command"])[1:-4]


def main(build, *names):
    files = {Path(name).resolve() for name in names}
    entries = json.loads(Path(build, "compile_commands.json").read_text())
    unbuilt = {file for file in files if file.suffix in (".c", ".cpp")}
    whole, alone = [], []
    for entry in entries:
        unit = Path(entry["file"]).resolve()
        reached = reach(unit)
        if not reached & files:
            continue
        unbuilt -= reached
        flags = ["--", *compiler_flags(entry)]
        whole.append((len(reached), [unit, *flags]))
        for part in reached - {unit}:
            if part.suffix == ".cpp" and USING_OR_ALIAS.search(part.read_text()):
                alone.append([MAIN_FILE_CHECKS, part, *flags])
    if unbuilt:
        sys.exit("No target compiles, so nothing can lint: " + " ".join(map(str, sorted(unbuilt))))

    # The largest go first, so that none runs alone at the end.
    jobs = [job for _, job in sorted(whole, reverse=True)] + alone
    print(f"clang-tidy: {len(whole)} of {len(entries)} units", file=sys.stderr)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        if not all(list(pool.map(is_clean, jobs))):
            sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
