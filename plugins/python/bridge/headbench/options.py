"""Turns the texts of options into a constructor's keyword arguments."""

import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from inspect import Parameter
from pathlib import Path

from headbench_channel import UsageError


def parse_bool(text: str) -> bool:
    return bool(["false", "true"].index(text.lower()))


# By a type's name, since annotations may be strings. An untyped option takes the first that fits.
PARSERS: dict[str, Callable[[str], object]] = {
    "bool": parse_bool,
    "int": int,
    "float": float,
    "str": str,
}


def named_parameters(owner: type) -> dict[str, Parameter]:
    return {
        parameter.name.lower(): parameter
        for parameter in inspect.signature(owner).parameters.values()
        if parameter.kind in (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
    }


def sampling_options(head: type) -> list[str]:
    names = getattr(head, "sampling_options", ())
    return [names] if isinstance(names, str) else list(names)


def default_text(value: object) -> str:
    """For the record, and so the same in every process."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (set, frozenset)):
        value = sorted(map(default_text, value))
    return re.sub(r" at 0x[0-9a-f]+", "", str(value))


def keyword_arguments(found: type, options: dict[str, str]) -> dict[str, object]:
    owner = found.__name__
    named = named_parameters(found)
    parameters = inspect.signature(found).parameters.values()
    takes_any = any(parameter.kind == Parameter.VAR_KEYWORD for parameter in parameters)
    arguments = {}
    for key, text in options.items():
        name = key.replace("-", "_")
        if parameter := named.get(name.lower()):
            # The host hands back the defaults that it has on record, which need not be plain.
            if text != default_text(parameter.default):
                arguments[parameter.name] = parse(text, type_name(parameter), f"{owner}: {key}")
        elif takes_any:
            arguments[name] = parse(text, "", key)
        else:
            raise UsageError(
                f"{owner} has no option '{key}'; it takes {', '.join(named) or 'none'}"
            )
    for parameter in named.values():
        if parameter.default is Parameter.empty and parameter.name not in arguments:
            raise UsageError(f"{owner} needs the option {parameter.name}")
    return arguments


def type_name(parameter: Parameter) -> str:
    """From the annotation, or else from the default."""
    if parameter.annotation is Parameter.empty:
        return type(parameter.default).__name__
    return str(getattr(parameter.annotation, "__name__", parameter.annotation))


def parse(text: str, wanted: str, option: str) -> object:
    if wanted.endswith("Path"):
        return Path(text)
    for parser in [PARSERS[wanted]] if wanted in PARSERS else PARSERS.values():
        with suppress(ValueError):
            return parser(text)
    allowed = "true or false" if wanted == "bool" else f"of type {wanted}"
    raise UsageError(f"{option} must be {allowed}, not '{text}'")
