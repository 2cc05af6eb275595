"""The tests in JavaScript. `node --test tests/client/` runs them too."""

import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name
)
def test_in_node(node, file):
    ran = subprocess.run([node, file], capture_output=True, encoding="utf-8", check=False)
    assert ran.returncode == 0, ran.stdout + ran.stderr
