import contextlib
import functools
import itertools
import operator
import random
from collections import Counter

import pytest

from tavla.club.tournament import changes, look_ahead
from tavla.club.tournament.model import BYE
from tavla.club.tournament.standings import standings
from tavla.rules.errors import TavlaError

from support.draws import beat, check, disturb, drawn, matches, play_out, score


@functools.cache
def all_rounds(players):
    if not players:
        return [frozenset()]
    first, *others = players
    return [
        rest | {frozenset((first, other))}
        for other in others
        for rest in all_rounds(tuple(one for one in others if one != other))
    ]


def can_follow(rounds, count):
    """Whether so many of these rounds have no pair in common."""
    if not count or not rounds:
        return not count
    pairs = frozenset().union(*rounds)
    opponents = Counter(itertools.chain(*pairs))
    needed = [pair for pair in pairs if any(opponents[one] == count for one in pair)]
    if min(opponents.values()) < count or Counter(itertools.chain(*needed)) - Counter(
        dict.fromkeys(opponents, count)
    ):
        return False
    pair = min(rounds[0], key=lambda pair: min(opponents[one] for one in pair))
    without = [one for one in rounds if pair not in one]
    return any(
        can_follow([later for later in without if later.isdisjoint(one)], count - 1)
        for one in rounds
        if pair in one
    ) or can_follow(without, count)


class BruteForce:
    """docs/formats.md, applied to every possible round in place of a tournament's latest."""

    def __init__(self, tournament, number):
        self.before = before = tournament.successor()
        for pairing in [p for p in tournament.pairings.values() if p.round == number]:
            del before.pairings[pairing.id]
        past, active = list(before.pairings.values()), tournament.active()
        self.rows = {row.entrant: row for row in standings(before)}
        self.free_wins = Counter(p.advancing for p in past if not p.score)
        self.most_wins = max((self.rows[one].wins for one in active), default=0)
        met = {frozenset(pairing.sides) for pairing in past}
        players = (*active, *[BYE] * (len(active) % 2))
        self.allowed = [r for r in all_rounds(players) if len(active) > 1 and r.isdisjoint(met)]
        left = range(tournament.terms.rounds - number + 1, -1, -1)
        self.count = next(count for count in left if can_follow(self.allowed, count))

    def is_legal(self, pairs):
        later = [one for one in self.allowed if one.isdisjoint(pairs)]
        return pairs in self.allowed and can_follow(later, self.count - 1)

    def faults(self, pairs):
        bye = [self.rows[max(pair)] for pair in pairs if BYE in pair]
        wins = [sorted(self.rows[one].wins for one in pair) for pair in pairs if BYE not in pair]
        uneven = [(low, high) for low, high in wins if low < high]
        return (
            [(self.free_wins[row.entrant], row.wins) for row in bye],
            sum(high == self.most_wins for _, high in uneven),
            sum((high - low) ** 2 for low, high in uneven),
            sum(map(sum, uneven)),
            [-row.place for row in bye],
        )

    def best(self):
        return next(filter(self.is_legal, sorted(self.allowed, key=self.faults)))


def latest_pairs(tournament):
    last = tournament.last_round
    return frozenset(frozenset(p.sides) for p in tournament.pairings.values() if p.round == last)


def compare_each_round(seed, count, rounds, disturbances):
    """Gives how many rounds were compared, and how many of them the look-ahead had to change."""
    chance, tournament, seen = random.Random(seed), drawn("swiss", count, seed, rounds=rounds), None
    compared, changed, begun = 0, 0, set()
    while tournament.phase == "running":
        latest = matches(tournament, round=tournament.last_round)
        begun |= {pairing.round for pairing in latest if pairing.has_begun}
        if (
            tournament.last_round not in begun
            and tournament.due()[0] in latest
            and seen != tournament.revision
        ):
            brute, pairs = BruteForce(tournament, tournament.last_round), latest_pairs(tournament)
            if brute.count:  # or else the round from before a withdrawal stays
                assert brute.is_legal(pairs)
                assert brute.faults(pairs) == brute.faults(brute.best())
                compared += 1
                changed += brute.faults(pairs) > min(map(brute.faults, brute.allowed))
        seen, after = tournament.revision, tournament.successor()
        with contextlib.suppress(TavlaError):
            if chance.random() < disturbances:
                disturb(after, chance)
            else:
                winner, pairing = chance.randrange(2), chance.choice(after.due())
                beat(after, pairing.sides[winner], pairing.sides[1 - winner], chance.randrange(5))
            tournament = after if len(after.active()) <= 10 else tournament
        check(tournament)
    assert not BruteForce(tournament, tournament.last_round + 1).count
    assert disturbances or tournament.last_round == rounds
    return compared, changed


