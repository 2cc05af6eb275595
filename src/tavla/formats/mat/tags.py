"""The tags that mark a .mat file as Tavla, and keep its names whole."""

import datetime
import json
import unicodedata

from tavla.formats.transcript import TAVLA, TAVLA_WITHOUT_BAN, Game, Variant, read_date
from tavla.rules.errors import FileError, quoted

VERSION = 1
READ_TAGS = {
    *("player 1", "player 2", "variation", "eventdate", "eventtime", "date"),
    *("rules", "tavlalength", "tavlaformat", "crawford", "cubelimit"),
}

_RULES = {TAVLA: "Tavla", TAVLA_WITHOUT_BAN: "Tavla, hit-and-run allowed"}
_PLAYERS = ("Player 1", "Player 2")
_LONGEST_NAME = 30  # GNU Backgammon reads no more


def tags_for(game: Game) -> dict[str, str]:
    """The tags to write. A name is escaped as in JSON."""
    first, second = ("".join(map(_escaped, name)) for name in game.names)
    when = game.played_at
    return {
        _PLAYERS[0]: first,
        _PLAYERS[1]: second,
        **({"EventDate": f"{when:%Y.%m.%d}", "EventTime": f"{when:%H.%M}"} if when else {}),
        "Variation": "Backgammon",
        "Crawford": "Off",
        "Jacoby": "Off",
        "CubeLimit": "1",
        "Rules": _RULES[game.variant],
        "TavlaLength": str(game.length),
        "TavlaFormat": str(VERSION),
    }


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
