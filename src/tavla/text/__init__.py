"""What players read, in one catalogue a language. The browser loads the same files."""

import functools
import json
from collections.abc import Mapping
from pathlib import Path

LANGUAGES = ("en", "tr", "nl")
CATALOGUES = Path(__file__).parent


@functools.cache
def catalogue(language: str) -> Mapping[str, str]:
    """All messages of a language, by key."""
    messages: dict[str, str] = json.loads((CATALOGUES / f"{language}.json").read_bytes())
    return messages


def message(key: str, language: str = "en", /, **details: object) -> str:
    """A message with its placeholders filled. With a count of 1, `key.one` is preferred."""
    messages = catalogue(language)
    if details.get("count") == 1 and f"{key}.one" in messages:
        key += ".one"
    return messages[key].format(**details)
