import re
from pathlib import Path

import tavla

SOURCES = Path(tavla.__file__).parent / "client" / "js"
CHANGE = re.compile(r"location\.(assign\(|replace\(|hash = )|history\.(push|replace)State")
# These two leave the page, for the static site and for the club.
EXPECTED = {"ui/address.js", "features/offline/handover.js", "features/offline/site.js"}


def test_one_module_changes_the_address():
    """Any other change could race with going back over a dialog's entry in the history."""
    found = (path for path in SOURCES.rglob("*.js") if CHANGE.search(path.read_text()))
    assert {path.relative_to(SOURCES).as_posix() for path in found} == EXPECTED
