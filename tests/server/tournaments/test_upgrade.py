from support.accounts import contents
from support.released import as_released
from support.server import Server, eventually
from support.tournaments import read

AYSE, ISIL, NIGHT = "45026ca0c6d13337", "540e496696ef2388", "a219b2f9fbde"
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
