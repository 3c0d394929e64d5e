"""Turns the texts of options into a constructor's keyword arguments."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from inspect import Parameter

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


def keyword_arguments(head_class: type, options: dict[str, str]) -> dict[str, object]:
    owner = head_class.__name__
    parameters = inspect.signature(head_class).parameters.values()
    named = {
        parameter.name.lower(): parameter
        for parameter in parameters
        if parameter.kind in (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
    }
    takes_any = any(parameter.kind == Parameter.VAR_KEYWORD for parameter in parameters)
    arguments = {}
    for key, text in options.items():
        name = key.replace("-", "_")
        if parameter := named.get(name.lower()):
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
    for parser in [PARSERS[wanted]] if wanted in PARSERS else PARSERS.values():
        with suppress(ValueError):
            return parser(text)
    allowed = "true or false" if wanted == "bool" else f"of type {wanted}"
    raise UsageError(f"{option} must be {allowed}, not '{text}'")
