"""Counts a season's table and its club ratings from its nights."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tavla.club.rating import Standing, after_match
from tavla.club.season.model import Match, Member, Night, Scoring, Season, Total, rounded
from tavla.club.tournament.model import Tournament
from tavla.club.tournament.standings import are_final, standings, winners

_PODIUM = (1, 2, 3)


def night_of(night_id: str, created_at: float, tournament: Tournament) -> Night | None:
    """What a season counts of a tournament, once its places are final. The absent get nothing."""
    has_result = any(one.is_match and one.is_decided for one in tournament.pairings.values())
    if not (has_result and are_final(tournament)):  # without any result, all would be first
        return None
    ids = {entrant.id: entrant.member_id or 0 for entrant in tournament.listed()}
    matches = []
    for pairing in tournament.in_order():
        if pairing.score and pairing.winner is not None:
            sides = [ids[pairing.sides[side] or 0] for side in (pairing.winner, 1 - pairing.winner)]
            matches.append([*sides, pairing.length, max(pairing.score), min(pairing.score)])
    absent = tournament.absent()
    present = (row for row in standings(tournament) if row.entrant not in absent)
    places = [[ids[row.entrant], row.place] for row in present]
    return Night(night_id, created_at, places, matches, [ids[one] for one in winners(tournament)])


def count(season: Season, nights: Sequence[Night]) -> dict[int, Total]:
    """The totals of all members and guests who have a night. The nights are in their order."""
    places = {one: sorted(own.values()) for one, own in places_by_member(season, nights).items()}
    scoring, ratings = season.scoring, first_ratings(season)
    played = [(winner, loser) for _, winner, loser, _ in replay(season, nights, ratings)]
    wins, losses = Counter(one for one, _ in played), Counter(one for _, one in played)
    points = {
        one: rounded(sum(map(scoring.of_place, own[: scoring.best]))) for one, own in places.items()
    }
    # Sorted places compare as the tie-breaks do: by the most firsts, then the most seconds.
    keys = {one: (-points[one], *own, math.inf) for one, own in places.items()}
    ranks = {key: rank for rank, key in enumerate(sorted(set(keys.values())))}
    return {
        one: Total(
            ranks[keys[one]],
            points[one],
            len(own),
            [own.count(place) for place in _PODIUM],
            wins[one],
            losses[one],
            *ratings[one],
        )
        for one, own in places.items()
    }


def with_places(season: Season) -> list[tuple[int | None, Member, Total]]:
    """The rows of the table, the best first, and then the guests, who have no place."""
    ratings, last = first_ratings(season), len(season.totals)
    rows = [
        (one, season.totals.get(one.id) or Total(last, 0, 0, [0, 0, 0], 0, 0, *ratings[one.id]))
        for one in season.people()
    ]
    rows.sort(key=lambda row: row[1].rank)
    placed: list[tuple[int | None, Member, Total]] = []
    members = (row for row in rows if row[0].status != "guest")
    for _, tied in itertools.groupby(members, lambda row: row[1].rank):
        place = len(placed) + 1
        placed += [(place, *row) for row in tied]
    return placed + [(None, *row) for row in rows if row[0].status == "guest"]


def places_by_member(season: Season, nights: Iterable[Night]) -> dict[int, dict[str, int]]:
    """For each member who has a night, her place in each of hers by its ID."""
    main, places = season.main_ids(), defaultdict[int, dict[str, int]](dict)
    for night in nights:
        for member_id, place in night.places:
            places[main[member_id]][night.id] = place
    return dict(places)


def counted(scoring: Scoring, places: dict[str, int]) -> set[str]:
    """The IDs of those of a member's nights that count. Of two as good, that is the earlier."""
    return set(sorted(places, key=places.__getitem__)[: scoring.best])


def first_ratings(season: Season) -> dict[int, Standing]:
    """The club rating with which each began. Of merged ones, it is the most experienced's."""
    ratings = {one.id: Standing(one.rating, one.experience) for one in season.people()}
    for member in season.members.values():
        if member.experience > ratings[main := season.main(member.id).id].experience:
            ratings[main] = Standing(member.rating, member.experience)
    return ratings


def replay(
    season: Season, nights: Iterable[Night], ratings: dict[int, Standing]
) -> Iterator[tuple[Night, int, int, Sequence[int]]]:
    """Move `ratings` by each match in turn. Gives its night, winner, loser and stored fields."""
    main, length = season.main_ids(), Match._fields.index("length")
    for night in nights:
        for match in night.matches:
            won, lost = main[match[0]], main[match[1]]
            ratings[won], ratings[lost] = after_match(ratings[won], ratings[lost], match[length])
            yield night, won, lost, match
