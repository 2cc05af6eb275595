import pytest


@pytest.fixture
def real_matches(request):
    """Other programs' files under `--matches`, and those in a folder `cases` beside it."""
    folder = request.config.getoption("--matches")
    paths = [*folder.rglob("*-[0-9].*"), *(folder.parent / "cases").glob("*")]
    others = ("names-", "dead-cube-xgid", "README")
    found = sorted(path for path in paths if not path.name.startswith(others))
    return found or pytest.skip("no --matches")
