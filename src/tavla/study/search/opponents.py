"""Who the student's opponents are. Their names are read at each search, so they can change."""

import functools
from collections import Counter
from collections.abc import Iterable, Sequence

from tavla.club.names import name_key
from tavla.formats.record_games import computer_level, computer_name
from tavla.formats.setup import Seat
from tavla.rules.match import UNNAMED
from tavla.study.names import short_name
from tavla.study.schemas.search import MetOpponentView, OpponentNameView

_OFFERED = 500
_CACHED_NAMES = 4096


def seat_named(name: str) -> Seat:
    """The player whom a file calls so."""
    if level := computer_level(name):
        return Seat(level=level)
    return Seat("" if name in UNNAMED else short_name(name))


def opponent_view(seat: Seat) -> OpponentNameView:
    """A player as the page gets her."""
    value = computer_name(seat.level) if seat.level else seat.name
    return {"value": value, "name": "" if seat.level else seat.name, "level": seat.level}


def key_of(seat: Seat) -> str:
    """What two seats share if a search takes them for the same opponent."""
    return _key(opponent_view(seat)["value"])


def met_views(matches: Iterable[Sequence[Seat]]) -> list[MetOpponentView]:
    """The opponents in some matches, the most frequent first, spelled as at first."""
    spelling, counts = dict[str, Seat](), Counter[str]()
    for opponents in matches:
        met = {key_of(seat): seat for seat in opponents}
        counts.update(met.keys())
        spelling.update({key: seat for key, seat in met.items() if key not in spelling})
    keys = sorted(counts, key=lambda key: (-counts[key], key))[:_OFFERED]
    return [{**opponent_view(spelling[key]), "matches": counts[key]} for key in keys]


_key = functools.lru_cache(_CACHED_NAMES)(name_key)
