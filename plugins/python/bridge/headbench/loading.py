"""Finds the user's class."""

import inspect
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from headbench_channel import UsageError

from headbench.options import keyword_arguments

METHODS = {"fit": ("train", "validation", "rng"), "sample": ("contexts", "draws", "rng")}


def load_head(file: Path, class_name: str, options: dict[str, str]) -> Callable[[], Any]:
    """What makes the head. A constructor may draw weights, so it must wait for the seed."""
    head_class = find_class(import_file(file), class_name, file.name)
    check_methods(head_class)
    return partial(head_class, **keyword_arguments(head_class, options))


def import_file(file: Path) -> ModuleType:
    sys.path.insert(0, str(file.resolve().parent))
    # Under its own name where that is free, so that its classes can be pickled.
    module = ModuleType("headbench_head" if file.stem in sys.modules else file.stem)
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module


def find_class(module: ModuleType, class_name: str, file_name: str) -> type:
    heads = {
        name: value
        for name, value in vars(module).items()
        if inspect.isclass(value) and all(hasattr(value, method) for method in METHODS)
    }
    if not heads:
        raise UsageError(f"{file_name} has no class with the methods fit and sample")
    if class_name in heads:
        return heads[class_name]
    candidates = {head for head in heads.values() if head.__module__ == module.__name__}
    candidates = candidates or set(heads.values())
    if not class_name and len(candidates) == 1:
        return candidates.pop()
    problem = f"no head named '{class_name}'" if class_name else "several heads"
    raise UsageError(f"{file_name} has {problem}; set class= to one of {', '.join(heads)}")


def check_methods(head_class: type) -> None:
    """Finds a wrong `sample` before the training instead of after it."""
    for name, parameters in METHODS.items():
        method = inspect.getattr_static(head_class, name, None)
        try:
            if inspect.isfunction(method):
                inspect.signature(method).bind("self", *parameters)
        except TypeError:
            raise UsageError(
                f"{head_class.__name__}.{name} must take (self, {', '.join(parameters)})"
            ) from None
