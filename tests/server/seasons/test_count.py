"""The stored table equals a plain count, whatever is done, also in races and after a kill."""

import contextlib
import itertools
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from support import seasons, tournaments
from support.players import new_player
from support.server import Client, ServerProcess

NAMES = [f"Üye {letter}" for letter in "ABCDEFGHIJKL"]
FORMATS = ["knockout", "league", "swiss", "groups"]
STEPS = ["night", "night", "merge", "correct", "night", "rescore", "merge", "restate"]
STEPS += ["correct", "unmerge", "delete"]


class Secretary:
    """Chooses at random, and keeps his own note of who has played and who is merged."""

    def __init__(self, client, season, seed):
        self.client, self.season, self.chance = client, season, random.Random(seed)
        self.steps = itertools.cycle(STEPS)
        self.numbers = seasons.numbers(season)
        self.entered, self.merged, self.guests = {}, {}, set()

    def who(self, name):
        return self.who(self.merged[name]) if name in self.merged else name

    def step(self):
        getattr(self, next(self.steps))()

    def score(self, pairing):
        return self.chance.sample([pairing["length"], self.chance.randrange(pairing["length"])], 2)

    def night(self):
        kind, length = self.chance.choice(FORMATS), self.chance.choice([1, 3, 5])
        people = {self.who(name): name for name in self.chance.sample(NAMES, len(NAMES))}
        names = list(people.values())[: 3 if kind == "league" else 4]
        terms = {"format": kind, "length": length, "consolation": self.chance.random() < 0.5}
        night = tournaments.started(self.client, names, season=self.season["id"], **terms)
        self.entered[night["id"]] = names
        seasons.play_out(self.client, night, self.score)

    def correct(self):
        for night_id in self.some(self.entered):
            night = tournaments.read(self.client, {"id": night_id})
            for pairing in self.some([one for one in night["pairings"] if one["score"]]):
                if self.chance.random() < 0.7:
                    answer = tournaments.enter(self.client, night, pairing, pairing["score"][::-1])
                    night = answer.raise_for_status().json()
                else:
                    night = tournaments.do(self.client, night, "clear", pairing=pairing["id"])
            if self.chance.random() < 0.6:
                seasons.play_out(self.client, night, self.score)

    def merge(self):
        first, second = self.chance.sample(sorted(set(NAMES) - self.merged.keys()), 2)
        met = any({first, second} <= set(map(self.who, own)) for own in self.entered.values())
        body = {"member": self.numbers[first], "into": self.numbers[second]}
        answer = seasons.act(self.client, self.season, "merge", **body)
        if answer.status_code != 409:
            answer.raise_for_status()
        assert answer.is_success != met
        if not met:
            self.merged[first] = second
            self.guests -= {second} if first not in self.guests else set()

    def unmerge(self):
        for name in self.some(self.merged):
            seasons.do(self.client, self.season, "unmerge", member=self.numbers[name])
            del self.merged[name]

    def delete(self):
        for night_id in self.some(self.entered):
            self.client.request("DELETE", f"/api/tournaments/{night_id}").raise_for_status()
            del self.entered[night_id]

    def rescore(self):
        points = sorted(self.chance.choices(range(6), k=self.chance.randrange(4)), reverse=True)
        terms = {"attendance": self.chance.randrange(3), "best": self.chance.choice([None, 1, 2])}
        seasons.do(self.client, self.season, "terms", points=points, **terms)

    def restate(self):
        self.guests ^= {name := self.who(self.chance.choice(NAMES))}
        status = "guest" if name in self.guests else "member"
        seasons.do(self.client, self.season, "status", member=self.numbers[name], status=status)

    def some(self, things):
        return self.chance.sample(list(things), min(1, len(things)))

    def check(self):
        view = seasons.page(self.client, self.season)
        nights = [tournaments.read(self.client, {"id": one}) for one in self.entered]
        members = set(NAMES) - self.merged.keys() - self.guests
        assert seasons.served_table(view) == seasons.plain_table(
            view, nights, members, lambda night, one: self.who(self.entered[night["id"]][one - 1])
        )


def run_a_season(server, seed, rounds):
    client = new_player(server)
    secretary = Secretary(client, seasons.new_season(client, NAMES), seed)
    for _ in STEPS * rounds:
        secretary.step()
        secretary.check()


def test_the_table_equals_a_plain_count_after_each_step(either_server):
    run_a_season(either_server, 1, 1)


@pytest.mark.thorough
@pytest.mark.before_release
@pytest.mark.parametrize("seed", range(2, 5))
def test_it_does_in_long_seasons_too(either_server, seed):
    run_a_season(either_server, seed, 5)


def meddle(client, season, seed, steps):
    """Take steps beside another secretary, whose doings make some of them fail."""
    secretary = Secretary(client, season, seed)
    for _ in range(steps):
        try:
            with contextlib.suppress(AssertionError):
                secretary.step()
        except httpx.HTTPStatusError as error:
            if error.response.is_server_error:
                raise


@pytest.mark.thorough
@pytest.mark.before_release
def test_the_table_equals_a_plain_count_after_kills(server_process):
    client, chance = new_player(server_process), random.Random(0)
    season = seasons.new_season(client, NAMES)
    for seed in range(4):
        threading.Timer(chance.uniform(0.5, 1.5), server_process.process.kill).start()
        with pytest.raises(httpx.TransportError):
            meddle(client, season, seed, 10_000)
        server_process.kill()
        server_process.start()
        view = seasons.checked_page(client, season)
    assert any(night["counts"] for night in view["nights"])


@pytest.mark.thorough
@pytest.mark.before_release
@pytest.mark.usefixtures("loaded_engine")
def test_the_table_equals_a_plain_count_with_organisers_on_two_processes(postgres):
    location = postgres.migrated_database()
    with ServerProcess(location) as first, ServerProcess(location) as second:
        client = new_player(first)
        season = seasons.new_season(client, NAMES)
        for name in NAMES[:6]:
            seasons.link(client, season, new_player(first), seasons.numbers(season)[name])
        clients = [Client(server, client.token) for server in (first, second) * 2]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(meddle, clients, [season] * 4, range(4), [len(STEPS)] * 4))
        assert seasons.checked_page(client, season) == seasons.page(clients[1], season)
