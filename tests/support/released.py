"""The samples of what each release stored."""

from pathlib import Path

import pytest


def releases_with(name):
    """Run a test for each release's folder that has this file."""
    folders = sorted(path.parent for path in Path(__file__).parents[1].glob(f"released/*/{name}"))
    assert folders
    return pytest.mark.parametrize("release", folders, ids=lambda path: path.name)
