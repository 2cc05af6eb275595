"""A season's members and its count, without a server."""

import pytest

from tavla.club.season import counting, members
from tavla.club.season.model import MAX_MEMBERS, MAX_SPELLINGS, Night, Scoring, Season
from tavla.club.tournament import changes
from tavla.rules.errors import TavlaError

from support.draws import beat, drawn


def season_of(names, **scoring):
    members.admit(season := Season("s", 0, "Kış", Scoring(**scoring)), names)
    return season


def table_after(season, *nights):
    """Each night is a place by name."""
    places = [[(season.named(name).id, place) for name, place in one.items()] for one in nights]
    results = [Night(str(number), number, own, [], []) for number, own in enumerate(places)]
    season.totals = counting.count(season, results)
    return [(place, one.name, total.points) for place, one, total in counting.with_places(season)]


def refusal(change, *arguments):
    with pytest.raises(TavlaError) as refused:
        change(*arguments)
    return refused.value.code


def links(season):
    return {member.name: member.player_id for member in season.people()}


def test_ties_go_to_the_most_firsts_and_then_seconds_and_are_else_shared():
    season = season_of("ABCDEFG", points=(4, 2), attendance=0)
    nights = {"C": 1, "A": 2, "B": 2, "D": 2, "E": 9}, {"A": 2, "B": 2, "D": 2}, {"D": 3}
    assert table_after(season, *nights) == [
        *[(1, "C", 4), (2, "D", 4), (3, "A", 4), (3, "B", 4)],
        *[(5, "E", 0), (6, "F", 0), (6, "G", 0)],
    ]


def test_equal_sums_of_decimal_points_are_level():
    season = season_of("AB", points=(0.3, 0.2, 0.1), attendance=0)
    assert table_after(season, {"A": 1, "B": 2}, {"B": 3}) == [(1, "A", 0.3), (2, "B", 0.3)]


def test_only_the_best_nights_give_points_and_all_break_ties():
    nights = {"A": 1, "B": 2}, {"A": 4, "B": 1}, {"A": 2, "B": 3}
    assert table_after(season_of("AB", best=2), *nights) == [(1, "B", 18), (2, "A", 18)]
    assert counting.counted(Scoring(best=2), {"x": 3, "y": 1, "z": 3}) == {"x", "y"}


def test_who_was_entered_and_came_to_no_match_gets_no_points():
    night = drawn("knockout", 3, seeded=True)
    night.entrants = {n: one._replace(member_id=n) for n, one in night.entrants.items()}
    changes.withdraw(night, night.entrants[1])
    beat(night, 2, 3)
    totals = counting.count(season_of("ABC"), [counting.night_of("night", 0, night)])
    assert {one: total.points for one, total in totals.items()} == {2: 11, 3: 7}


def test_a_phones_apostrophe_or_hyphen_makes_no_second_member():
    season = season_of(["O'Neill", "Smit-de Boer", "O\u2018Neill"])
    found = members.admit(season, ["o\u2019neill", "Smit\u2011de Boer"])
    assert ([one.id for one in found], len(season.members)) == ([1, 2], 2)


def test_a_member_keeps_her_row_when_a_guests_spelling_stays():
    members.admit(season := season_of(["Ayse"]), ["Ayşe"], as_guests=True)
    members.merge(season, 1, 2)
    assert table_after(season, {"Ayse": 1}) == [(1, "Ayşe", 11)]


def test_undoing_a_merge_gives_back_the_spellings_and_the_link_that_came_with_it():
    season = season_of(["Ayse", "Ayşe", "Ali"])
    members.link(season, "her", 1)
    members.merge(season, 1, 2)
    members.merge(season, 2, 3)
    assert links(season) == {"Ali": "her"}
    members.unmerge(season, 2)
    assert links(season) == {"Ayşe": "her", "Ali": None}
    members.link(season, "him", 3)
    assert refusal(members.merge, season, 1, 3) == "merge_linked"
    members.unmerge(season, 1)
    assert links(season) == {"Ayse": "her", "Ayşe": None, "Ali": "him"}
    members.merge(season, 2, 3)
    members.unmerge(season, 2)
    assert links(season)["Ali"] == "him"


def test_a_rename_takes_no_other_members_name_and_swaps_with_her_own_spelling():
    season = season_of(["Ayse", "Ayşe", "Ali"])
    members.merge(season, 2, 1)
    assert refusal(members.rename, season, 3, "AYŞE") == "member_exists"
    members.rename(season, 1, "Ayşe")
    assert [season.main(one.id).name for one in members.admit(season, ["ayse"])] == ["Ayşe"]


def test_a_player_has_one_member_and_a_link_drops_the_other_requests_for_her():
    season = season_of("AB")
    for player in ("her", "other"):
        members.ask(season, player, 1)
    members.approve(season, "her")
    assert season.requests == {}
    assert refusal(members.ask, season, "other", 1) == "member_linked"
    assert refusal(members.ask, season, "her", 2) == "player_linked"


def test_a_member_who_has_gone_on_as_another_player_outlives_the_first():
    season = season_of(["Ayşe"])
    joined = members.admit_player(season, "old", "Ayse")
    assert members.drop_player(season, "old") == {joined.person}
    members.link(season, "new", 1)
    members.merge(season, joined.id, 1)
    assert members.drop_player(season, "old") == set()
    assert season.members[joined.id].named_after == "new"


def test_a_season_has_its_limits_and_uses_no_number_twice():
    season = season_of([f"Üye {number}" for number in range(MAX_MEMBERS)])
    assert refusal(members.admit, season, ["Ali"]) == "too_many_members"
    for number in range(2, MAX_SPELLINGS + 1):
        members.merge(season, number, 1)
    assert refusal(members.merge, season, 1, MAX_MEMBERS) == "too_many_spellings"
    members.remove(season, MAX_MEMBERS)
    assert [one.id for one in members.admit(season, ["üye 0", "Ali"])] == [1, MAX_MEMBERS + 1]
