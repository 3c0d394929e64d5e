"""What a class is, found before anything is trained: its options and its abilities."""

from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from headbench_channel import UsageError

from headbench.loading import KINDS, classes_of, find_class, takes
from headbench.options import default_text, named_parameters, sampling_options, type_name

Notice = tuple[str, ...]

# These go to headbench, whatever the constructor takes.
RESERVED = {"name", "plugin", "sweep", "covariates", "file", "class", "python"}


def describe_class(
    kind: str, module: ModuleType, class_name: str, options: dict[str, str]
) -> Iterator[Notice]:
    try:
        found = find_class(kind, module, class_name)
    except UsageError:
        (other,) = KINDS.keys() - {kind}
        others = classes_of(other, module)
        is_own = any(value.__module__ == module.__name__ for value in others.values())
        if class_name in others or (is_own and not class_name and not classes_of(kind, module)):
            yield ("other kind",)
        return
    yield from describe_options(found)
    yield from describe_head(found) if kind == "head" else describe_dataset(found, options)


def describe_options(found: type) -> Iterator[Notice]:
    for parameter in named_parameters(found).values():
        if parameter.name.lower() in RESERVED or not parameter.name.isascii():
            continue
        yield "option", parameter.name, default_text(parameter.default)
        if parameter.default is parameter.empty:
            yield "required", parameter.name


def describe_head(head: type) -> Iterator[Notice]:
    """The names are the ABI's."""
    if getattr(head, "takes_missing", False) is True:
        yield "ability", "missing values"
    if takes(head, "log_density", ("contexts", "values")):
        yield "ability", "log-density/1"
    if takes(head, "save", ()) and takes(head, "restore", ("arrays",)):
        yield "ability", "model/1"
    for name in sampling_options(head):
        yield "for sampling", name


def describe_dataset(dataset: type, options: dict[str, str]) -> Iterator[Notice]:
    if not hasattr(dataset, "step"):
        yield "ability", "load"
    for name in dir(dataset):
        value = getattr(dataset, name, None)
        if isinstance(value, (list, tuple)):
            value = "+".join(map(str, value))
        if isinstance(value, (str, int, float)) and not name.startswith("_"):
            yield "attribute", name, str(value)
    for parameter in named_parameters(dataset).values():
        if parameter.name != "path" and not type_name(parameter).endswith("Path"):
            continue
        given = options.get(parameter.name)
        if given and "://" not in given and not Path(given).expanduser().is_dir():
            yield "file", parameter.name
