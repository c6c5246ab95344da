"""Reading recipes and model configs into dataclasses, with errors that name the key."""

from collections.abc import Mapping
from dataclasses import MISSING, field, fields, is_dataclass
from difflib import get_close_matches
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from aforesaid.errors import InputError, refuse_newer

T = TypeVar("T")

_WORDS = {int: "a whole number", float: "a number", str: "a string", bool: "true or false"}


def share(default: float) -> Any:
    """A field for a number from 0 to 1."""
    return field(default=default, metadata={"at_most": 1})


def parse(kind: type[T], data: object, where: str, *, newest_format: int) -> T:
    """Whole numbers must be positive and other numbers not negative, unless a field's metadata has
    `at_least`. It may have `at_most` too.
    """
    refuse_newer(data.get("format") if isinstance(data, dict) else None, newest_format, f"{where}:")
    try:
        parsed: T = _value(kind, data, "", {})
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return parsed


def _value(kind: Any, value: Any, key: str, bounds: Mapping[str, float]) -> Any:
    if get_origin(kind) is UnionType:  # a setting that may be left out
        return None if value is None else _value(get_args(kind)[0], value, key, bounds)
    if get_origin(kind) is Literal:
        if value not in get_args(kind):
            raise InputError(f"{key} must be one of {', '.join(get_args(kind))}, not {value!r}")
        return value
    if get_origin(kind) is list:
        if not isinstance(value, list) or not value:
            raise InputError(f"{key} must be a list of at least one item")
        return [_value(get_args(kind)[0], item, f"{key}.{n}", bounds) for n, item in enumerate(value, 1)]
    if is_dataclass(kind) or get_origin(kind) is dict:
        if not isinstance(value, dict):
            raise InputError(f"{key or 'the file'} must be a table of keys and values")
        prefix = f"{key}." if key else ""
        if is_dataclass(kind):
            return _record(kind, value, prefix)
        return {name: _value(get_args(kind)[1], item, prefix + name, bounds) for name, item in value.items()}
    if type(value) is not kind and not (kind is float and type(value) is int):
        raise InputError(f"{key} must be {_WORDS[kind]}, not {value!r}")
    if kind in (int, float):
        least, most = bounds.get("at_least", 1 if kind is int else 0), bounds.get("at_most")
        if not value >= least:
            raise InputError(f"{key} must be at least {least}, not {value}")
        if most is not None and value > most:
            raise InputError(f"{key} must be at most {most}, not {value}")
    return kind(value)


def _record(kind: Any, data: dict[str, Any], prefix: str) -> Any:
    known = {one.name: one for one in fields(kind)}
    for name in sorted(data.keys() - known.keys()):
        likely = get_close_matches(name, known, n=1)
        hint = f"did you mean {likely[0]!r}?" if likely else f"the keys here are {', '.join(known)}"
        raise InputError(f"unknown key {prefix + name!r}; {hint}")
    for name, one in known.items():
        if name not in data and one.default is MISSING and one.default_factory is MISSING:
            raise InputError(f"the key {prefix + name!r} is missing")
    types = get_type_hints(kind)
    return kind(
        **{name: _value(types[name], v, prefix + name, known[name].metadata) for name, v in data.items()}
    )
