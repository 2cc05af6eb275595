import itertools
import math
import random
from collections import Counter

import pytest

from tavla.club.tournament import changes, groups
from tavla.club.tournament.crossing import crossing
from tavla.club.tournament.model import BYE
from tavla.club.tournament.standings import are_final, standings, winners
from tavla.rules.errors import TavlaError

from support.draws import beat, check, drawn, matches, play_out, score


def rows(tournament):
    return {row.entrant: row for row in standings(tournament)}


def knockout(tournament):
    return [pairing.sides for pairing in matches(tournament, draw="main")]


def after_groups(count=8, **terms):
    """The better seed has won each match. With eight, A is 1, 4, 5, 8 and B is 2, 3, 6, 7."""
    tournament = drawn("groups", count, seeded=True, **terms)
    for pairing in matches(tournament):
        beat(tournament, *sorted(pairing.sides))
    return tournament


def merit(tournament, entrant):
    """A league's tie-breaks, counted afresh."""
    played = matches(tournament, draw="group")
    wins, own = Counter(p.advancing for p in played), [p for p in played if entrant in p.sides]
    mutual = sum(p.advancing == entrant and len(set(map(wins.get, p.sides))) == 1 for p in own)
    margins = [(p.length - min(p.score), p.advancing == entrant) for p in own if p.score]
    return wins[entrant], mutual, sum(margin if won else -margin for margin, won in margins)


@pytest.mark.parametrize("seed", range(40))
def test_groups_are_leagues_whose_best_play_a_knockout(seed):
    chance = random.Random(seed)
    count, advancing = chance.choice([(1, 2), (1, 4), *itertools.product((2, 3, 5), (1, 2, 3))])
    entrants = count * max(2, advancing) + chance.randrange(2 * count)
    terms = {"groups": count, "advancing": advancing, "double": seed % 5 == 0}
    terms |= {"consolation": seed % 3 == 0, "semi_final_length": 9}
    is_calm = seed % 2
    tournament = drawn("groups", entrants, seed, **terms)
    tournament = play_out(tournament, chance, 0 if is_calm else 14)
    found, seats = rows(tournament), set(groups.first_round(tournament)) - {BYE}
    assert sorted(itertools.chain(*tournament.groups)) == sorted(found) == [*tournament.entrants]
    pairs = [frozenset(p) for own in tournament.groups for p in itertools.combinations(own, 2)]
    met = Counter(frozenset(pairing.sides) for pairing in matches(tournament, draw="group"))
    assert met == dict.fromkeys(pairs, 1 + terms["double"])
    assert seats == {one for one in found if found[one].advances}
    final = [pairing for pairing in tournament.in_order() if pairing.draw == "main"][-1]
    assert (winners(tournament), final.length) == ([final.advancing] * bool(final.advancing), 9)
    for one, other in itertools.permutations(found.values(), 2):
        if one.group == other.group and merit(tournament, one[0]) > merit(tournament, other[0]):
            assert one.group_place < other.group_place
        if not other.advances and (one.advances or one.group_place < other.group_place):
            assert one.place < other.place or one.entrant in tournament.absent()
    if is_calm:
        sizes = [len(members) for members in tournament.groups]
        assert max(sizes) - min(sizes) <= 1
        assert seats == {one for one in found if found[one].group_place <= advancing}
        assert len(knockout(tournament)) == len(seats) - 1 == count * advancing - 1


def test_seeds_are_dealt_out_and_back_and_groups_have_about_four():
    assert drawn("groups", 10, seeded=True).groups == [(1, 6, 7), (2, 5, 8), (3, 4, 9, 10)]
    assert drawn("groups", 10, 1).groups != drawn("groups", 10, 2).groups
    assert [len(drawn("groups", count).groups) for count in (2, 5, 6, 16, 23)] == [1, 1, 2, 4, 6]


