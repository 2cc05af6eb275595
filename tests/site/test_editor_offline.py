"""The editor's counts, map, IDs and picture on a device without a network."""

import contextlib

import pytest

from tavla import Position

from support.other_browsers import Firefox, WebKit
from support.picture import copy_id_and_picture
from support.plain_player import PlainPlayer

pytestmark = [pytest.mark.thorough, pytest.mark.before_release]

RACE = Position.from_points({13: 2, 8: 3, 6: 5, 5: 3, 4: 2}, {6: 5, 5: 5, 3: 4})


@pytest.mark.parametrize("kind", [Firefox, WebKit])  # headless Chromium refuses the clipboard
def test_a_race_is_counted_mapped_and_copied_offline(kind, file_host, tmp_path, require):
    require(kind.program, kind.__name__)
    with contextlib.ExitStack() as stack:
        player = PlainPlayer(kind(stack, tmp_path))
        player.open(file_host.url)
        player.find(".keeping", "Ready for offline")
        player.browser.quit()
    file_host.stop()

    with contextlib.ExitStack() as stack:
        player = PlainPlayer(kind(stack, tmp_path))
        player.open(f"{file_host.url}#/position/{RACE.xgid}?roll=31")
        player.find(".side-counts p", "EPC ≈110.2 (+7.2)")
        player.find(".side-counts p", "EPC 75.4 (+8.4)")
        player.press(".modes label", "Roll by roll")
        player.press('.maps[aria-busy="false"] td button')
        player.find(".replies", "at 2 plies")
        player.look("reply")
        copy_id_and_picture(player)
