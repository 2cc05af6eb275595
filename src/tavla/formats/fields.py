"""Taking values out of JSON that anyone may have written."""

import re
from collections.abc import Callable
from typing import Any

from tavla.rules.errors import FileError, quoted

Json = dict[str, Any]
Check = Callable[[Any], object]


def field(data: object, name: str, check: Check) -> Any:
    """A field that passes its check. A list comes back as a tuple."""
    if not isinstance(data, dict):
        raise FileError(f'expected an object with "{name}", not {quoted(data)}')
    if name not in data:
        raise FileError(f'"{name}" is missing')
    if not check(value := data[name]):
        raise FileError(f'"{name}" cannot be {quoted(value)}')
    return tuple(value) if isinstance(value, list) else value


def a(kind: type) -> Check:
    """Exactly this type: true is no number."""
    return lambda value: type(value) is kind


def between(lowest: int, highest: int) -> Check:
    """A whole number."""
    return lambda value: type(value) is int and lowest <= value <= highest


def matching(pattern: str) -> Check:
    """A string."""
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value, re.DOTALL)


def pair_of(check: Check) -> Check:
    """A list of two."""
    return lambda value: isinstance(value, list) and len(value) == 2 and all(map(check, value))


def optional(check: Check) -> Check:
    """That, or null."""
    return lambda value: value is None or check(value)
