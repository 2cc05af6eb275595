"""Tavla's own record of a match: its setup, its events and the proof of its dice."""

import json
from dataclasses import asdict, dataclass
from typing import NamedTuple

from tavla.formats.event_json import fields_of, kind_of, read_event
from tavla.formats.fields import Json, a, between, field, matching, optional, pair_of
from tavla.formats.setup import ClockSetup, Seat, Setup
from tavla.rules.errors import FileError
from tavla.rules.events import Event
from tavla.rules.match import MAX_LENGTH

FORMAT = "tavla-match"
VERSION = 1
SEED_PATTERN = "[0-9a-f]{0,64}"

_HASH = matching("[0-9a-f]{64}")
_TEXT = matching("[^\ud800-\udfff]*")


class Proof(NamedTuple):
    """The values that determine the dice, in hexadecimal. `secret` is None until the end."""

    commitment: str
    seeds: tuple[str | None, str | None]
    secret: str | None


@dataclass(frozen=True)
class Record:
    """A match, as far as it has been played. With typed-in dice there is no proof.

    The file does not say which seats were invited.
    """

    setup: Setup
    events: tuple[Event, ...]
    proof: Proof | None = None
    started: str | None = None


def write_record(record: Record) -> str:
    """JSON, with a line for each event."""
    setup = record.setup
    header = {
        "format": FORMAT,
        "version": VERSION,
        "started": record.started,
        "players": [{"name": seat.name, "level": seat.level} for seat in setup.seats],
        "length": setup.length,
        "hit_and_run": setup.hit_and_run,
        "start": setup.start,
        "clock": setup.clock and asdict(setup.clock),
        "teaching": setup.teaching,
        "proof": record.proof and record.proof._asdict(),
    }
    lines = [
        f'  "{key}": {json.dumps(value, ensure_ascii=False)},' for key, value in header.items()
    ]
    events = [f"    {json.dumps({'kind': kind_of(e), **fields_of(e)})}" for e in record.events]
    return "\n".join(["{", *lines, '  "events": [', ",\n".join(events), "  ]", "}", ""])


def read_record(text: str) -> Record:
    """Parse a record. Its events are not checked against the rules until they are replayed."""
    data = _parsed(text)
    proof = field(data, "proof", optional(a(dict)))
    return Record(
        setup=_setup(data, typed_dice=proof is None),
        events=tuple(_event(n, event) for n, event in enumerate(field(data, "events", a(list)), 1)),
        proof=None if proof is None else _proof(proof),
        started=field(data, "started", optional(_TEXT)),
    )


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


def _setup(data: Json, *, typed_dice: bool) -> Setup:
    first, second = (
        Seat(field(player, "name", _TEXT), field(player, "level", optional(between(1, 5))))
        for player in field(data, "players", pair_of(a(dict)))
    )
    clock = field(data, "clock", optional(a(dict)))
    setup = Setup(
        seats=(first, second),
        length=field(data, "length", between(1, MAX_LENGTH)),
        hit_and_run=field(data, "hit_and_run", a(bool)),
        typed_dice=typed_dice,
        start=field(data, "start", optional(a(str))),
        clock=_clock(clock) if clock else None,
        teaching=field(data, "teaching", a(bool)),
    )
    setup.first_state()  # refuses a start position that cannot be played from
    return setup


def _clock(data: Json) -> ClockSetup:
    return ClockSetup(field(data, "delay", a(int)), field(data, "reserve", a(int)))


def _proof(data: Json) -> Proof:
    seeds = field(data, "seeds", pair_of(optional(matching(SEED_PATTERN))))
    return Proof(field(data, "commitment", _HASH), seeds, field(data, "secret", optional(_HASH)))


def _event(number: int, data: object) -> Event:
    try:
        return read_event(data)
    except FileError as error:
        raise FileError(f"event {number}: {error}") from None
