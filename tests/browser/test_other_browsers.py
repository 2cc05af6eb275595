"""A match in Firefox and in WebKit. TAVLA_SCREENSHOTS names a folder for pictures of it."""

import contextlib

import pytest

from support.other_browsers import Firefox, WebKit
from support.plain_player import PlainPlayer


@pytest.mark.thorough
@pytest.mark.parametrize("events", [10, 1000])
@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_a_match_against_the_computer(kind, events, server, tmp_path, require):
    require(kind.program, kind.__name__)
    with contextlib.ExitStack() as stack:
        player = PlainPlayer(kind(stack, tmp_path))
        player.browser.open(f"{server.url}/icon.svg")
        player.keep_settings(speed="instant", length=1, level=1, theme="dark")
        player.open(server.url)
        player.press(".hero .primary")
        if player.play_until(lambda _, sequence: sequence >= events) != "over":
            player.look("turn")
            player.press(".tools > :last-child")
            player.look("dialog")
            player.press(".giving-up button")
            player.press(".commands button:nth-last-child(2)")
        player.find(".stage", "Dice checked ✓")
        player.look("end")
        player.assert_no_problems()
