import contextlib
import itertools
import math
import random
from collections import Counter

import pytest

from tavla.club.tournament import changes
from tavla.club.tournament.model import BYE, Terms, Tournament
from tavla.club.tournament.standings import consolation_winner, standings
from tavla.rules.errors import TavlaError

COUNTS = [
    count
    if count <= 17 or count in (31, 33, 64)
    else pytest.param(count, marks=pytest.mark.thorough)
    for count in range(2, 65)
]


def drawn(kind, count, seed=0, **terms):
    tournament = Tournament(Terms(kind, 5, **terms), seed)
    changes.enter(tournament, [f"P{number}" for number in range(1, count + 1)])
    changes.start(tournament)
    return tournament


def matches(tournament, **fields):
    found = (pairing for pairing in tournament.in_order() if pairing.is_match)
    return [p for p in found if all(getattr(p, name) == value for name, value in fields.items())]


def beat(tournament, winner, loser, conceded=0):
    pairing = next(p for p in matches(tournament) if set(p.sides) == {winner, loser})
    score = (pairing.length, conceded)
    changes.set_score(tournament, pairing, score if pairing.sides[0] == winner else score[::-1])


def disturb(tournament, chance):
    """A withdrawal or its end, a late entry, a no-show, a correction or a cleared result."""
    entrant = chance.choice(list(tournament.entrants.values()))
    pairing = chance.choice(matches(tournament))
    match chance.randrange(5):
        case 0:
            (changes.withdraw if entrant.status == "in" else changes.reinstate)(tournament, entrant)
        case 1:
            changes.enter(tournament, [f"Late {len(tournament.entrants)}"])
        case 2:
            changes.set_walkover(tournament, pairing, chance.choice([0, 1, None]))
        case 3:
            changes.clear_result(tournament, pairing)
        case _:
            changes.set_score(tournament, pairing, (pairing.score or (0, pairing.length))[::-1])


def play_out(tournament, chance, disturbances):
    while tournament.phase == "running":
        for _ in range(min(disturbances, 2)):
            disturbances, after = disturbances - 1, tournament.successor()
            try:
                disturb(after, chance)
            except TavlaError as error:
                if error.code not in ("draw_full", "tournament_over"):
                    raise
            else:
                tournament = after
                check(tournament)
        for pairing in list(tournament.due()):
            score = [pairing.length + chance.randrange(2), chance.randrange(pairing.length)]
            changes.set_score(
                tournament, tournament.pairings[pairing.id], tuple(chance.sample(score, 2))
            )
    check(tournament)
    return tournament


def check(tournament):
    """What must hold at any moment."""
    pairings = tournament.in_order()
    places = [(p.draw, p.round, side) for p in pairings for side in p.sides if side]
    assert len(places) == len(set(places))
    boards = [p.board for p in pairings if p.board]
    assert len(set(boards)) == len(boards) == len(list(tournament.due()))
    assert bool(boards) == (tournament.phase == "running")
    active = set(tournament.active())
    assert all(active.issuperset(p.sides) for p in pairings if p.is_open)


def winners(tournament):
    rows = standings(tournament)
    assert sorted(row.entrant for row in rows) == sorted(tournament.entrants)
    return [row for row in rows if row.place == 1]


@pytest.mark.parametrize("count", COUNTS)
def test_a_knockout_ends_with_a_winner_and_a_consolation_for_first_losers(count):
    for disturbances in (0, 8):
        tournament = drawn("knockout", count, count, consolation=True, semi_final_length=9)
        tournament = play_out(tournament, random.Random(count), disturbances)
        main, consolation = (matches(tournament, draw=draw) for draw in ("main", "consolation"))
        losses = Counter(side for p in main for side in p.sides if side != p.advancing)
        final = [p for p in tournament.in_order() if p.draw == "main"][-1]
        assert set(losses.values()) == {1}
        if final.advancing:
            assert [row.entrant for row in winners(tournament)] == [final.advancing]
        else:  # neither came to their last match
            assert not winners(tournament)
        first = {side: p for p in reversed(main) if p.score for side in p.sides}
        lost_first = {side for side, p in first.items() if side != p.advancing}
        assert {side for p in consolation for side in p.sides} <= lost_first
        if not disturbances:
            assert (len(main), final.length) == (count - 1, 9)
            assert len(consolation) == len(lost_first) - 1
            assert consolation_winner(tournament) in (lost_first if count > 2 else [None])


