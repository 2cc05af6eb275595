"""A match and a challenge in Firefox and WebKit. TAVLA_SCREENSHOTS names a folder for pictures."""

import contextlib

import pytest

from tavla.server.web.auth import COOKIE

from support.other_browsers import Firefox, WebKit
from support.plain_player import PlainPlayer
from support.players import new_player, running_table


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


@pytest.mark.thorough
@pytest.mark.before_release
@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_a_challenge_beside_a_running_clock(kind, server, tmp_path, require):
    require(kind.program, kind.__name__)
    she, rival, challenger = (new_player(server) for _ in range(3))
    running_table(she, rival, on_turn=she, clock={"delay": 0, "reserve": 600})
    with contextlib.ExitStack() as stack:
        player = PlainPlayer(kind(stack, tmp_path))
        player.browser.open(f"{server.url}/icon.svg")
        player.evaluate(f"document.cookie = '{COOKIE}={she.token}'")
        player.open(f"{server.url}/#/review")
        player.find(".match-bar a", rival.name)
        challenger.request("POST", "/api/v1/lobby/offers", json={"opponent": she.name})
        player.press(".call:not([aria-disabled]) .primary", "Accept")
        player.find("dialog .top-bar .match-bar a", rival.name)
        player.look("another")
        player.press("dialog .commands button", "Play both")
        player.find(".stage", challenger.name)
        player.find("body > .top-bar .match-bar a", "Your turn")
        player.look("both")
        player.assert_no_problems()
