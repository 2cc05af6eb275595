"""The tags that mark a .mat file as Tavla, keep its names whole, or give its rules."""

import datetime
import json
import re
import unicodedata

from tavla.formats.transcript import TAVLA, TAVLA_WITHOUT_BAN, Game, Variant, read_date
from tavla.rules.errors import FileError, quoted

VERSION = 1
READ_TAGS = {
    *("player 1", "player 2", "variation", "eventdate", "eventtime", "date"),
    *("rules", "tavlalength", "tavlaformat", "crawford", "cubelimit"),
    *("names", "scores", "points"),
}
RATING = re.compile(r"(?<=\S)(?:\s*,\s*\d{3,4}(?:\.\d+)?(?:/\d+)?|\s*\(\d{3,4}(?:\.\d+)?\))$")

_RULES = {TAVLA: "Tavla", TAVLA_WITHOUT_BAN: "Tavla, hit-and-run allowed"}
_PLAYERS = ("Player 1", "Player 2")
_LONGEST_NAME = 30  # GNU Backgammon reads no more
_LIKE_SGF = re.compile(r"(\( *);")  # the file would be taken for one


def tavla_tags(game: Game, *, has_doubles: bool) -> dict[str, str]:
    """The tags for the Tavla match that begins with this game. Only another's file has doubles."""
    return _common_tags(game) | {
        "Crawford": "Off",
        "Jacoby": "Off",
        **({} if has_doubles else {"CubeLimit": "1"}),
        "Rules": _RULES[game.variant],
        "TavlaLength": str(game.length),
        "TavlaFormat": str(VERSION),
    }


def western_tags(game: Game, rules: dict[str, str]) -> dict[str, str]:
    """The same for a western match, which has the tags of its own rules."""
    is_plain = all(name == column_name(name) and not RATING.search(name) for name in game.names)
    return _common_tags(game) | rules | ({} if is_plain else {"Names": "Exact"})


def _common_tags(game: Game) -> dict[str, str]:
    """A name is escaped as in JSON."""
    escaped = ("".join(map(_escaped, name)) for name in game.names)
    names = (_LIKE_SGF.sub(r"\1\\u003b", name) for name in escaped)
    when = game.played_at
    return {
        **dict(zip(_PLAYERS, names, strict=True)),
        **({"EventDate": f"{when:%Y.%m.%d}", "EventTime": f"{when:%H.%M}"} if when else {}),
        "Variation": "Backgammon",
        **({} if game.score else {"Scores": "Unknown"}),
    }


def has_exact_names(tags: dict[str, str]) -> bool:
    """Whether we wrote the players' tags. Other programs add ratings, or swap the two."""
    return tags.get("names", "").strip().lower() == "exact" or bool(tagged_variant(tags))


def has_exact_points(tags: dict[str, str]) -> bool:
    """Whether we wrote a `Wins` that its game does not bear out, as when its doubles were lost."""
    return tags.get("points", "").strip().lower() == "exact"


def has_true_scores(tags: dict[str, str]) -> bool:
    """Not if we converted a file without scores, and counted them from its first game."""
    return tags.get("scores", "").strip().lower() != "unknown"


def tagged_variant(tags: dict[str, str]) -> Variant | None:
    """The variant that our tag names, if the file has it."""
    rules, version = " ".join(tags.get("rules", "").lower().split()), tags.get("tavlaformat", "1")
    if not rules.startswith("tavla"):
        return None
    for variant, name in _RULES.items():
        if rules == name.lower() and version == str(VERSION):
            return variant
    raise FileError.of("file_newer", tag=quoted(f"{tags['rules']} {version}"))


def tagged_length(tags: dict[str, str]) -> int:
    """The length of a match that is written as an open-ended session, or else 0."""
    length = tags.get("tavlalength", "")
    return int(length) if length.isdecimal() else 0


def has_crawford_rule(tags: dict[str, str]) -> bool:
    """A match has it, unless a tag says otherwise."""
    return tags.get("crawford", "").strip().lower() not in ("off", "no", "false", "0")


def has_cube(tags: dict[str, str]) -> bool:
    """Whether the cube may be turned at all."""
    return tags.get("cubelimit", "").strip() != "1"


def tagged_date(tags: dict[str, str]) -> datetime.datetime | None:
    """When the match was played, if the tags say."""
    return read_date(f"{tags.get('eventdate') or tags.get('date')} {tags.get('eventtime')}")


def tagged_names(tags: dict[str, str]) -> tuple[str, str]:
    """The players that the tags name, which need not be in the columns' order."""
    first, second = (_unescaped(tags.get(key.lower(), "")) for key in _PLAYERS)
    return first, second


def column_name(name: str) -> str:
    """A name as a score line can hold it: short, on one line, and without the line's own signs."""
    plain = "".join(c if c.isprintable() and c not in ":;#" else " " for c in name)
    return " ".join(plain.split())[:_LONGEST_NAME].strip() or "?"


def _escaped(letter: str) -> str:
    plain = letter not in '"\\' and (letter == " " or unicodedata.category(letter)[0] not in "CZ")
    return letter if plain else json.dumps(letter)[1:-1]


def _unescaped(value: str) -> str:
    try:
        return str(json.loads(f'"{value}"')).encode(errors="replace").decode()
    except ValueError:
        return value