@pytest.mark.parametrize("count", [*range(2, 14), 21, 32, 64])
def test_in_a_league_every_pair_meets(count):
    double = count < 14 and count % 3 == 0
    tournament = drawn("league", count, count, double=double)
    assert tournament.last_round == (count - 1 + count % 2) * (1 + double)
    if count > 21:  # so that only the last rounds are played one result at a time
        for pairing in [p for p in matches(tournament) if p.round < count - 2]:
            tournament.put(pairing._replace(outcome="played", winner=0, score=(5, 0), board=None))
        changes.clear_result(tournament, matches(tournament)[0])
    tournament = play_out(tournament, random.Random(count), 8)
    met = Counter(frozenset(pairing.sides) for pairing in matches(tournament))
    pairs = map(frozenset, itertools.combinations(tournament.entrants, 2))
    assert met == dict.fromkeys(pairs, 1 + double)
    best = winners(tournament)
    assert len({row[2:3] + row[4:] for row in best}) == 1
    assert best[0].wins == max(row.wins for row in standings(tournament))


@pytest.mark.parametrize("count", COUNTS)
def test_in_swiss_no_pair_meets_twice_and_nobody_has_two_byes(count):
    chance, most = random.Random(count), count - 1 + count % 2
    longest = most if count < 17 else 7
    for rounds, disturbances in ((longest, 0), (chance.randint(1, longest), 0), (None, 8)):
        tournament = play_out(drawn("swiss", count, count, rounds=rounds), chance, disturbances)
        pairs = [frozenset(pairing.sides) for pairing in tournament.in_order()]
        assert len(set(pairs)) == len(pairs)
        assert len({row[2:3] + row[4:] for row in winners(tournament)}) == 1
        if not disturbances:
            assert len(pairs) == rounds * math.ceil(count / 2)


def test_swiss_pairs_equals_and_leaves_one_unbeaten():
    tournament = play_out(drawn("swiss", 16), random.Random(1), 0)
    assert Counter(row.wins for row in standings(tournament)) == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1}


def test_byes_are_spread_evenly_and_go_to_the_first_seeds():
    order = drawn("knockout", 22, seeded=True).order
    assert sorted(order[n ^ 1] for n, side in enumerate(order) if side == BYE) == [*range(1, 11)]
    assert sorted(order[n : n + 8].count(BYE) for n in range(0, 32, 8)) == [2, 2, 3, 3]
    assert [min(filter(None, order[n : n + 8])) for n in range(0, 32, 8)] == [1, 4, 2, 3]
    assert drawn("knockout", 22, 1).order != drawn("knockout", 22, 2).order


def test_a_correction_undoes_only_what_follows_from_it():
    before = drawn("knockout", 8, seeded=True)
    for winner, loser in ((1, 8), (4, 5), (2, 7), (3, 6), (1, 4), (2, 3), (1, 2)):
        beat(before, winner, loser)
    beat(same_winner := before.successor(), 1, 8, conceded=4)
    assert (changes.undone(before, same_winner), same_winner.phase) == ([], "over")
    beat(after := before.successor(), 8, 1)
    assert [(p.sides, p.score) for p in changes.undone(before, after)] == [
        ((1, 4), (5, 0)),
        ((1, 2), (5, 0)),
    ]
    assert ([p.sides for p in after.due()], matches(after, round=2)[1].advancing) == ([(8, 4)], 2)


def test_a_swiss_round_is_drawn_again_only_until_it_has_begun():
    tournament = drawn("swiss", 8)
    for pairing in matches(tournament):
        beat(tournament, *pairing.sides)
    first, second = matches(tournament)[0].sides
    beat(redrawn := tournament.successor(), second, first)
    winners_meet = [p.sides for p in matches(redrawn, round=2)[:2]]
    assert second in sum(winners_meet, ())
    assert changes.undone(tournament, redrawn)
    beat(tournament, *matches(tournament, round=2)[0].sides)
    beat(kept := tournament.successor(), second, first)
    assert matches(kept, round=2) == matches(tournament, round=2)


