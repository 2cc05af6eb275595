"""Players act at random, and a separate account of what each has accepted checks the ratings."""

import collections
import random

import pytest
import sqlalchemy as sa

from tavla.club.rating import Standing, after_match
from tavla.server.db.transactions import snapshot

from support import seasons
from support.players import new_player, resign, throw_for_the_start
from support.server import eventually
from support.tournaments import act, answer, create, delete, rating, read, scores_of, sit_at, start

SLOW = pytest.mark.thorough, pytest.mark.before_release
COUNTED = """
    SELECT * FROM (
        SELECT number, id, winner, length, player_0, player_1 FROM tournament_results WHERE rated
        UNION ALL SELECT number, id, winner, length, player_0, player_1
        FROM results JOIN tables ON id = table_id WHERE results.rated
    ) WHERE player_0 IN (:a, :b, :c) ORDER BY number
"""


class Result(collections.namedtuple("Result", "id side length first second")):
    winner = property(lambda self: self.second if self.side else self.first)
    loser = property(lambda self: self.first if self.side else self.second)


class Evening:
    """A tournament in which two of the three players organise."""

    def __init__(self, server, seed):
        self.server, self.chance = server, random.Random(seed)
        self.players = [new_player(server) for _ in range(3)]
        self.organisers = self.players[:2]
        self.accepted = {player.id: set() for player in self.players}
        self.longest = dict.fromkeys(self.accepted, 0)  # that she has agreed to have rated
        self.online, self.firm = set(), set()  # tables; the losses that were accepted
        self.given_up = set()  # those of them whose winner has since sent another result
        self.set_up()
        if self.chance.random() < 0.5:
            self.agreeing(self.players[0], "terms", terms=self.terms() | {"rated": True})
        self.view = start(self.players[0], self.view).json()

    def set_up(self):
        self.view = create(self.players[0], ["Ali"], **self.terms()).json()
        self.do(self.players[0], "add_organiser", name=self.players[1].name)
        for player in self.players:
            self.agreeing(player, "join")

    def delete(self):
        delete(self.players[0], self.view).raise_for_status()

    def terms(self):
        kind = self.chance.choice(["league", "knockout", "swiss"])
        return {"name": "Gece", "format": kind, "length": self.chance.choice([1, 2])}

    def do(self, player, kind, **body):
        self.server.clock.skip(5)  # for the limit on a player's actions
        reply = act(player, self.view, kind, **body)
        assert reply.status_code in (200, 400, 403, 404, 409), reply.text
        if reply.is_success:
            self.view = reply.json()
        return reply.is_success

    def agreeing(self, player, kind, **body):
        if self.do(player, kind, **body):
            lengths = [self.view["terms"]["length"], *(p["length"] for p in self.view["pairings"])]
            self.longest[player.id] = max(self.longest[player.id], *lengths)

    def counted(self):
        """The results that count, in their order."""
        with snapshot(self.server.stored) as connection:
            rows = connection.execute(
                sa.text(COUNTED), dict(zip("abc", self.accepted, strict=True))
            )
            return [Result(*row[1:]) for row in rows]

    def step(self):
        """Somebody does something, and is returned."""
        pick, view = self.chance.choice, self.view
        player, organiser = pick(self.players), pick(self.organisers)
        pairing = pick([one for one in view["pairings"] if None not in one["names"]])
        which, entrant = {"pairing": pairing["id"]}, pick(view["standings"])["entrant"]
        match pick(range(20)):
            case 0 | 1 | 2 | 3 | 4 | 5 | 6:
                self.send(player, pairing)
                return player
            case 7 | 8:
                self.answer(player, pick(["accept", "dispute"]))
                return player
            case 9 | 10:
                self.agreeing(player, "agree", terms_version=view["terms_version"])
                return player
            case 11 | 12:
                self.agreeing(player, "join", entrant=entrant)
                self.do(organiser, "approve", player_id=player.id)
                return None
            case 13:
                self.do(organiser, "unlink", entrant=entrant)
            case 14:
                self.do(organiser, "clear", **which)
            case 15:
                self.do(organiser, "walkover", winner=pick([0, 1, None]), **which)
            case 16:
                own = {"draw": pairing["draw"], "round": pairing["round"], "deadline": None}
                self.agreeing(organiser, "round", length=pairing["length"] + 1, **own)
            case 17:
                self.do(organiser, pick(["finish", "resume", "resume"]))
            case 18:
                self.do(organiser, pick(["withdraw", "reinstate", "reinstate"]), entrant=entrant)
            case 19:
                self.play_online(pairing)
                return None
        return organiser

    def send(self, player, pairing):
        winner = self.chance.choice([0, 1])
        score = [pairing["length"] * (side == winner) for side in (0, 1)]
        if self.do(player, "score", pairing=pairing["id"], score=score):
            match_id = "{}:{}:{}".format(pairing["id"], *pairing["entrants"])
            outcome = match_id, winner, pairing["length"]
            won = {r for r in self.firm if (r.id, r.winner) == (match_id, player.id)}
            self.given_up = self.given_up - won | {r for r in won if r[:3] != outcome}
            self.note_accepted(player, outcome)

    def answer(self, player, word):
        if lines := scores_of(player):
            self.server.clock.skip(5)
            line = self.chance.choice(lines)
            if answer(player, word, line).is_success and word == "accept":
                for result in self.counted():
                    if result.id == line["id"]:
                        self.note_accepted(player, result[:3])
                if not line["counts"]:  # it may count later, whichever side she has
                    self.accepted[player.id] |= {(line["id"], s, line["length"]) for s in (0, 1)}

    def note_accepted(self, player, outcome):
        self.accepted[player.id].add(outcome)
        self.firm |= {r for r in self.counted() if r[:3] == outcome and r.loser == player.id}

    def play_online(self, pairing):
        linked = {row["entrant"]: row["player"] for row in self.view["standings"]}
        both = [one for one in self.players if one.id in map(linked.get, pairing["entrants"])]
        if pairing["length"] > 2 or not self.do(self.players[0], "table", pairing=pairing["id"]):
            return
        pairing = next(one for one in self.view["pairings"] if one["id"] == pairing["id"])
        sit_at(pairing, *both)
        throw_for_the_start(pairing["table"], *both)
        self.chance.shuffle(both)
        if resign(both[1], pairing["table"])["rated"]:
            self.online.add(pairing["table"])
        eventually(lambda: pairing["table"] in map(standing_table, self.read()["pairings"]))

    def read(self):
        self.view = read(self.server, self.view)
        return self.view

    def assert_no_loss_is_erased(self, by):
        """Only its winner may give up a result that its loser has accepted."""
        counted = set(self.counted())
        gone = self.firm - counted
        assert all(by and result.winner == by.id for result in gone - self.given_up)
        assert self.online <= {result.id for result in counted}
        self.firm -= gone
        self.given_up -= gone

    def assert_lengths_are_agreed(self):
        for result in self.counted():
            assert result.length <= min(map(self.longest.get, result[3:]))

    def assert_she_can_keep_only_her_own(self, player):
        for _ in range(2):  # giving up an overruled win lets its correction count
            if lines := [line for line in scores_of(player) if line["may_dispute"]]:
                answer(player, "dispute", *lines).raise_for_status()
            self.assert_no_loss_is_erased(player)
        for result in (one for one in self.counted() if player.id in one[3:]):
            assert result.id in self.online or result[:3] in self.accepted[player.id]

    def assert_ratings_follow_from_the_results(self):
        standings = dict.fromkeys(self.accepted, Standing())
        for result in self.counted():
            both = result.winner, result.loser
            moved = after_match(*map(standings.get, both), result.length)
            standings.update(zip(both, moved, strict=True))
        counted = [round(standings[player.id].rating, 2) for player in self.players]
        eventually(lambda: list(map(rating, self.players)) == counted)


