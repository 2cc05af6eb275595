"""Turns a Tavla record into games, without the plays that were taken back."""

import itertools
import re
from collections.abc import Sequence

from tavla.formats.meter import EVENT, Meter
from tavla.formats.record import Record, event_lines, read_record
from tavla.formats.setup import Seat
from tavla.formats.transcript import (
    Game,
    Problem,
    Result,
    Transcript,
    Variant,
    read_date,
    require_few_games,
    variant_for,
)
from tavla.rules import events
from tavla.rules.errors import TavlaError
from tavla.rules.match import UNNAMED
from tavla.rules.position import Position
from tavla.rules.state import MatchState

SIGNATURE = re.compile(r'^[^\S\n]*+\{\s*+"', re.M)

_COMPUTER = "Computer, level "


def names_of(seats: Sequence[Seat]) -> tuple[str, str]:
    """What a file calls the players of a table."""
    first, second = (
        computer_name(seat.level) if seat.level else seat.name or unnamed
        for seat, unnamed in zip(seats, UNNAMED, strict=True)
    )
    return first, second


def computer_name(level: int) -> str:
    """What a file calls Tavla's computer."""
    return f"{_COMPUTER}{level}"


def computer_level(name: str) -> int | None:
    """The level, if a name in a file is that of Tavla's computer."""
    return int(name[-1]) if re.fullmatch(f"{_COMPUTER}[1-5]", name) else None


def read_games(text: str, _untagged: Variant, meter: Meter) -> Transcript:
    """The games in a record's text, which may have a title above it. It names its own variant."""
    meter.count(EVENT * text.count("{"))
    if found := SIGNATURE.search(text):
        text = "\n" * text.count("\n", 0, found.start()) + text[found.start() :]
    record = read_record(text)
    return games_of(record, list(itertools.islice(event_lines(text), len(record.events))))


def games_of(record: Record, lines: Sequence[int] = ()) -> Transcript:
    """Replay a record.

    `lines` has each event's line in its file, for problems. The games after a fault have no score.
    """
    setup = record.setup
    names, when = names_of(setup.seats), read_date(record.started or "")
    starts = [n + 1 for n, e in enumerate(record.events) if isinstance(e, events.GameStarted)]
    require_few_games(len(starts))
    games: list[Game] = []
    problems: list[Problem] = []
    state = setup.first_state()
    variant = variant_for(state.rules)
    for begin, end in zip([0, *starts], [*starts, len(record.events)], strict=True):
        number, score = len(games) + 1, None if problems else state.score
        following = None
        for index in range(begin, end):
            event = record.events[index]
            try:
                after = state.after(event)
            except TavlaError as error:
                text = event.play if isinstance(event, events.Played) else ""
                problems.append(Problem(lines[index] if lines else index + 1, number, text, error))
                following = _after_fault(state, record.events[index:end])
                break
            if isinstance(event, events.GameStarted):
                following = after
            else:
                state = after
        ended = state.results[state.game - 1 :]
        result = Result(ended[0].winner, ended[0].points) if ended else None
        games.append(
            Game(number, names, variant, setup.length, score, state.turns, None, result, when)
        )
        state = following or state
    return Transcript(games, problems)


def _after_fault(state: MatchState, rest: Sequence[events.Event]) -> MatchState:
    """The state in which the next game starts. Its starter, the winner, is read from `rest`."""
    winner = mover = state.mover
    for event in rest:
        match event:
            case events.Played():
                winner, mover = mover, 1 - mover
            case events.TakenBack(player):
                mover = player
            case events.Resigned(player) | events.Forfeited(player):
                winner = 1 - player
    return MatchState(state.rules, state.length, Position.start(), player=winner)
