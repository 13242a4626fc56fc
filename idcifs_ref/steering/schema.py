"""Dataclasses as JSON and back. Their type hints are the schema."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

LARGEST = 1e12  # No weight or probability comes near it, and it keeps out NaN and infinity.
_hints = cache(get_type_hints)


def as_fields(value: Any) -> dict[str, object]:
    """A dataclass's fields, one level deep, but for those that only say how it came about."""
    return {field.name: getattr(value, field.name) for field in fields(value) if field.compare}


def encode(value: object) -> str:
    """JSON in which every dataclass is an object."""
    return json.dumps(value, default=as_fields, separators=(",", ":"), allow_nan=False)


def decode(kind: Any, value: object, where: str, absent: Mapping[str, object] = {}) -> Any:
    """Parsed JSON as a value of this kind. A ValueError says where it is not.

    A field that the JSON lacks is taken from `absent`, by its name.

    >>> decode(Mapping[str, tuple[int, ...]], {"a": [1, "two"]}, "run")
    Traceback (most recent call last):
    ValueError: run.a[1] is missing or of the wrong type
    """
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):  # X | None, or X | tuple[X, ...] | None
        chosen = inner[-2] if isinstance(value, list) else inner[0]
        return None if value is None else decode(chosen, value, where, absent)
    if origin is tuple and isinstance(value, list) and (... in inner or len(inner) == len(value)):
        return tuple(
            decode(inner[0], item, f"{where}[{i}]", absent) for i, item in enumerate(value)
        )
    if origin is Mapping and isinstance(value, dict):
        return {
            key: decode(inner[1], item, f"{where}.{key}", absent) for key, item in value.items()
        }
    if kind is float and isinstance(value, int | float) and 0 <= value < LARGEST:
        return float(value)
    if kind in (int, str) and type(value) is kind:
        return value
    if isinstance(kind, type) and issubclass(kind, Enum) and value in list(kind):
        return kind(value)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        parts = ((each.name, _hints(kind)[each.name]) for each in fields(kind) if each.compare)
        found = {**absent, **value}
        return kind(*(decode(of, found.get(key), f"{where}.{key}", absent) for key, of in parts))
    raise ValueError(f"{where} is missing or of the wrong type")
