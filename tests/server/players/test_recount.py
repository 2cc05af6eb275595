"""Whatever is corrected, and whenever, the ratings end as those of a plain count."""

import collections
import contextlib
import itertools
import random
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from tavla.club.rating import Standing, after_match
from tavla.club.tournament import changes
from tavla.club.tournament.model import Terms, Tournament
from tavla.server.db.schema import ratings, results, tables
from tavla.server.db.schema.people import players
from tavla.server.db.schema.tournaments import tournament_results
from tavla.server.db.transactions import snapshot, transaction
from tavla.server.players.ratings import recount, store
from tavla.server.players.store import add_player
from tavla.server.tables.store import TableStore
from tavla.server.tournaments.change import Change
from tavla.server.tournaments.state import TournamentState
from tavla.table.state import TableState

from support.server import TWO_PEOPLE, Server, eventually, setup_of


class Club:
    """Seven players in a league, and at tables. No server runs, so only a test recounts."""

    def __init__(self, database, seed=0):
        self.database, self.chance, self.times = database, random.Random(seed), itertools.count(1)
        with transaction(database) as connection:
            self.ids = [add_player(connection, bytes([n]), f"P{n}", 0) for n in range(7)]
        self.new_league()

    def new_league(self):
        self.state = TournamentState(
            f"{next(self.times)}", 0, "", Tournament(Terms("league", 3), 0)
        )
        with self.changed() as state:
            state.consents = frozenset(self.ids)
            for player_id in self.ids:
                changes.enter(state.tournament, [player_id], player_id)
            changes.start(state.tournament)

    @contextlib.contextmanager
    def changed(self):
        with transaction(self.database) as connection:
            change = Change(connection, self.state, None, next(self.times))
            yield change.state
            change.settle()
            change.save(connection, None)
        self.state = change.state

    def score(self, pairing_id=None, score=None):
        """Enter, correct or clear a result."""
        with self.changed() as state:
            league = state.tournament
            pairing = league.pairings[pairing_id or self.chance.choice(list(league.pairings)[:8])]
            if score := score or self.chance.choice([(3, 0), (3, 1), (0, 3), None]):
                changes.set_score(league, pairing, score)
            else:
                changes.clear_result(league, pairing)

    def delete_league(self):
        with self.changed() as state:
            state.deleted = True
        self.new_league()

    def play_at_a_table(self):
        table = TableState.new(setup_of(TWO_PEOPLE, length=self.chance.choice([1, 5])), b"")
        TableStore(self.database).create(table)
        row = dict.fromkeys(("games_0", "games_1", "marses_0", "marses_1", "winner"), 0)
        row |= zip(("player_0", "player_1"), self.chance.sample(self.ids, 2), strict=True)
        with transaction(self.database) as connection:
            row |= {"table_id": table.id, "finished_at": next(self.times), "rated": True}
            connection.execute(results.insert(), row)
            store.count_new(connection)

    def assert_counted(self):
        stored, counted = self.stored_and_counted()
        assert stored == counted

    def stored_and_counted(self):
        """Each rating after each result, and each player's standing."""
        with snapshot(self.database) as connection:
            at_tables = sa.select(results, tables.c.length).join(tables)
            found = [
                *connection.execute(at_tables),
                *connection.execute(tournament_results.select().filter_by(rated=True)),
            ]
            after = {row[:2]: row[2:] for row in connection.execute(ratings.select())}
            now = {p.id: (p.rating, p.experience) for p in connection.execute(players.select())}
        standings, stored, counted = dict.fromkeys(self.ids, Standing()), [], []
        for result in sorted((row._asdict() for row in found), key=lambda row: row["finished_at"]):
            ids, old = (result["player_0"], result["player_1"]), dict(standings)
            winner, loser = ids[::-1] if result["winner"] else ids
            moved = after_match(old[winner], old[loser], result["length"])
            standings[winner], standings[loser] = moved
            for side, one in enumerate(ids):
                own = result.get(f"rating_{side}"), result.get(f"change_{side}")
                stored.append(after.get((result["table_id"], one), own))
                counted.append((standings[one].rating, standings[one].rating - old[one].rating))
        return (stored, now), (counted, standings)


