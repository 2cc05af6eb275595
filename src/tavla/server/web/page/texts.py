"""Cuts each catalogue in two for the browser, so that the first screen gets only its own part."""

import json

from tavla.text import LANGUAGES, catalogue

# The groups of keys that neither the first screen nor the rules use.
LATER_GROUPS = frozenset(
    {"bar", "claim", "correct", "dice", "engine", "leave", "menu", "offer", "opening", "pad"}
    | {"fact", "hint", "phrase", "recovery", "rematch", "resign", "result", "talk", "tutor"}
    | {"editor", "export", "files", "learn", "lesson", "ranking", "take_back", "verdict"}
    | {"kind", "names", "phase", "positions", "practice", "progress", "standard", "star"}
    | {"entrants", "join", "log", "matches", "organisers", "outcome", "own", "pairing", "print"}
    | {"command", "request", "round", "start", "tab", "terminal", "terms", "tv", "undo"}
    | {"ladder", "new_match"}
    | {"ask", "score"}
    | {"device"}
)
_ALONE = "alone."  # before a key: what a device says in its place


def text_files(*, on_device: bool) -> dict[str, bytes]:
    """`text/LANGUAGE.json` and `text/LANGUAGE.later.json`, for each language."""
    files: dict[str, dict[str, str]] = {}
    for language in LANGUAGES:
        for key, text in catalogue(language).items():
            is_later = key.removeprefix(_ALONE).partition(".")[0] in LATER_GROUPS
            if on_device or not key.startswith(_ALONE):
                files.setdefault(f"text/{language}{'.later' * is_later}.json", {})[key] = text
    return {
        name: json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode()
        for name, texts in files.items()
    }
