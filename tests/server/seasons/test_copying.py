"""A second `tavla copy` leaves a season that is there as it is, and brings back no erased name."""

import pytest
import sqlalchemy as sa

from tavla.server.db.connect import open_database
from tavla.server.db.transactions import transaction
from tavla.server.owner import comparing, copying
from tavla.server.roster import store as roster
from tavla.server.seasons.saving import anonymise

from support.accounts import contents
from support.players import new_player
from support.seasons import new_season, played_night


@pytest.mark.thorough
@pytest.mark.before_release
def test_a_second_copy_adds_only_whole_seasons_and_no_erased_name(own_server, tmp_path):
    secretary, both = (
        new_player(own_server),
        (own_server.stored, open_database(str(tmp_path / "new"))),
    )
    winter = new_season(secretary, ["Zümrüt", "Can"])
    copying.copy_players(*both)
    assert copying.copy_seasons(*both) == 1
    with transaction(both[1]) as connection:
        anonymise(connection, {roster.load(connection, winter["id"]).members[1].person}, sa.true())
    played_night(secretary, winter, ["Can", "Emre"], name="Son gece")
    played_night(
        secretary, new_season(secretary, earlier=winter["id"], name="Bahar"), ["Zümrüt", "Can"]
    )
    assert (copying.copy_tournaments(*both), copying.copy_seasons(*both)) == (0, 1)
    copied = contents(tmp_path / "new")
    assert len(copied["tournaments"]) == len(copied["season_results"]) == 1
    assert "Zümrüt" not in str(copied)
    left = comparing.differences(*both, both_ways=False).values()
    assert "tournament 'Son gece': missing in the other database" in left
    assert "season 'Kış sezonu': different in the other database, which keeps its own" in left
    both[1].dispose()
