import platformdirs
import pytest


@pytest.fixture(autouse=True)
def kept(tmp_path, monkeypatch):
    """Lists the files that bots have kept, in a data folder of this test's own."""
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "tavla")
    return lambda: sorted((tmp_path / "tavla" / "bots").glob("*"))
