"""What players read, in one folder a language and one file an area. The browser uses it too."""

import functools
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, get_args

Language = Literal["en", "tr", "nl"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
CATALOGUES = Path(__file__).parent


@functools.cache
def catalogue(language: str) -> Mapping[str, str]:
    """All messages of a language, by key."""
    areas = sorted((CATALOGUES / language).glob("*.json"))
    return {key: text for area in areas for key, text in json.loads(area.read_bytes()).items()}


def message(key: str, language: str = "en", /, **details: object) -> str:
    """A message with its placeholders filled. With a count of 1, `key.one` is preferred."""
    messages = catalogue(language)
    if details.get("count") == 1 and f"{key}.one" in messages:
        key += ".one"
    return messages[key].format(**details)
