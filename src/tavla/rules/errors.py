"""The errors that bad input raises."""

from collections.abc import Mapping
from typing import Self

from tavla.text import message

_LONGEST_QUOTE = 80


class TavlaError(ValueError):
    """Input that Tavla refuses. Nothing was changed by it.

    An error that a player can meet has a stable `code`, and `details` for its translations.
    """

    code: str | None = None
    details: Mapping[str, object] = {}

    @classmethod
    def of(cls, code: str, /, **details: object) -> Self:
        """The error whose English text is in the catalogue under `error.<code>`."""
        error = cls(message(f"error.{code}", **details))
        error.code, error.details = code, details
        return error

    def translated(self, language: str) -> str:
        """The message in another language, if it has a code."""
        return message(f"error.{self.code}", language, **self.details) if self.code else str(self)


class NotationError(TavlaError):
    """A play, a roll or an ID that cannot be read, or that can be read in two ways."""


class IllegalPlayError(TavlaError):
    """A play that can be read, but breaks a rule."""


class FileError(TavlaError):
    """A file that cannot be read or written."""


def quoted(value: object) -> str:
    """Input as an error shows it: on one line, and cut short."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
