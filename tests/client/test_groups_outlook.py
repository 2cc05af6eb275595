"""The form foretells the groups that the draw will make."""

from support.players import new_player
from support.tournaments import started


def test_the_form_counts_groups_as_the_draw_does(server, script):
    host = new_player(server)
    for entrants, advancing in [(3, 2), (6, 1), (6, 3), (9, 2), (10, 2), (14, 4), (22, 2)]:
        names = [f"P{number}" for number in range(entrants)]
        night = started(host, names, format="groups", advancing=advancing)
        told = script.call("components/club/terms-words.js", "usualGroups", entrants, advancing)
        assert told == len({row["group"] for row in night["standings"]})