@pytest.fixture
def club(tmp_path):
    yield Club(database := Server(tmp_path / "tavla.db").stored)
    database.dispose()


def take(steps, most=None):
    collections.deque(itertools.islice(steps, most))


def overtaken(club, interruption):
    """The pieces of a recount, of which the next has read its results when something happens."""

    def history_of(*arguments):
        patch.undo()
        interruption()
        return store.history_of(*arguments)

    patch = pytest.MonkeyPatch()
    patch.setattr(recount, "store", SimpleNamespace(**vars(store) | {"history_of": history_of}))
    try:
        yield from recount.pieces(club.database)
    finally:
        patch.undo()


def test_recounts_that_are_cut_off_or_overtaken_end_as_a_plain_count(club, monkeypatch):
    monkeypatch.setattr(recount, "PIECE", 4)
    changing = [club.score] * 6 + [club.play_at_a_table] * 3 + [club.delete_league]
    for _ in range(10):
        for change in club.chance.sample(changing, 4):
            change()
            take(recount.pieces(club.database), club.chance.randrange(3))
        take(overtaken(club, club.chance.choice(changing)))
        club.assert_counted()


@pytest.mark.parametrize("meanwhile", ["match", "correction", "whole recount"])
def test_a_piece_stores_nothing_that_is_outdated(club, meanwhile):
    def interruption():
        if meanwhile == "match":
            return club.score(second, (3, 0))
        club.score(first, (3, 0))
        return take(recount.pieces(club.database), None if meanwhile == "whole recount" else 0)

    first, second, *_ = (pairing.id for pairing in club.state.tournament.pairings.of(1))
    for score in ((3, 0), (0, 3)):
        club.score(first, score)
    take(overtaken(club, interruption))
    club.assert_counted()


def test_a_correction_counts_only_the_later_results_and_few_in_one_transaction(club, monkeypatch):
    monkeypatch.setattr(recount, "PIECE", 4)
    for pairing_id in (ids := list(club.state.tournament.pairings)):
        club.score(pairing_id, (3, 0))
    sizes, save = [], store.save

    def noting_size(connection, history, standings):
        sizes.append((sum(len(rows) for _, rows in history), len(standings)))
        save(connection, history, standings)

    monkeypatch.setattr(store, "save", noting_size)
    club.score(ids[-10], (0, 3))
    take(recount.pieces(club.database))
    assert sizes == [(0, 0), (4, 0), (4, 0), (2, 4), (0, 3)]


def test_a_removed_result_may_come_back_while_it_waits_for_its_recount(club):
    first, second, third, *_ = club.state.tournament.pairings
    for pairing_id in (first, second, third):
        club.score(pairing_id, (3, 0))
    for pairing_id in (second, third):
        take(recount.pieces(club.database))
        with club.changed() as state:
            changes.clear_result(state.tournament, state.tournament.pairings[pairing_id])
    club.score(third, (0, 3))
    take(recount.pieces(club.database))
    club.assert_counted()


def test_a_server_finishes_the_recounts_that_it_finds_or_hears_of(either_server, monkeypatch):
    def is_counted():
        stored, counted = club.stored_and_counted()
        return stored == counted

    monkeypatch.setattr(recount, "PIECE", 2)
    either_server.stop()
    club = Club(either_server.stored)
    for pairing_id in (ids := list(club.state.tournament.pairings)[:6]):
        club.score(pairing_id, (3, 0))
    club.score(ids[0], (0, 3))
    next(recount.pieces(club.database))
    assert not is_counted()
    either_server.start()
    eventually(is_counted)
    if "postgresql" in either_server.database:  # as when another process is killed after this
        club.score(ids[1], (0, 3))
        eventually(is_counted)
