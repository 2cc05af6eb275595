"""Cuts each catalogue into parts for the browser, so that a screen fetches little but its own."""

import json
import re
from typing import Literal

from tavla.text import CATALOGUES, LANGUAGES, catalogue

# The groups of keys that come with the table and its dialogs, which include the glossary's.
TABLE_GROUPS = frozenset(
    {"access", "bar", "claim", "correct", "dice", "engine", "export", "fact", "glossary", "hint"}
    | {"push"}
    | {"ladder", "leave", "menu", "new_match", "offer", "opening", "pad", "phrase", "recovery"}
    | {"block", "rematch", "resign", "result", "take_back", "talk", "term", "tutor", "offers"}
    | {"call", "dropped"}
)
# Those that come with the other screens. All the rest come with the first screen and the rules.
OTHER_GROUPS = frozenset(
    {"account", "ask", "command", "count", "course", "device", "editor", "entrants", "files"}
    | {"join", "kind", "learn", "lesson", "log", "matches", "names", "organisers", "outcome"}
    | {"lobby", "notification", "push_card", "analysis", "import"}
    | {"own", "owner", "pairing", "phase", "positions", "practice", "print", "progress"}
    | {"ranking", "reading", "request", "review", "round", "score", "standard", "star", "start"}
    | {"search", "tab", "terminal", "terms", "thumb", "tv", "undo", "verdict", "calendar"}
)
# The few keys of the other screens that the table and the calls use. A term links to its lesson.
_TABLE_KEYS = re.compile(
    r"(course|lesson)\.\w+|learn\.lesson|device\.dice|review\.played"
    r"|own\.next|pairing\.(board|online|deadline)"
    r"|lobby\.(accept|decline|challenges_you|more)"
)
# The few keys of either that the first screen uses.
_FIRST_KEYS = frozenset(
    {"access.home_closed", "access.home_open", "access.link_used", "owner.closed"}
    | {"account.bring", "account.by_invitation", "account.choose", "account.choose_detail"}
    | {"account.go_on", "account.have_name", "account.invited", "account.name"}
    | {"account.signed_out", "account.signed_out_detail", "account.start_fresh"}
    | {"account.welcome", "account.welcome_detail", "account.welcome_named"}
    | {"lobby.account", "lobby.no_account", "lobby.others", "lobby.others.one", "lobby.quick"}
    | {"lobby.quick_detail", "lobby.rated", "lobby.slow", "lobby.unrated", "lobby.waits_clock"}
    | {"lobby.waits_no_clock"}
    | {"analysis.away", "analysis.no_score", "review.title"}
)
_ALONE = "alone."  # before a key: what a device says in its place
# The server words notifications itself, and the static site has none.
_NOT_FOR_A_PAGE = (_ALONE, "notification.")
_NOT_FOR_A_DEVICE = ("notification.", "push.", "push_card.", "error.push_")


def _keys_of(*areas: str) -> frozenset[str]:
    paths = [path for area in areas for path in (CATALOGUES / "en").glob(f"{area}.json")]
    return frozenset(key for path in paths for key in json.loads(path.read_bytes()))


# These files go whole, whatever their groups. A tournament's texts come with the other screens,
# since a real board's score can be sent in from there. The static site needs none of them.
_STUDY_KEYS = _keys_of("converting", "exporting", "figures", "find", "practice", "rolls")
_CLUB_KEYS = _keys_of("season", "season-errors", "names")
_TOURNAMENT_KEYS = _keys_of("tournament", "formats", "draw-errors", "night")
# Those of them that the first screen's list of tournaments or the table uses.
_EARLY_TOURNAMENT_KEYS = re.compile(
    r"tournament\.(short|home|back|yours|entry|running|entrants|winners|void)(\.one)?"
    r"|format\.[a-z]+|standings\.(wins|losses)"
)


def part_of(key: str) -> Literal["first", "table", "others", "club"]:
    """The part of the catalogue that has a text."""
    key = key.removeprefix(_ALONE)
    group = key.partition(".")[0]
    if key in _FIRST_KEYS:
        return "first"
    if _TABLE_KEYS.fullmatch(key):
        return "table"
    if key in _CLUB_KEYS:
        return "club"
    if key in _TOURNAMENT_KEYS:
        return "first" if _EARLY_TOURNAMENT_KEYS.fullmatch(key) else "others"
    if group in TABLE_GROUPS:
        return "table"
    return "others" if group in OTHER_GROUPS or key in _STUDY_KEYS else "first"


def _is_for_a_device(key: str) -> bool:
    is_a_tournaments = key in _TOURNAMENT_KEYS and part_of(key) == "others"
    return not (is_a_tournaments or key.startswith(_NOT_FOR_A_DEVICE))


def text_files(*, on_device: bool) -> dict[str, bytes]:
    """The first part as `text/LANGUAGE.json`, and each later one as `text/LANGUAGE.PART.json`."""
    files: dict[str, dict[str, str]] = {}
    for language in LANGUAGES:
        for key, text in catalogue(language).items():
            if _is_for_a_device(key) if on_device else not key.startswith(_NOT_FOR_A_PAGE):
                name = f"{language}.{part_of(key)}".removesuffix(".first")
                files.setdefault(f"text/{name}.json", {})[key] = text
    return {
        name: json.dumps(texts, ensure_ascii=False, separators=(",", ":")).encode()
        for name, texts in files.items()
    }
