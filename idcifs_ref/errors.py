"""What the package raises and warns about when the input, not the program, is at fault."""

import warnings
from collections.abc import Iterable


class InputError(ValueError):
    """The input cannot be used. The message is one line and names the cause."""


class InputWarning(UserWarning):
    """The work goes on, but part of the input played no role in it."""


def warn(message: str) -> None:
    """Say that part of the input plays no role."""
    warnings.warn(message, InputWarning, stacklevel=3)


def require_one_of(name: str, value: str, choices: Iterable[str]) -> None:
    """Refuse a value that is not among the choices."""
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def require_count(name: str, value: int, least: int = 1) -> None:
    """Refuse a value that is not a whole number, or is too small."""
    if not hasattr(value, "__index__") or value < least:
        raise InputError(f"{name} must be a whole number, at least {least}, not {value!r}")


def require_strings(name: str, values: Iterable[str]) -> tuple[str, ...]:
    """Check a list of strings. One bare string would be taken letter by letter."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list of strings, not one {type(values).__name__}")
    checked = tuple(values)
    for i, value in enumerate(checked):
        if not isinstance(value, str):
            raise InputError(f"{name}[{i}] must be a string, not {type(value).__name__}")
    return checked
