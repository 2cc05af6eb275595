"""An SQLite file has one server. test_crashes.py shows that a kill frees it for the next."""

import pytest

from tavla import TavlaError
from tavla.server.db.connect import is_served, open_database, serving_database


def test_a_second_server_is_refused_under_any_name_of_the_file_until_the_first_ends(tmp_path):
    (link := tmp_path / "link.db").symlink_to(path := tmp_path / "tavla.db")
    assert not is_served(str(path))
    with serving_database(str(path)) as database:
        assert is_served(str(link))
        open_database(str(link)).dispose()
        with pytest.raises(TavlaError, match="another Tavla is serving"):
            serving_database(f"sqlite:///{link}").__enter__()
        database.dispose()
    assert not is_served(str(path))
