"""Keeps users' text from steering a terminal, or reordering the text around it."""

import re

_DIRECTION_CODE = "[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"
_TERMINAL_CODE = r"(?:\x1b\[|\x9b)[0-?]*+[@-~]|\x1b\][^\x07\x1b\n]*+(?:\x07|\x1b\\)|\x1b\([0AB]"
_CODE = re.compile(f"{_DIRECTION_CODE}|{_TERMINAL_CODE}")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_RIGHT_TO_LEFT = re.compile(f"{_LETTER}(?:[ \u200c\u200d]?{_LETTER})*")


def without_codes(text: str) -> str:
    """Text without the invisible codes for a terminal's colours and cursor, or for direction."""
    return _CODE.sub("", text)


def one_line(text: str) -> str:
    """Text without codes, and with a space for each control character."""
    return _CONTROL.sub(" ", without_codes(text))


def printable(text: str) -> str:
    """One line to show. Right-to-left words are isolated, so that figures keep their order."""
    return _RIGHT_TO_LEFT.sub("\u2067\\g<0>\u2069", one_line(text))


def marked(name: str, *, is_bot: bool) -> str:
    """A name for a sentence or a file, with a bot's mark. That is the same in every language."""
    return f"{name} (bot)" if is_bot else name
