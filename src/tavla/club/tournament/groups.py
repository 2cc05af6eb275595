"""Groups, then a knockout. Each group is a league, whose best take their seats once it is finished.

Only the knockout's first round records who has qualified, so a correction can leave them there.
"""

import itertools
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
    groups: list[list[int]] = [[] for _ in range(count)]
    for entrant, members in zip(entrants, itertools.cycle(groups + groups[::-1])):
        members.append(entrant)
    _set_groups(tournament, groups)
    league.draw_rounds(tournament, "group", groups)
    _fill(tournament, [None if origin else BYE for origin in _crossing(tournament)])


def update(tournament: Tournament) -> None:
    """Seat the best of each group that has just finished, and fill in the knockout."""
    tournament.forfeit()
    _seat(tournament, set(range(len(tournament.groups))) - _seated(tournament))


def enter_late(tournament: Tournament, entrant: int, *, keep_round: bool) -> None:
    """Join the smallest group whose qualifiers have not begun, and of equals an unfinished one."""
    groups, seated = tournament.groups, _seated(tournament)
    free = [n for n in range(len(groups)) if is_open(tournament, n, keep_round)]
    if not free:
        raise TavlaError.of("draw_full")
    number = min(free, key=lambda n: (len(groups[n]), n in seated))
    league.add_matches(tournament, "group", entrant, groups[number])
    groups[number] += (entrant,)
    _set_groups(tournament, groups)
    reseat(tournament, number)


def reseat(tournament: Tournament, group: int) -> None:
    """Have a group's seats follow its table again."""
    _seat(tournament, {group})


def is_open(tournament: Tournament, group: int, keep_round: bool = False) -> bool:
    """Whether a group's seats can change: no match has begun that follows from them."""
    if keep_round:
        return group not in _seated(tournament)
    own = [n for n, origin in enumerate(_crossing(tournament)) if origin and origin[0] == group]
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
    rows, seats, advancing = {}, set(first_round(tournament)), tournament.terms.advancing
    present, seated = seats.union(tournament.active()), _seated(tournament)
    for group, members in enumerate(tournament.groups):
        merits = league.merits(tournament, members)
        eligible = {one: merits[one] for one in members if one in present}
        drawn = _best(tournament, members, eligible) or []
        lots = {one: len(drawn) - drawn.index(one) if one in drawn else 0 for one in members}
        level = Counter(eligible.values())
        at_stake = {merits[one] for one in drawn if level[merits[one]] > 1}
        leaders = {one for one, place in placed(eligible).items() if place <= advancing}
        on_top = seats if group in seated else leaders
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


def _seated(tournament: Tournament) -> set[int]:
    """The groups whose seats in the knockout have been given out."""
    seats = zip(_crossing(tournament), first_round(tournament), strict=True)
    return {origin[0] for origin, side in seats if origin and side is not None}


def _seat(tournament: Tournament, groups: set[int]) -> None:
    """Give these groups' seats to their best.

    Who has withdrawn gives way to the next, unless the knockout has begun with her in it.
    """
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
    old = zip(_crossing(tournament), seats, strict=True)
    _fill(tournament, [holders.get(origin, side) for origin, side in old])


def _fill(tournament: Tournament, seats: Sequence[Side]) -> None:
    last = max(pairing.round for pairing in tournament.pairings.values() if pairing.draw == "group")
    knockout.fill(tournament, seats, last + 1)


def _crossing(tournament: Tournament) -> tuple[Origin | None, ...]:
    return crossing(tournament.order.count(BYE), tournament.terms.advancing)


def _set_groups(tournament: Tournament, groups: Sequence[Sequence[int]]) -> None:
    tournament.order = tuple(one for members in groups for one in (*members, BYE))
