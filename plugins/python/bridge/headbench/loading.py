"""Finds the user's class."""

import inspect
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from headbench_channel import UsageError

from headbench.options import keyword_arguments, named_parameters, sampling_options

# For each kind, the sets of methods of which a class must have one.
KINDS: dict[str, list[tuple[str, ...]]] = {
    "head": [("fit", "sample")],
    "dataset": [("start", "step"), ("load",)],
}
PARAMETERS: dict[str, dict[str, tuple[str, ...]]] = {
    "head": {
        "fit": ("train", "validation", "rng"),
        "sample": ("contexts", "draws", "rng"),
    },
    "dataset": {
        "start": ("paths", "rng"),
        "step": ("state", "rng"),
        "resume": ("context", "draws", "rng"),
        "load": (),
    },
}


def load_class(
    kind: str, file: Path, class_name: str, options: dict[str, str]
) -> Callable[[], Any]:
    """What makes the object. A constructor may draw weights, so it must wait for the seed."""
    found = find_class(kind, import_file(file), class_name)
    for name, parameters in PARAMETERS[kind].items():
        if inspect.isfunction(getattr(found, name, None)) and not takes(found, name, parameters):
            raise UsageError(
                f"{found.__name__}.{name} must take ({', '.join(['self', *parameters])})"
            )
    if kind == "head":
        for name in sampling_options(found):
            if name.lower() not in named_parameters(found):
                raise UsageError(f"sampling_options has '{name}', which the constructor lacks")
    return partial(found, **keyword_arguments(found, options))


def import_file(file: Path) -> ModuleType:
    sys.path.insert(0, str(file.resolve().parent))
    # Under its own name where that is free, so that its classes can be pickled.
    module = ModuleType("headbench_head" if file.stem in sys.modules else file.stem)
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module


def classes_of(kind: str, module: ModuleType) -> dict[str, type]:
    def has(value: type, methods: tuple[str, ...]) -> bool:
        return all(callable(getattr(value, method, None)) for method in methods)

    return {
        name: value
        for name, value in vars(module).items()
        if inspect.isclass(value) and any(has(value, methods) for methods in KINDS[kind])
    }


def find_class(kind: str, module: ModuleType, class_name: str) -> type:
    file_name = Path(str(module.__file__)).name
    classes = classes_of(kind, module)
    if not classes:
        wanted = ", or ".join(" and ".join(methods) for methods in KINDS[kind])
        raise UsageError(f"{file_name} has no class with the methods {wanted}")
    if class_name in classes:
        return classes[class_name]
    candidates = {found for found in classes.values() if found.__module__ == module.__name__}
    candidates = candidates or set(classes.values())
    if not class_name and len(candidates) == 1:
        return candidates.pop()
    problem = f"no {kind} named '{class_name}'" if class_name else f"several {kind}s"
    raise UsageError(f"{file_name} has {problem}; set class= to one of {', '.join(classes)}")


def takes(owner: type, name: str, parameters: tuple[str, ...]) -> bool:
    """Whether it has such a method, and that can be called with so many arguments."""
    method = getattr(owner, name, None)
    if not callable(method):
        return False
    has_self = inspect.isfunction(inspect.getattr_static(owner, name, None))
    try:
        inspect.signature(method).bind(*["self"] * has_self, *parameters)
    except (TypeError, ValueError):
        return False
    return True