@pytest.mark.parametrize("advancing", range(1, 7))
def test_those_of_one_group_meet_as_late_as_can_be_and_the_best_get_the_byes(advancing):
    for count in range(2, 13):
        seats = crossing(count, advancing)
        for group, best in itertools.product(range(count), range(2, advancing + 1)):
            own = [seats.index((group, place + 1)) for place in range(best)]
            part = len(seats) >> math.ceil(math.log2(best))
            assert len({seat // part for seat in own}) == best
        free = sorted(seats[n ^ 1][1] for n, origin in enumerate(seats) if origin is None)
        assert free == sorted(origin[1] for origin in seats if origin)[: len(free)]


def test_the_crossing_stays_as_stored_tournaments_have_it():
    named = " ".join("ABCDE"[one[0]] + str(one[1]) if one else "-" for one in crossing(5, 3))
    assert named == "A1 - C2 B2 D1 A3 E1 B3 B1 C3 D2 E2 C1 E3 A2 D3"


@pytest.mark.parametrize(
    ("count", "terms", "words"),
    [
        (7, {"groups": 4, "advancing": 1}, "4 groups .* at least 8 entrants, and there are 7"),
        (8, {"groups": 3, "advancing": 3}, "at least 9 entrants"),
        (3, {"advancing": 4}, "a group from which 4 go on"),
        (8, {"groups": 1, "advancing": 1}, "a knockout needs two"),
    ],
)
def test_impossible_terms_are_refused(count, terms, words):
    with pytest.raises(TavlaError, match=words):
        drawn("groups", count, **terms)


def test_a_lot_parts_those_who_are_level_at_the_cut_and_says_so():
    left_out = set()
    for seed in range(12):
        tournament = drawn("groups", 4, seed)
        for result in ((1, 2), (1, 3), (1, 4), (2, 3), (3, 4)):
            beat(tournament, *result)
        assert not any(row.by_lot or row.advances for row in standings(tournament))
        beat(tournament, 4, 2)
        found = [(row.group_place, row.advances, row.by_lot) for row in standings(tournament)]
        assert found == [(1, True, False), (2, True, True), (3, False, True), (3, False, True)]
        left_out.add(standings(tournament)[1].entrant)
    assert left_out == {2, 3, 4}


def test_a_correction_in_a_group_undoes_only_the_matches_of_those_who_lose_their_seats():
    before = after_groups()
    assert knockout(before) == [(1, 3), (2, 4)]
    for pairing in [*before.due(), before.pairings["main-2-0"]]:
        score(before, pairing)
    beat(margin := before.successor(), 4, 5, conceded=4)
    assert (changes.undone(before, margin), winners(margin)) == ([], [1])
    beat(after := before.successor(), 5, 4)
    assert [pairing.sides for pairing in changes.undone(before, after)] == [(2, 4), (1, 2)]
    assert ([p.sides for p in after.due()], are_final(after)) == ([(2, 5)], False)
    assert changes.can_keep(before, after)
    (pairing,) = (p for p in matches(before) if set(p.sides) == {4, 5})
    changes.set_walkover(
        kept := before.successor(), pairing, pairing.sides.index(5), keep_round=True
    )
    assert (knockout(kept), rows(kept)[5].group_place, rows(kept)[5].place) == (
        knockout(before),
        2,
        5,
    )
    score(other_final := before.successor(), matches(before, draw="main")[0], winner=1)
    assert not changes.can_keep(before, other_final)


def test_a_qualifier_who_leaves_gives_way_to_the_next_until_the_knockout_has_begun():
    tournament = after_groups()
    changes.withdraw(tournament, tournament.entrants[1])
    assert knockout(tournament) == [(4, 3), (2, 5)]
    changes.reinstate(tournament, tournament.entrants[1])
    assert knockout(tournament) == [(1, 3), (2, 4)]
    score(tournament, tournament.due()[1])
    changes.withdraw(tournament, tournament.entrants[1])
    beat(tournament, 5, 8, conceded=3)
    assert (knockout(tournament), rows(tournament)[1].place) == ([(1, 3), (2, 4), (3, 2)], 3)


def test_who_comes_back_after_the_knockout_has_begun_undoes_nothing():
    tournament = drawn("groups", 8, seeded=True)
    changes.withdraw(tournament, tournament.entrants[1])
    while not matches(tournament, draw="main", outcome="played"):
        score(tournament, tournament.due()[0])
    changes.reinstate(after := tournament.successor(), tournament.entrants[1])
    assert not after.pairings.changed


def test_who_comes_back_to_a_seat_that_has_stayed_empty_does_not_share_the_title():
    tournament = drawn("groups", 6, seeded=True, groups=3, advancing=1)
    beat(tournament, 1, 6)
    for one in (1, 6):
        changes.withdraw(tournament, tournament.entrants[one])
    play_out(tournament, random.Random(0), 0)
    changes.reinstate(tournament, tournament.entrants[1], keep_round=True)
    assert rows(tournament)[1].place == 3


def test_a_late_entrant_joins_the_smallest_group_until_the_knockout_has_begun():
    before = after_groups(7)
    changes.enter(after := before.successor(), ["Late"])
    check(after)
    assert (after.groups[0], len(changes.undone(before, after))) == ((1, 4, 5, 8), 2)
    with pytest.raises(TavlaError, match="no free place"):
        changes.enter(before.successor(), ["Late"], keep_round=True)
    score(before, before.due()[0])
    with pytest.raises(TavlaError, match="no free place"):
        changes.enter(before, ["Late"])


def test_the_knockout_can_be_given_its_lengths_before_its_players():
    tournament = drawn("groups", 8, seeded=True)
    assert groups.origins(tournament)["main-1-0"] == ((0, 1), (1, 2))
    changes.set_round(tournament, "main", 4, 7, None)
    changes.set_round(tournament, "group", 1, 3, None)
    lengths = Counter(p.length for p in matches(play_out(tournament, random.Random(0), 0)))
    assert lengths == {3: 4, 5: 9, 7: 2}


def test_all_get_a_place_also_when_the_final_is_not_played():
    tournament = after_groups()
    assert [row.place for row in standings(tournament)] == [1, 1, 3, 3, 5, 5, 7, 7]
    beat(tournament, 3, 1)
    beat(tournament, 2, 4)
    changes.finish(ended := tournament.successor())
    assert winners(ended) == [2, 3]
    score(ended, ended.pairings["main-2-0"])
    assert [row.place for row in rows(ended).values()] == [1, 2, 3, 3, 5, 5, 7, 7]
