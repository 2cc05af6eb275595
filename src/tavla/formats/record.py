"""Tavla's own record of a match: its setup, its events and the proof of its dice."""

import contextlib
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import NamedTuple

from tavla.formats.event_json import fields_of, kind_of, read_event
from tavla.formats.fields import FieldError, Json, a, between, field, matching, optional, pair_of
from tavla.formats.setup import ClockSetup, Seat, Setup
from tavla.rules.errors import FileError
from tavla.rules.events import Event
from tavla.rules.match import MAX_LENGTH

FORMAT = "tavla-match"
VERSION = 2
SEED_PATTERN = "[0-9a-f]{0,64}"
HASH_PATTERN = "[0-9a-f]{64}"

Links = tuple[str | None, str | None]
"""Each seat's link for one throw. A seat without a chain, such as the computer's, has none."""

_HASH = matching(HASH_PATTERN)
_EVENTS = re.compile(r'(?<!\\)"events"\s*:\s*\[\s*')
_DECODER = json.JSONDecoder()
_COMMA = re.compile(r"\s*,\s*")
_TEXT = matching("[^\ud800-\udfff]*")


class Head(NamedTuple):
    """The head of a chain that replaces a seat's lost one. It stands for the link with `number`."""

    number: int
    seat: int
    value: str


class Proof(NamedTuple):
    """The values that determine the dice, in hexadecimal. `secret` is None until the end.

    `links` is None for seeded dice. For chained dice it has the links by their number, with None
    for a number that was skipped.
    """

    commitment: str
    seeds: tuple[str | None, str | None]
    secret: str | None
    links: tuple[Links | None, ...] | None = None
    heads: tuple[Head, ...] = ()

    def links_at(self, number: int) -> Links | None:
        """The links with this number, if there are any."""
        return self.links[number] if self.links and number < len(self.links) else None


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
    """JSON, with a line for each event and each throw's links."""
    setup, proof = record.setup, record.proof
    header = {
        "format": FORMAT,
        "version": VERSION,
        "started": record.started,
        "players": [{"name": seat.name, "level": seat.level} for seat in setup.seats],
        "length": setup.length,
        "hit_and_run": setup.hit_and_run,
        "start": setup.start,
        **({"start_score": setup.start_score} if setup.start_score else {}),
        "clock": setup.clock and asdict(setup.clock),
        "teaching": setup.teaching,
        "proof": proof
        and {"commitment": proof.commitment, "seeds": proof.seeds, "secret": proof.secret},
    }
    lines = [
        f'  "{key}": {json.dumps(value, ensure_ascii=False)},' for key, value in header.items()
    ]
    lists = [_listed("events", ({"kind": kind_of(e), **fields_of(e)} for e in record.events))]
    if proof and proof.links is not None:
        lists += [_listed("links", proof.links), _listed("heads", map(Head._asdict, proof.heads))]
    return "\n".join(["{", *lines, ",\n".join(lists), "}", ""])


def read_record(text: str) -> Record:
    """Parse a record. Its events are not checked against the rules until they are replayed."""
    try:
        data = _parsed(text)
        proof = field(data, "proof", optional(a(dict)))
        return Record(
            setup=_setup(data, typed_dice=proof is None),
            events=tuple(_events(field(data, "events", a(list)), text)),
            proof=None if proof is None else _proof(proof, data),
            started=field(data, "started", optional(_TEXT)),
        )
    except FieldError as error:
        if error.value is None:
            raise FileError.of("record_lacks", name=error.name) from None
        line = text.count("\n", 0, max(text.find(f'"{error.name}"'), 0)) + 1
        raise FileError.of("record_value", line=line, name=error.name, value=error.value) from None


def event_lines(text: str) -> Iterator[int]:
    """The line on which each event of a record begins, and then the last of those for ever."""
    line, counted, found = 1, 0, _EVENTS.search(text)
    with contextlib.suppress(ValueError):  # the list is empty
        while found:
            line, counted = line + text.count("\n", counted, found.end()), found.end()
            yield line
            found = _COMMA.match(text, _DECODER.raw_decode(text, counted)[1])
    yield from itertools.repeat(line)


def read_head(data: object) -> Head:
    """A chain's head from its JSON."""
    number, seat = field(data, "number", a(int)), field(data, "seat", between(0, 1))
    return Head(number, seat, field(data, "value", _HASH))


def read_links(value: object) -> Links | None:
    """A throw's links from their JSON."""
    links: Links | None = field({"links": value}, "links", optional(pair_of(optional(_HASH))))
    return links


def _listed(name: str, items: Iterable[object]) -> str:
    lines = ",\n".join(f"    {json.dumps(item)}" for item in items)
    return f'  "{name}": [\n{lines}\n  ]' if lines else f'  "{name}": []'


def _parsed(text: str) -> Json:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FileError.of("record_broken", line=getattr(error, "lineno", 1)) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise FileError.of("record_foreign", format=FORMAT)
    if (version := field(data, "version", between(1, 10**6))) > VERSION:
        raise FileError.of("record_newer", version=version)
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
        start_score=field(data, "start_score", pair_of(a(int))) if "start_score" in data else None,
    )
    setup.first_state()  # refuses a start position that cannot be played from
    return setup


def _clock(data: Json) -> ClockSetup:
    return ClockSetup(field(data, "delay", a(int)), field(data, "reserve", a(int)))


def _proof(data: Json, record: Json) -> Proof:
    seeds = field(data, "seeds", pair_of(optional(matching(SEED_PATTERN))))
    proof = Proof(field(data, "commitment", _HASH), seeds, field(data, "secret", optional(_HASH)))
    if "links" not in record:
        return proof
    links = tuple(map(read_links, field(record, "links", a(list))))
    return proof._replace(links=links, heads=tuple(map(read_head, field(record, "heads", a(list)))))


def _events(listed: tuple[object, ...], text: str) -> Iterator[Event]:
    for index, data in enumerate(listed):
        try:
            yield read_event(data)
        except FieldError as error:
            line = next(itertools.islice(event_lines(text), index, None))
            code = "event_lacks" if error.value is None else "event_value"
            details = {"line": line, "event": index + 1, "name": error.name, "value": error.value}
            raise FileError.of(code, **details) from None
