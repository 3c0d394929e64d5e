"""Finds the user's own modules that a file imports. Outside the package, so as to need no NumPy.

Running the file shows what it really imports, however it finds it. Reading the sources adds the
imports that have not run: those inside functions, and those after an error.
"""

import ast
import os
import signal
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn, Optional

IMPORT_SECONDS = 120
STANDARD_LIBRARY = {Path(sysconfig.get_path(name)) for name in ("stdlib", "platstdlib")}


def import_quietly(file: Path) -> tuple[Optional[ModuleType], list[Path]]:
    """The file's module, unless it fails, and the own modules. Raises TimeoutError."""
    head = file.resolve()  # before it can change the current folder
    sys.path.insert(0, str(head.parent))
    found = {head: ""}  # each with its package
    module, pending = run_quietly(file)
    # A module that is read late may add the folder that an earlier one's import needs.
    progress = None
    while progress != (len(found), len(sys.path)):
        progress = len(found), len(sys.path)
        for path, package in list(found.items()):
            with suppress(Exception):  # not Python, or not valid
                pending.update(imported_names(path, package))
        for spec in filter(None, map(find_spec, sorted(pending))):
            if spec.origin and is_own(Path(spec.origin)):
                found.setdefault(Path(spec.origin).resolve(), spec.parent or "")
    return module, sorted(found.keys() - {head})


class TooSlow(BaseException):
    """Not an Exception, which the user's code might catch."""


def give_up(*_: object) -> NoReturn:
    raise TooSlow


def run_quietly(file: Path) -> tuple[Optional[ModuleType], set[str]]:
    """Also gives the modules that it has loaded. The cell will show its prints and errors."""
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.dont_write_bytecode = True
    before = set(sys.modules)
    signal.signal(signal.SIGALRM, give_up)
    try:
        from headbench.loading import import_file

        signal.alarm(IMPORT_SECONDS)
        module = import_file(file)
    except TooSlow:
        raise TimeoutError from None
    except BaseException:
        module = None
    signal.alarm(0)
    return module, set(sys.modules) - before


def is_own(path: Path) -> bool:
    installed = {"site-packages", "dist-packages"}.intersection(path.parts)
    return path.is_file() and not installed and STANDARD_LIBRARY.isdisjoint(path.parents)


def find_spec(name: str) -> Optional[ModuleSpec]:
    """Unlike importlib.util's, it runs none of the packages above the module."""
    if loaded := getattr(sys.modules.get(name), "__spec__", None):
        return loaded
    package, _, last = name.rpartition(".")
    folders = getattr(find_spec(package), "submodule_search_locations", None) if package else None
    if package and not folders:
        return None
    finders: list[Any] = sys.meta_path
    for finder in finders:
        with suppress(Exception):
            # Given the full name, PathFinder would need the package to be loaded.
            if spec := finder.find_spec(last if finder is PathFinder else name, folders):
                spec.name = name
                return spec
    return None


def imported_names(path: Path, package: str) -> Iterator[str]:
    """All that may be a module, with the packages above it."""
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    for node in nodes:
        names = []
        with suppress(Exception):
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                names = [f"{module}.{alias.name}" for alias in node.names]
            elif isinstance(node, ast.Call):
                function = ast.unparse(node.func)
                if function.endswith(("import_module", "__import__")):
                    names = [resolve_name(ast.literal_eval(node.args[0]), package)]
                elif function in ("sys.path.insert", "sys.path.append"):
                    folder = os.fspath(Variables(path, nodes).evaluate(node.args[-1]))
                    if folder not in sys.path:
                        sys.path.insert(0 if "insert" in function else len(sys.path), folder)
        for parts in (name.split(".") for name in names):
            yield from (".".join(parts[: end + 1]) for end in range(len(parts)))


class Variables(dict[str, Any]):
    """A source's variables, each worked out from its first assignment when it is asked for."""

    def __init__(self, path: Path, nodes: list[ast.AST]) -> None:
        super().__init__(
            __file__=str(path), os=os, sys=sys, Path=Path, pathlib=sys.modules["pathlib"]
        )
        self.assignments = [node for node in nodes if isinstance(node, ast.Assign)]

    def evaluate(self, expression: ast.expr) -> Any:
        return eval(ast.unparse(expression), {}, self)

    def __missing__(self, name: str) -> Any:
        for assignment in self.assignments:
            if ast.unparse(assignment.targets[0]) == name:
                return self.evaluate(assignment.value)
        raise KeyError(name)
