import contextlib
import itertools
import math
import random
from collections import Counter

import pytest

from tavla.club.tournament import changes
from tavla.club.tournament.model import BYE
from tavla.club.tournament.standings import are_final, consolation_winner, standings, winners
from tavla.rules.errors import TavlaError

from support.draws import beat, check, disturb, drawn, matches, play_out, score

COUNTS = [
    count
    if count <= 17 or count in (31, 33, 64)
    else pytest.param(count, marks=pytest.mark.thorough)
    for count in range(2, 65)
]


def firsts(tournament):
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
            assert [row.entrant for row in firsts(tournament)] == [final.advancing]
        else:  # neither came to their last match
            assert not firsts(tournament)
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
    came = [row for row in standings(tournament) if row.entrant not in tournament.absent()]
    best = sorted((row.wins, row.tie_break, row.difference) for row in came)[-1:]
    assert [*{(row.wins, row.tie_break, row.difference) for row in firsts(tournament)}] == best


@pytest.mark.parametrize("count", COUNTS)
def test_in_swiss_no_pair_meets_twice_and_nobody_has_two_byes(count):
    chance, most = random.Random(count), count - 1 + count % 2
    longest = most if count < 17 else 7
    for rounds, disturbances in ((longest, 0), (chance.randint(1, longest), 0), (None, 8)):
        tournament = play_out(drawn("swiss", count, count, rounds=rounds), chance, disturbances)
        pairs = [frozenset(pairing.sides) for pairing in tournament.in_order()]
        assert len(set(pairs)) == len(pairs)
        assert len({row[2:3] + row[4:] for row in firsts(tournament)}) == 1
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


@pytest.mark.parametrize("has_withdrawn", [False, True])
def test_who_loses_her_first_match_after_a_free_win_enters_the_consolation(has_withdrawn):
    tournament = drawn("knockout", 8, seeded=True, consolation=True)
    if has_withdrawn:
        changes.withdraw(tournament, tournament.entrants[8])
    else:
        changes.set_walkover(tournament, matches(tournament)[0], 0)
    for result in ((4, 5), (2, 7), (3, 6), (4, 1)):
        beat(tournament, *result)
    assert [p.sides for p in matches(tournament, draw="consolation")] == [(1, 5), (7, 6)]


def test_a_consolation_that_has_gone_on_without_her_stays_as_it_is():
    """0.2.0 gave her place away as soon as she had her walkover."""
    tournament = drawn("knockout", 8, seeded=True, consolation=True)
    changes.set_walkover(tournament, matches(tournament)[0], None)
    for result in ((4, 5), (2, 7), (3, 6), (7, 6), (5, 7)):
        beat(tournament, *result)
    tournament.put(matches(tournament)[0]._replace(winner=0))
    beat(tournament, 2, 3)
    beat(tournament, 4, 1)
    assert consolation_winner(tournament) == 5


def test_a_correction_gives_a_walkovers_winner_her_seat_in_the_consolation():
    tournament = drawn("knockout", 8, seeded=True, consolation=True)
    changes.set_walkover(tournament, matches(tournament)[0], 0)
    for result in ((4, 5), (2, 7), (3, 6), (7, 6), (1, 4), (4, 1)):
        beat(tournament, *result)
    assert (1, 5) in [pairing.sides for pairing in tournament.due()]


def test_a_knockout_has_its_winner_and_can_be_ended_once_the_final_is_decided():
    tournament = drawn("knockout", 4, seeded=True, consolation=True)
    beat(tournament, 1, 4)
    beat(tournament, 2, 3)
    assert (are_final(tournament), winners(tournament)) == (False, [])
    with pytest.raises(TavlaError, match="can be ended early"):
        changes.finish(tournament.successor())
    beat(tournament, 2, 1)
    assert (tournament.phase, are_final(tournament), winners(tournament)) == ("running", True, [2])
    changes.finish(tournament)
    assert (tournament.phase, winners(tournament)) == ("over", [2])
    beat(tournament, 4, 1)
    check(tournament)
    assert (winners(tournament), {p.sides for p in tournament.due()}) == ([], {(4, 2), (1, 3)})