class Night(Evening):
    """The second night of a season. Its players have agreed only to the terms of the first."""

    def set_up(self):
        first = self.players[0]
        self.season = seasons.new_season(first, ["Ali", "Aly", "Can"])
        self.in_season(first, "add_organiser", name=self.players[1].name)
        terms = self.terms() | {"season": self.season["id"]}
        self.view = create(first, [], **terms).json()
        for player in self.players:
            self.agreeing(player, "join")
        terms["length"] = self.chance.choice([1, 2])
        self.longest[first.id] = max(self.longest[first.id], terms["length"])
        self.view = create(first, ["Ali"], members=[4, 5, 6], **terms).json()

    def delete(self):
        self.players[0].request("DELETE", f"{seasons.PAGES}/{self.season['id']}").raise_for_status()

    def in_season(self, player, kind, **body):
        self.server.clock.skip(5)
        reply = seasons.act(player, self.season, kind, **body)
        assert reply.status_code in (200, 400, 403, 409), reply.text

    def step(self):
        """One step in four changes a member."""
        pick = self.chance.choice
        if pick(range(4)):
            return super().step()
        player, organiser = pick(self.players), pick(self.organisers)
        member, other = self.chance.sample(range(1, 7), 2)
        match pick(range(12)):
            case 0 | 1 | 2 | 3:
                self.in_season(player, "ask", member=member)
                self.in_season(organiser, "approve", player_id=player.id, member=member)
            case 4 | 5 | 6:
                self.in_season(organiser, "merge", member=member, into=other)
            case 7 | 8:  # the entry becomes that member's
                entrant = pick(self.view["standings"])["entrant"]
                self.do(organiser, "rename", entrant=entrant, name=pick([player.name, "Can"]))
            case _:
                kind = pick(["unlink", "unlink", "unmerge", "unmerge", "anonymise"])
                self.in_season(organiser, kind, member=member)
        self.read()
        return None


def standing_table(pairing):
    return pairing["stands"] and pairing["table"]


@pytest.mark.parametrize("kind", [Evening, Night])
@pytest.mark.parametrize("seed", [n if n == 1 else pytest.param(n, marks=SLOW) for n in range(40)])
def test_she_keeps_only_what_she_accepted_and_nobody_erases_his_own_loss(
    clocked_server, kind, seed
):
    evening = kind(clocked_server, seed)
    for _ in range(50):
        evening.assert_no_loss_is_erased(evening.step())
        evening.assert_lengths_are_agreed()
    evening.assert_ratings_follow_from_the_results()
    if seed % 2:
        evening.delete()
        evening.assert_no_loss_is_erased(None)
    for player in evening.players:
        evening.assert_she_can_keep_only_her_own(player)
    evening.assert_ratings_follow_from_the_results()
