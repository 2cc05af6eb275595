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
    | {"glossary", "term"}
    | {"command", "request", "round", "start", "tab", "terminal", "terms", "tv", "undo"}
    | {"access", "account", "ladder", "new_match", "owner", "review"}
    | {"ask", "score", "count", "course", "reading", "thumb"}
    | {"device"}
)
# The few keys of those groups that it does use.
_FIRST_KEYS = frozenset(
    {"access.home_closed", "access.home_open", "access.link_used", "owner.closed"}
    | {"account.bring", "account.by_invitation", "account.choose", "account.choose_detail"}
    | {"account.go_on", "account.have_name", "account.invited", "account.name"}
    | {"account.signed_out", "account.signed_out_detail", "account.start_fresh"}
    | {"account.welcome", "account.welcome_detail", "account.welcome_named"}
    | {"review.added", "review.delete", "review.delete_file", "review.delete_table", "review.title"}
)
_ALONE = "alone."  # before a key: what a device says in its place


def is_later(key: str) -> bool:
    """Whether the first screen does without a text."""
    key = key.removeprefix(_ALONE)
    return key.partition(".")[0] in LATER_GROUPS and key not in _FIRST_KEYS


def text_files(*, on_device: bool) -> dict[str, bytes]:
    """`text/LANGUAGE.json` and `text/LANGUAGE.later.json`, for each language."""
    files: dict[str, dict[str, str]] = {}
    for language in LANGUAGES:
        for key, text in catalogue(language).items():
            if on_device or not key.startswith(_ALONE):
                files.setdefault(f"text/{language}{'.later' * is_later(key)}.json", {})[key] = text
    return {
        name: json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode()
        for name, texts in files.items()
    }
