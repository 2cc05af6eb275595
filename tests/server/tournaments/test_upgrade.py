import json

import pytest

from tavla.server.db.transactions import snapshot
from tavla.server.tournaments.own_views import own_scores

from support.accounts import contents
from support.released import as_released
from support.server import Server, eventually
from support.tournaments import between, read

AYSE, ISIL, NIGHT = "45026ca0c6d13337", "540e496696ef2388", "a219b2f9fbde"
SLOW = pytest.mark.thorough, pytest.mark.before_release
UNFINISHED = "906cd3fcf542e850af74"
# Nobody has read a rating since two results. Işıl joined under another name, and Ayşe is linked.
EARLIER = f"""
    DELETE FROM ratings;
    UPDATE results SET number = NULL;
    UPDATE players SET rating = 1500, experience = 0;
    INSERT INTO tournament_results
        (tournament_id, id, finished_at, length, winner, player_0, player_1, score_0, score_1)
        VALUES ('{NIGHT}', 'x', 2e9, 1, 1, '{ISIL}', '{AYSE}', 0, 1);
    UPDATE entrants SET name = 'Eski ad' WHERE id = 4;
    UPDATE entrants SET player_id = '{AYSE}' WHERE id = 1
"""


def test_an_upgrade_counts_waiting_results_and_keeps_only_typed_names(location, tmp_path):
    as_released("0.2.0", location, tmp_path, *EARLIER.split(";"))
    with Server(location) as server:

        def profile():
            return server.request("GET", f"/api/players/{AYSE}/profile").json()

        eventually(lambda: profile()["player"]["experience"] == 2)
        assert (profile()["history"], profile()["player"]["rating"]) == ([1510, 1519.87], 1519.87)
        view = read(server, {"id": NIGHT})
        assert {row["name"] for row in view["standings"]} == {"Daan", "Ömer", "Şule", "Işıl"}
        assert any(pairing["score"] for pairing in view["pairings"])
    assert "Eski ad" not in str(contents(location))


def stored_score(pairing, table):
    """Ayşe has beaten Işıl, in a match that had this table."""
    return (
        f"""UPDATE pairings SET outcome = 'played', winner = 0, score = '[5, 3]',
        table_id = '{table}' WHERE id = '{pairing}'""",
        f"""INSERT INTO tournament_results (tournament_id, id, finished_at, length, winner,
        player_0, player_1, score_0, score_1)
        VALUES ('{NIGHT}', '{pairing}', 2e9, 5, 0, '{AYSE}', '{ISIL}', 5, 3)""",
    )


@pytest.mark.parametrize(
    ("kind", "stands", "answer"),
    [
        ("online", True, "accept"),
        pytest.param("confirm", False, "accept", marks=SLOW),
        pytest.param("score", False, None, marks=SLOW),
    ],
)
def test_an_upgrade_keeps_a_rated_score_and_reads_who_accepted_it(tmp_path, kind, stands, answer):
    match = {"draw": "main", "round": 2, "entrants": [1, 4]}
    line = json.dumps({"kind": kind, "match": match})
    as_released(
        "0.2.0",
        f"sqlite:///{tmp_path}/tavla.db",
        tmp_path,
        f"UPDATE entrants SET player_id = '{AYSE}' WHERE id = 1",
        f"UPDATE pairings SET table_id = '{UNFINISHED}' WHERE id = '3-4-3'",
        f"INSERT INTO tournament_log VALUES ('{NIGHT}', 5, 0, '{AYSE}', '{line}')",
        *stored_score("2-1-4", "gone"),
    )
    with Server(tmp_path / "tavla.db") as server:
        view = read(server, {"id": NIGHT})
        assert not any(row["must_agree"] for row in view["standings"])
        assert (between(view, "Daan", "Işıl")["stands"], server.view(UNFINISHED)["rated"]) == (
            stands,
            True,
        )
        with snapshot(server.stored) as connection:
            (own,) = own_scores(connection, ISIL, None)
        assert (own["id"], own["counts"], own["answer"]) == ("2-1-4:1:4", True, answer)
