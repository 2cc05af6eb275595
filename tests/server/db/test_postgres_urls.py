import traceback

import pytest

from tavla import TavlaError
from tavla.server.db.connect import open_database


@pytest.mark.parametrize("password", ["ab/gizli", "ab@gizli", "ab%gizli", "a?b@gizli", "a/b?gizli"])
def test_a_password_that_libpq_would_misread_is_refused_and_not_shown(password, monkeypatch):
    monkeypatch.delattr("sqlalchemy.create_engine")  # no part of it may be taken for a host
    with pytest.raises(TavlaError, match=r"cannot read the URL.*%2F") as refusal:
        open_database(f"postgresql://tavla:{password}@127.0.0.1/club")
    assert "gizli" not in "".join(traceback.format_exception(refusal.value))


def test_an_at_sign_may_stand_in_an_option(postgres):
    open_database(f"{postgres.new_database()}?application_name=club@home").dispose()