def test_a_late_entrant_takes_a_bye_until_none_is_free():
    tournament = drawn("knockout", 6, seeded=True)
    beat(tournament, 4, 5)
    beat(tournament, 1, 4)
    changes.enter(tournament, ["Late"])
    assert {(2, 7), (3, 6)} == {pairing.sides for pairing in tournament.due()}
    with pytest.raises(TavlaError, match="no free place"):
        changes.enter(tournament, ["Later"])
    changes.enter(unplayed := drawn("knockout", 4), ["Late"])
    assert sorted(unplayed.order) == [BYE, BYE, BYE, 1, 2, 3, 4, 5]


def test_a_swiss_bye_counts_once_its_round_is_over():
    tournament = drawn("swiss", 5, rounds=1)
    for pairing, wins in zip(matches(tournament), (1, 3), strict=True):
        beat(tournament, *pairing.sides)
        assert sum(row.wins for row in standings(tournament)) == wins


def test_a_league_is_parted_by_mutual_wins_then_by_points_and_else_tied():
    tournament = drawn("league", 4)
    for result in ((2, 1, 4), (1, 3, 0), (1, 4, 0), (2, 3, 4), (4, 2, 0), (3, 4, 0)):
        beat(tournament, *result)
    assert [row[:2] for row in standings(tournament)] == [(2, 1), (1, 2), (3, 3), (4, 4)]
    for conceded, places in ((0, [1, 1, 1]), (3, [1, 2, 3])):
        tournament = drawn("league", 3)
        for result in ((1, 2, 0), (2, 3, 0), (3, 1, conceded)):
            beat(tournament, *result)
        assert [row.place for row in standings(tournament)] == places


@pytest.mark.parametrize("score", [(5, 5), (7, 2), (4, 2), (6, 5), (5, -1), (0, 0)])
def test_an_impossible_score_is_refused(score):
    (pairing,) = matches(drawn("league", 2))
    assert [changes.checked_score(pairing, one) for one in ((6, 2), (4, 5))] == [0, 1]
    with pytest.raises(TavlaError, match="{}–{} cannot end a match to 5".format(*score)):
        changes.checked_score(pairing, score)


def interrupted_night(seed):
    """A league or Swiss that is running, after some results and disturbances."""
    chance = random.Random(seed)
    tournament = drawn(("league", "swiss")[seed % 2], chance.randint(3, 12), seed)
    for _ in range(chance.randrange(2 * len(tournament.entrants))):
        after = tournament.successor()
        with contextlib.suppress(TavlaError):
            if chance.random() < 0.15:
                disturb(after, chance)
            else:
                sides = chance.sample(chance.choice(list(after.due())).sides, 2)
                beat(after, *sides, conceded=chance.randrange(5))
            tournament = after if after.phase == "running" else tournament
    return tournament


def results(tournament):
    return [(p.id, p.outcome, p.winner, p.score) for p in tournament.in_order()]


def test_ending_early_makes_the_standings_final_as_they_are_and_can_be_undone():
    for seed in range(120):
        running = interrupted_night(seed)
        changes.finish(ended := running.successor())
        check(ended)
        assert (ended.phase, standings(ended)) == ("over", standings(running))
        changes.resume(ended)
        check(ended)
        assert (ended.terms, results(ended)) == (running.terms, results(running))


def test_matches_that_were_stored_as_won_by_neither_keep_their_standings():
    """That is how 0.2.0 ended a tournament early, and its winners have been announced."""
    tournament = drawn("swiss", 3, rounds=1)
    changes.set_walkover(tournament, matches(tournament)[0], None)
    assert (tournament.phase, tournament.is_ended_early) == ("over", False)
    assert [(row.wins, row.losses) for row in standings(tournament)] == [(1, 0), (0, 1), (0, 1)]


def test_no_correction_restarts_a_tournament_that_was_ended_early():
    for seed in range(50):
        changes.finish(ended := interrupted_night(seed))
        chance, drawn_pairs = random.Random(seed), set(ended.pairings)
        while ended.is_ended_early:
            beat(ended, *matches(ended, outcome="unplayed")[0].sides)
            assert (ended.phase, set(ended.pairings)) == ("over", drawn_pairs)
            if ended.is_ended_early:
                with contextlib.suppress(TavlaError):
                    disturb(ended, chance)
                assert (ended.phase, set(ended.pairings)) == ("over", drawn_pairs)
        changes.set_walkover(ended, matches(ended)[-1], None)
        assert (ended.phase, set(ended.pairings)) == ("over", drawn_pairs)
