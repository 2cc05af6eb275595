"""Reading checked values from untrusted JSON."""

import re
from collections.abc import Callable
from typing import Any

from tavla.rules.errors import FileError, quoted

Json = dict[str, Any]
Check = Callable[[Any], object]


class FieldError(FileError):
    """A field that is missing, or has a `value` that it may not have."""

    def __init__(self, name: str, value: str | None = None) -> None:
        super().__init__(f'"{name}" is missing' if value is None else f'"{name}" cannot be {value}')
        self.name, self.value = name, value


def field(data: object, name: str, check: Check) -> Any:
    """An object's field, if it passes `check`. A list is returned as a tuple."""
    if not isinstance(data, dict) or name not in data:
        raise FieldError(name)
    if not check(value := data[name]):
        raise FieldError(name, quoted(value))
    return tuple(value) if isinstance(value, list) else value


def a(kind: type) -> Check:
    """A check for exactly this type, so that `true` does not pass as a number."""
    return lambda value: type(value) is kind


def between(lowest: int, highest: int) -> Check:
    """A check for a whole number in this range."""
    return lambda value: type(value) is int and lowest <= value <= highest


def matching(pattern: str) -> Check:
    """A check for a string that matches this pattern as a whole."""
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value, re.DOTALL)


def pair_of(check: Check) -> Check:
    """A check for a list of two values that each pass `check`."""
    return lambda value: isinstance(value, list) and len(value) == 2 and all(map(check, value))


def optional(check: Check) -> Check:
    """A check that also lets null pass."""
    return lambda value: value is None or check(value)