def test_a_knockout_has_no_winner_if_neither_came_to_the_final():
    tournament = drawn("knockout", 4, seeded=True)
    beat(tournament, 1, 4)
    beat(tournament, 2, 3)
    changes.set_walkover(tournament, *tournament.due(), None)
    assert (are_final(tournament), winners(tournament)) == (True, [])
    assert [row.place for row in standings(tournament)] == [2, 2, 3, 3]


def places(tournament):
    return {row.entrant: row.place for row in standings(tournament)}


def test_a_bye_takes_nobody_to_the_podium_who_comes_to_no_match():
    tournament = drawn("knockout", 6, seeded=True)
    changes.withdraw(tournament, tournament.entrants[1])
    for result in ((4, 5), (3, 6)):
        beat(tournament, *result)
    changes.set_walkover(tournament, *tournament.due(), 1)
    beat(tournament, 3, 4)
    assert places(tournament) == {3: 1, 4: 2, 5: 3, 6: 3, 1: 5, 2: 5}


def test_in_swiss_too_who_comes_to_no_match_is_last():
    tournament = drawn("swiss", 5, rounds=2)
    (bye,) = (p.advancing for p in tournament.in_order() if not p.is_match)
    changes.withdraw(tournament, tournament.entrants[bye], keep_round=True)
    assert places(play_out(tournament, random.Random(0), 0))[bye] == 5


def test_those_who_both_miss_their_semi_final_are_not_second():
    tournament = drawn("knockout", 8, seeded=True)
    for result in ((1, 8), (4, 5), (2, 7), (3, 6), (1, 4)):
        beat(tournament, *result)
    changes.set_walkover(tournament, *tournament.due(), None)
    assert [*places(tournament).items()][:4] == [(1, 1), (4, 2), (2, 3), (3, 3)]


def test_who_has_gone_home_wins_no_final_for_want_of_an_opponent():
    tournament = drawn("knockout", 4, seeded=True)
    beat(tournament, 1, 4)
    changes.withdraw(tournament, tournament.entrants[1])
    changes.set_walkover(tournament, *tournament.due(), None)
    assert (tournament.phase, winners(tournament)) == ("over", [])
    changes.reinstate(tournament, tournament.entrants[1])
    assert winners(tournament) == [1]


def test_nobody_is_called_to_a_board_while_she_plays_online():
    tournament = drawn("league", 4)
    online = matches(tournament, round=3)[0]

    def called():
        return {side for pairing in matches(tournament) if pairing.board for side in pairing.sides}

    changes.set_table(tournament, online, "table")
    assert called() == {1, 2, 3, 4}  # they were called before, and have not sat down
    changes.set_table(tournament, tournament.pairings[online.id], "table", (0, 0))
    assert not called() & set(online.sides)
    for pairing in matches(tournament, round=1):
        beat(tournament, *pairing.sides)
        assert not called() & set(online.sides)
    beat(tournament, *online.sides)
    assert called() == {1, 2, 3, 4}


def test_a_late_entrant_takes_nobody_from_a_board():
    tournament = drawn("league", 3)
    score(tournament, tournament.due()[0])
    under_way = tournament.due()
    changes.enter(tournament, ["Late"])
    check(tournament)
    assert set(under_way) <= set(tournament.due())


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
    """A league, Swiss or groups that are running, after some results and disturbances."""
    chance = random.Random(seed)
    tournament = drawn(("league", "swiss", "groups")[seed % 3], chance.randint(3, 12), seed)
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
            score(ended, matches(ended, outcome="unplayed")[0])
            assert (ended.phase, set(ended.pairings)) == ("over", drawn_pairs)
            if ended.is_ended_early:
                with contextlib.suppress(TavlaError):
                    disturb(ended, chance)
                assert (ended.phase, set(ended.pairings)) == ("over", drawn_pairs)
        changes.set_walkover(ended, matches(ended)[-1], None)
        assert (ended.phase, set(ended.pairings)) == ("over", drawn_pairs)
