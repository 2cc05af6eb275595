"""One visit, and then all that a phone must do without a signal, in each of the three engines."""

import contextlib

import pytest

from support.other_browsers import Chromium, Firefox, WebKit
from support.plain_player import PlainPlayer

pytestmark = pytest.mark.thorough

SHOWN = """(() => {
    const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    return {
        address: location.hash,
        sequence: document.querySelector(".stage").dataset.sequence,
        checkers: all(".checker", ({ dataset }) => dataset.at).sort(),
        dice: all(".dice > g > .die:nth-child(2)", ({ dataset }) => dataset.face).sort(),
        moves: all(".moves li", ({ textContent }) => textContent),
    };
})()"""


# CI takes the iPhone's engine, and the site's other tests use Chromium.
OTHERS = [pytest.param(kind, marks=pytest.mark.before_release) for kind in (Chromium, Firefox)]
_VERY_BAD_PLAYS = """document.querySelector(".figures [aria-pressed=true]")
    .closest("tr").lastChild.textContent"""


@pytest.mark.parametrize("kind", [WebKit, *OTHERS])
def test_a_match_is_played_reviewed_and_practised_offline(kind, file_host, tmp_path, require):
    require(kind.program, kind.__name__)
    with contextlib.ExitStack() as stack:
        player = PlainPlayer(kind(stack, tmp_path))
        player.open(file_host.url)
        player.find(".keeping", "Ready for offline")
        player.look("ready")
        player.assert_no_problems()
        player.keep_settings(level=5, length=1, speed="instant")
        player.browser.quit()
    file_host.stop()

    with contextlib.ExitStack() as stack:
        player = PlainPlayer(kind(stack, tmp_path))
        player.open(file_host.url)
        player.press(".hero .primary")
        assert player.play_until(lambda phase, events: phase == "play" and events > 16) == "play"
        shown = player.evaluate(SHOWN)
        assert len(shown["checkers"]) == 30
        assert all(shown.values())
        player.assert_no_problems()
        player.browser.kill_tab()

        player.open(file_host.url)
        # The link on the board stays put, while notes that come late push the list down.
        player.press(f'.last-match a[href="{shown["address"]}"]', "level 5")
        player.play_until(lambda *_: True)
        assert player.evaluate(SHOWN) == shown
        player.look("resumed")
        player.play_until(lambda *_: False)
        player.find(".stage", "Dice checked ✓")
        player.look("end")
        # The resumed screen may have been the stored view. These moves are from the stored events.
        *before, first = player.evaluate(SHOWN)["moves"][: len(shown["moves"]) + 1]
        assert (before, sorted(first[0:3:2])) == (shown["moves"], shown["dice"][:2])

        player.press(".buttons button", "Review")
        player.find("button", "Practise my mistakes")
        player.look("review")
        if int(player.evaluate(_VERY_BAD_PLAYS)):
            player.press("button:enabled", "Practise my mistakes")
        else:  # the dice can leave her no mistake that is sure to become a puzzle
            player.evaluate("void (location.hash = '#/practise/openings')")
        player.find(".practice .can-move")
        while player.evaluate("!!document.querySelector('.can-move')"):
            player.press(".can-move")
            player.find(".practice")
        player.press('.buttons .primary[aria-disabled="false"]', "Confirm")
        player.find('.practice[data-outcome]:not([data-outcome=""])')
        player.look("practice")
        assert (
            player.evaluate("document.querySelectorAll('.round :is(.right, .wrong)').length") == 1
        )
        player.assert_no_problems()
