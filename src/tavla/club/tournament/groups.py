"""Groups, then a knockout. Each group is a league, whose best take their seats once it is finished.

The knockout's first round is the only record of who has qualified, so they can be kept in it.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tavla.club.tournament import knockout, league
from tavla.club.tournament.crossing import Origin, crossing
from tavla.club.tournament.model import BYE, Side, Tournament, placed
from tavla.rules.errors import TavlaError

_USUAL_SIZE = 4


class GroupRow(NamedTuple):
    """An entrant in her group's table. She `is_on_top` if she goes on as things stand."""

    group: int
    place: int
    tie_break: int
    by_lot: bool
    is_on_top: bool


def start(tournament: Tournament) -> None:
    """Deal the entrants out to the groups and back again, and draw the groups' rounds."""
    terms, entrants = tournament.terms, tournament.active()
    usual = (len(entrants) + _USUAL_SIZE // 2) // _USUAL_SIZE
    count = terms.groups or max(1, min(usual, len(entrants) // (terms.advancing + 1)))
    if count * terms.advancing < 2:
        raise TavlaError.of("too_few_advance")
    if len(entrants) < (least := count * max(2, terms.advancing)):
        details = {"count": count, "advancing": terms.advancing, "entrants": len(entrants)}
        raise TavlaError.of("groups_too_small", least=least, **details)
    if not terms.seeded:
        tournament.chance("draw").shuffle(entrants)
    snake = [*range(count), *reversed(range(count))]
    groups = [
        [e for n, e in enumerate(entrants) if snake[n % len(snake)] == g] for g in snake[:count]
    ]
    _set_groups(tournament, groups)
    league.draw_rounds(tournament, "group", groups)
    _fill(tournament, [None if origin else BYE for origin in _crossing(tournament)])


def update(tournament: Tournament) -> None:
    """Seat the best of each group that has just finished, and fill in the knockout."""
    tournament.forfeit()
    seats = zip(_crossing(tournament), first_round(tournament), strict=True)
    _seat(tournament, {origin[0] for origin, side in seats if origin and side is None})


def enter_late(tournament: Tournament, entrant: int, *, keep_round: bool) -> None:
    """Join the smallest group whose qualifiers have not begun, and of equals an unfinished one."""
    groups, seats = tournament.groups, set(first_round(tournament))
    free = [n for n in range(len(groups)) if is_open(tournament, n, keep_round)]
    if not free:
        raise TavlaError.of("draw_full")
    number = min(free, key=lambda n: (len(groups[n]), not seats.isdisjoint(groups[n])))
    league.add_matches(tournament, "group", entrant, groups[number])
    groups[number] += (entrant,)
    _set_groups(tournament, groups)
    reseat(tournament, number)


def reseat(tournament: Tournament, group: int) -> None:
    """Have a group's seats follow its table again."""
    _seat(tournament, {group})


def is_open(tournament: Tournament, group: int, keep_round: bool = False) -> bool:
    """Whether a group's seats can change: no match has begun that follows from them."""
    own = [n for n, origin in enumerate(_crossing(tournament)) if origin and origin[0] == group]
    if keep_round:
        return first_round(tournament)[own[0]] is None
    return not any(knockout.is_played_on(tournament, "main", seat) for seat in own)


def first_round(tournament: Tournament) -> list[Side]:
    """Who has each seat of the knockout."""
    return [side for name in origins(tournament) for side in tournament.pairings[name].sides]


def origins(tournament: Tournament) -> dict[str, tuple[Origin | None, Origin | None]]:
    """By pairing of the knockout's first round, whose seats it has. None is a bye."""
    seats = _crossing(tournament) if tournament.groups else ()
    pairs = zip(seats[::2], seats[1::2], strict=True)
    return {knockout.pairing_id("main", 1, slot): pair for slot, pair in enumerate(pairs)}


def tables(tournament: Tournament) -> dict[int, GroupRow]:
    """Each entrant's row. A lot parts equals once a group is finished, if a seat hangs on it."""
    rows, seats = {}, set(first_round(tournament))
    present = seats.union(tournament.active())
    for group, members in enumerate(tournament.groups):
        merits = league.merits(tournament, members)
        eligible = {one: merits[one] for one in members if one in present}
        drawn = _best(tournament, members, eligible) or []
        lots = {one: len(drawn) - drawn.index(one) if one in drawn else 0 for one in members}
        level = Counter(eligible.values())
        at_stake = {merits[one] for one in drawn if level[merits[one]] > 1}
        on_top = seats.intersection(members) or {
            one for one, place in placed(eligible).items() if place <= tournament.terms.advancing
        }
        for one, place in placed({one: (*merits[one], lots[one]) for one in members}).items():
            by_lot = eligible.get(one) in at_stake
            rows[one] = GroupRow(group, place, merits[one].mutual_wins, by_lot, one in on_top)
    return rows


def _best(
    tournament: Tournament, members: Sequence[int], eligible: dict[int, league.Merit]
) -> list[int] | None:
    """Who qualify, the best first; None until every match of the group is decided."""
    matches = (len(members) - 1) * (1 + tournament.terms.double)
    records = map(tournament.pairings.record, members)
    if any(len(own.beaten) + len(own.lost_to) < matches for own in records):
        return None
    keys = {
        one: (merit, tournament.chance(f"lot {one}").random()) for one, merit in eligible.items()
    }
    return list(placed(keys))[: tournament.terms.advancing]


def _seat(tournament: Tournament, groups: set[int]) -> None:
    """Who has withdrawn gives way to the next, unless the knockout has begun with her in it."""
    seats, all_groups, active = first_round(tournament), tournament.groups, set(tournament.active())
    holders: dict[Origin | None, Side] = {}
    for group in groups:
        members = all_groups[group]
        staying = set(seats).intersection(members)
        present = active | staying if staying and not is_open(tournament, group) else active
        merits = league.merits(tournament, members)
        best = _best(tournament, members, {e: merits[e] for e in members if e in present})
        for place in range(tournament.terms.advancing):
            holders[group, place + 1] = None if best is None else (best[place:] or [BYE])[0]
    seats = list(map(holders.get, _crossing(tournament), seats))
    _fill(tournament, seats)


def _fill(tournament: Tournament, seats: Sequence[Side]) -> None:
    last = max(pairing.round for pairing in tournament.pairings.values() if pairing.draw == "group")
    knockout.fill(tournament, seats, last + 1)


def _crossing(tournament: Tournament) -> tuple[Origin | None, ...]:
    return crossing(tournament.order.count(BYE), tournament.terms.advancing)


def _set_groups(tournament: Tournament, groups: Sequence[Sequence[int]]) -> None:
    tournament.order = tuple(one for members in groups for one in (*members, BYE))
