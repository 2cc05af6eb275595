"""The samples of what each release stored."""

from pathlib import Path

import pytest


def releases_with(name):
    """Run a test for each release's folder that has this file."""
    releases = sorted(Path(__file__).parents[1].glob("released/*"))
    folders = [folder for folder in releases if (folder / name).exists()]
    assert folders
    return pytest.mark.parametrize("release", folders, ids=lambda path: path.name)
