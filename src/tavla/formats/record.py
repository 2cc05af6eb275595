"""Tavla's own record of a match: its set-up, its events and the proof of its dice."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from tavla.formats.event_json import fields_of, kind_of, read_event
from tavla.formats.fields import Json, a, between, field, matching, optional, pair_of
from tavla.rules.errors import FileError
from tavla.rules.events import Event
from tavla.rules.match import MAX_LENGTH, first_state
from tavla.rules.options import Rules
from tavla.rules.position import Position
from tavla.rules.state import MatchState

FORMAT = "tavla-match"
VERSION = 1
SEED_PATTERN = "[0-9a-f]{0,64}"

_HASH = matching("[0-9a-f]{64}")
_TEXT = matching("[^\ud800-\udfff]*")


class Player(NamedTuple):
    """A person, or with a level the computer."""

    name: str
    level: int | None = None


class Proof(NamedTuple):
    """What the dice follow from, in hexadecimal. The secret is withheld until the end."""

    commitment: str
    seeds: tuple[str | None, str | None]
    secret: str | None


class TimeLimit(NamedTuple):
    """The seconds that each turn has free, and each player's reserve for a game."""

    delay: int
    reserve: int


@dataclass(frozen=True)
class Record:
    """A match, as far as it has been played. With typed-in dice there is no proof."""

    players: tuple[Player, Player]
    length: int
    events: tuple[Event, ...]
    hit_and_run: bool = False
    start: str | None = None
    proof: Proof | None = None
    started: str | None = None
    clock: TimeLimit | None = None
    teaching: bool = False

    def first_state(self) -> MatchState:
        """The match before its first event."""
        start = None if self.start is None else Position.from_id(self.start)
        return first_state(Rules(hit_and_run=self.hit_and_run), self.length, start)


def write_record(record: Record) -> str:
    """JSON, with a line for each event."""
    header = {
        "format": FORMAT,
        "version": VERSION,
        "started": record.started,
        "players": [player._asdict() for player in record.players],
        "length": record.length,
        "hit_and_run": record.hit_and_run,
        "start": record.start,
        "clock": record.clock and record.clock._asdict(),
        "teaching": record.teaching,
        "proof": record.proof and record.proof._asdict(),
    }
    lines = [
        f'  "{key}": {json.dumps(value, ensure_ascii=False)},' for key, value in header.items()
    ]
    events = [f"    {json.dumps({'kind': kind_of(e), **fields_of(e)})}" for e in record.events]
    return "\n".join(["{", *lines, '  "events": [', ",\n".join(events), "  ]", "}", ""])


def read_record(text: str) -> Record:
    """Check a record's form. Whether its events obey the rules shows when they are replayed."""
    data = _parsed(text)
    first, second = (
        Player(field(player, "name", _TEXT), field(player, "level", optional(between(1, 5))))
        for player in field(data, "players", pair_of(a(dict)))
    )
    clock, proof = (field(data, name, optional(a(dict))) for name in ("clock", "proof"))
    record = Record(
        players=(first, second),
        length=field(data, "length", between(1, MAX_LENGTH)),
        events=tuple(_event(n, event) for n, event in enumerate(field(data, "events", a(list)), 1)),
        hit_and_run=field(data, "hit_and_run", a(bool)),
        start=field(data, "start", optional(a(str))),
        proof=None if proof is None else _proof(proof),
        started=field(data, "started", optional(_TEXT)),
        clock=clock and TimeLimit(*(field(clock, name, a(int)) for name in TimeLimit._fields)),
        teaching=field(data, "teaching", a(bool)),
    )
    record.first_state()
    return record


def _parsed(text: str) -> Json:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FileError(f"this is not a Tavla record: its JSON is broken ({error})") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise FileError(f'this is not a Tavla record, which has "format": "{FORMAT}"')
    if (version := field(data, "version", between(1, 10**6))) > VERSION:
        raise FileError(f"this record has version {version}, and needs a newer Tavla")
    return data


def _proof(data: Json) -> Proof:
    seeds = field(data, "seeds", pair_of(optional(matching(SEED_PATTERN))))
    return Proof(field(data, "commitment", _HASH), seeds, field(data, "secret", optional(_HASH)))


def _event(number: int, data: object) -> Event:
    try:
        return read_event(data)
    except FileError as error:
        raise FileError(f"event {number}: {error}") from None
