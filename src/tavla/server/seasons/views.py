"""Reads and builds the JSON of seasons."""

from collections import Counter
from typing import Any

import sqlalchemy as sa

from tavla.club.season import counting
from tavla.club.season.model import Match, Member, Night, Total
from tavla.server.roster import store as roster
from tavla.server.seasons import actions, schemas, store
from tavla.server.tournaments.schemas.views import NamedPlayerView
from tavla.server.tournaments.store.loading import players_of, terms_as_set


class SeasonViews:
    """The views of one season, as it is in the connection's snapshot."""

    def __init__(self, connection: sa.Connection, season_id: str) -> None:
        self.season = roster.load(connection, season_id)
        self._connection, self._bots = connection, store.bots(connection, season_id)
        self.rows = [self._row(*row) for row in counting.with_places(self.season)]

    def table(self) -> schemas.SeasonView:
        """Its terms and its table. This reads nothing of its nights."""
        season, scoring = self.season, self.season.scoring
        organisers = players_of(self._connection, season.organisers)
        return {
            "id": season.id,
            "name": season.name,
            "revision": season.revision,
            "created_at": season.created_at,
            "points": list(scoring.points),
            "attendance": scoring.attendance,
            "best": scoring.best,
            "listed": season.listed,
            "organisers": [_player_view(one) for one in sorted(organisers) if one.name],
            "standings": [row for row in self.rows if row["place"]],
        }

    def page(self, player_id: str | None) -> schemas.SeasonPage:
        """All that a visitor may see of it."""
        season, nights = self.season, store.nights(self._connection, self.season.id)
        organises = player_id in season.organisers
        merged = [m for m in season.members.values() if organises and m.merged_into and m.name]
        last = next((night for night in nights if not night.void), None)
        return {
            **self.table(),
            "guests": [row for row in self.rows if not row["place"]],
            "nights": [self._night(night) for night in nights],
            "spellings": [
                {"member": one.id, "name": one.name, "into": season.main(one.id).id}
                for one in merged
            ],
            "requests": [
                request for request in self._requests() if organises or request["id"] == player_id
            ],
            "last_night": self._last_night(last) if last and organises else None,
        }

    def line(self, player_id: str | None) -> schemas.ListedSeasonView:
        """Its line in a list."""
        season, table = self.season, [row for row in self.rows if row["place"]]
        organises, leaders = player_id in season.organisers, (r for r in table if r["place"] == 1)
        own = next((row for row in table if player_id and row["player"] == player_id), None)
        return {
            "id": season.id,
            "name": season.name,
            "created_at": season.created_at,
            "members": len(table),
            "nights": roster.count_nights(self._connection, season.id),
            "leaders": [self._name(row["member"]) for row in leaders if row["nights"]],
            "organises": organises,
            "place": own["place"] if own else None,
            "requests": len(self._requests()) if organises else 0,
        }

    def member_page(self, member_id: int) -> schemas.MemberPage:
        """A member with her nights and matches. A merged spelling gives its member's page."""
        season, own = self.season, actions.member(self.season, member_id).id
        results = roster.results(self._connection, season.id)
        places = counting.places_by_member(season, results).get(own, {})
        counted = counting.counted(season.scoring, places)
        nights = {night.id: night for night in store.nights(self._connection, season.id)}
        matches = self._matches(own, results, list(places))
        met = Counter(match["opponent"]["member"] for match in matches)
        won = Counter(m["opponent"]["member"] for m in matches if m["score"][0] > m["score"][1])
        return {
            **next(row for row in self.rows if row["member"] == own),
            "first_rating": counting.first_ratings(season)[own].rating,
            "played": [
                {
                    **self._night(nights[night_id]),
                    "place": place,
                    "points": season.scoring.of_place(place),
                    "counted": night_id in counted,
                }
                for night_id, place in places.items()
            ],
            "matches": matches,
            "opponents": [
                {**self._name(other), "won": won[other], "lost": count - won[other]}
                for other, count in met.most_common()
            ],
        }

    def _matches(
        self, own: int, results: list[Night], night_ids: list[str]
    ) -> list[schemas.OwnMatchView]:
        ratings, found = counting.first_ratings(self.season), list[schemas.OwnMatchView]()
        rating = ratings[own].rating
        for night, winner, loser, fields in counting.replay(self.season, results, ratings):
            if own in (winner, loser):
                match, before, rating = Match._make(fields), rating, ratings[own].rating
                high, low = match.winners_score, match.losers_score
                found.append(
                    {
                        "night": night_ids.index(night.id),
                        "opponent": self._name(loser if own == winner else winner),
                        "length": match.length,
                        "score": (high, low) if own == winner else (low, high),
                        "rating": rating,
                        "change": rating - before,
                    }
                )
        return found

    def _name(self, member_id: int) -> schemas.MemberName:
        member = self.season.main(member_id)
        is_bot = member.player_id in self._bots
        return {"member": member.id, "name": member.name, "status": member.status, "bot": is_bot}

    def _row(self, place: int | None, member: Member, total: Total) -> schemas.SeasonMemberView:
        return {
            **self._name(member.id),
            "place": place,
            "points": total.points,
            "nights": total.nights,
            "counted": min(total.nights, self.season.scoring.best or total.nights),
            "podium": list(total.podium),
            "wins": total.wins,
            "losses": total.losses,
            "rating": total.rating,
            "experience": total.experience,
            "player": member.player_id,
        }

    def _night(self, night: store.Row) -> schemas.NightView:
        return {
            "id": night.id,
            "name": night.name,
            "created_at": night.created_at,
            "format": night.terms["format"],
            "phase": night.phase,
            "counts": night.winners is not None,
            "void": night.void,
            "entrants": night.entrants,
            "winners": [self._name(winner) for winner in night.winners or ()],
        }

    def _requests(self) -> list[schemas.LinkRequestView]:
        asked = self.season.requests
        found = players_of(self._connection, asked)
        askers = {one.id: one for one in found if one.name and not one.barred}
        return [{**_player_view(askers[p]), "member": m} for p, m in asked.items() if p in askers]

    def _last_night(self, night: store.Row) -> schemas.LastNightView:
        came = map(self.season.main, store.entered(self._connection, night.id))
        return {
            "name": night.name,
            "terms": terms_as_set(night.terms),
            "members": [member.id for member in came if member.name and member.status != "retired"],
        }


def _player_view(player: sa.Row[Any]) -> NamedPlayerView:
    return {"id": player.id, "name": player.name, "bot": player.bot}