@pytest.mark.parametrize(
    "seeds", [2, pytest.param(40, marks=[pytest.mark.thorough, pytest.mark.before_release])]
)
def test_each_round_is_the_best_of_the_legal_ones(seeds):
    found = []
    for seed, count, disturbances in itertools.product(range(seeds), range(3, 11), (0, 0.2)):
        most = count - 1 + count % 2
        for rounds in (most, random.Random(seed).randint(2, most)):
            found.append(compare_each_round(seed * count + rounds, count, rounds, disturbances))
    compared, changed = map(sum, zip(*found, strict=True))
    assert compared > 100 * seeds
    assert changed


def test_the_leaders_meet_even_if_that_makes_the_other_pairs_less_even():
    """Few tournaments come to that choice. This one does."""
    assert compare_each_round(17, 8, 5, 0)[0] == 5


def test_the_only_two_unbeaten_meet():
    for seed in range(30):
        tournament = play_out(drawn("swiss", 6, seed), random.Random(seed), 0)
        wins = Counter(p.advancing for p in tournament.pairings.values() if p.round < 3)
        unbeaten = frozenset(one for one in wins if wins[one] == 2)
        assert len(unbeaten) == 1 or unbeaten in latest_pairs(tournament)


def test_a_large_field_is_paired_by_wins_and_at_random():
    tournament = drawn("swiss", 128, rounds=2)
    assert latest_pairs(tournament) != latest_pairs(drawn("swiss", 128, 1))
    for pairing in tournament.due():
        score(tournament, pairing)
    wins = Counter(pairing.advancing for pairing in matches(tournament, round=1))
    assert [operator.eq(*map(wins.__getitem__, p.sides)) for p in tournament.due()] == [True] * 64


def test_all_rounds_are_drawn_also_when_the_search_for_the_best_is_cut_short(monkeypatch):
    monkeypatch.setattr(look_ahead, "_MOST_PAIRS_WEIGHED", 0)
    tournament = play_out(drawn("swiss", 14, rounds=13), random.Random(0), 0)
    assert len({frozenset(pairing.sides) for pairing in matches(tournament)}) == 14 * 13 / 2


def in_second_round(count):
    tournament = drawn("swiss", count)
    for pairing in matches(tournament):
        score(tournament, pairing)
    changes.set_round(tournament, "main", 2, 7, 1e9)
    return tournament


CHANGES = {
    "correction": lambda t, **keep: changes.set_score(t, matches(t)[0], (0, 5), **keep),
    "walkover": lambda t, **keep: changes.set_walkover(t, matches(t)[0], 1, **keep),
    "withdrawal": lambda t, **keep: changes.withdraw(t, t.entrants[t.due()[0].sides[0]], **keep),
    "entry": lambda t, **keep: changes.enter(t, ["Late"], **keep),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_round_is_drawn_again_unless_it_has_begun_or_is_kept(change):
    before = in_second_round(16)
    change(redrawn := before.successor())
    check(redrawn)
    assert latest_pairs(redrawn) != latest_pairs(before)
    assert changes.can_keep(before, redrawn)
    assert {(p.length, p.deadline) for p in matches(redrawn, round=2)} == {(7, 1e9)}
    boards = [{(p.id, p.board, p.version) for p in one.due()} for one in (before, redrawn)]
    assert len(boards[0] - boards[1]) == len(changes.undone(before, redrawn)) <= 2
    change(kept := before.successor(), keep_round=True)
    score(before, before.due()[-1])
    change(begun := before.successor())
    assert latest_pairs(kept) == latest_pairs(begun) == latest_pairs(before)


def test_who_comes_back_before_a_round_has_begun_plays_in_it():
    tournament = drawn("swiss", 8)
    changes.withdraw(tournament, tournament.entrants[1])
    for pairing in tournament.due():
        score(tournament, pairing)
    changes.reinstate(tournament, tournament.entrants[1])
    assert sorted(itertools.chain(*latest_pairs(tournament))) == [*range(1, 9)]


def test_a_cleared_result_can_keep_the_next_round_on_its_boards():
    before = in_second_round(8)
    changes.clear_result(dropped := before.successor(), matches(before)[0])
    assert changes.undone(before, dropped) == before.due()
    changes.clear_result(kept := before.successor(), matches(before)[0], keep_round=True)
    assert kept.due() == before.due()
    score(kept, matches(kept)[0], winner=1)
    assert kept.due() == before.due()
