"""From a plain start to a match with a friend, by presses alone."""

import os
import shlex
import shutil

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP, PHONE, Profile, Visitor, find_chromium, launch
from support.command import TAVLA
from support.hosting import Desktop, caddy, two_machines

OPEN = """async () => {
    const [headers, body] = [{ "content-type": "application/json" }, '{"network": true}'];
    return (await fetch("/api/owner/access", { method: "POST", headers, body })).status;
}"""


def invite(owner):
    with owner.terms() as terms:
        terms.get_by_label("Friend by link").check()
        terms.get_by_label("Your name").fill("Ayşe")
    owner.button("Play").click()
    return owner.page.get_by_label("Link", exact=True)


def join_and_throw(owner, friend, link):
    friend.open(link)
    friend.page.get_by_label("Your name").fill("Daan")
    friend.press(friend.page.locator("dialog .primary"))
    owner.sees("Daan", ".seat-1")
    owner.button("Throw").click()
    friend.page.locator('.stage:not([data-sequence="0"])').wait_for()
    assert friend.page.evaluate(OPEN) == 403


@pytest.mark.thorough
@pytest.mark.parametrize("restarts", [False, True])
def test_a_friend_joins_over_the_home_network_until_it_is_closed(
    playwright, server, tmp_path, require, restarts
):
    if os.geteuid():
        pytest.skip("only root can make network namespaces")
    chromium = find_chromium("chromium-headless-shell")
    require(shutil.which("ip") and chromium and server, "iproute2 and Chromium")

    def browser_on(machine):
        program = tmp_path / machine[-1]
        program.write_text(f'#!/bin/sh\nexec {shlex.join([*machine, chromium])} "$@"\n')
        program.chmod(0o755)
        return launch(playwright, program=program)

    with (
        two_machines("192.168.77.2", "192.168.77.3") as (laptop, phone),
        Desktop(tmp_path / "tavla.db", (*laptop, *TAVLA)) as desktop,
        browser_on(laptop) as at_laptop,
        browser_on(phone) as at_phone,
    ):
        address = f"http://192.168.77.2:{desktop.port}"
        owner = Visitor(Profile(at_laptop, desktop.url, **DESKTOP), desktop, token=None)
        friend = Visitor(
            Profile(at_phone, address, **PHONE), desktop, PHONE, token=None, url=address
        )

        def assert_closed():
            with pytest.raises(Exception, match="CONNECTION_REFUSED"):
                friend.context.new_page().goto(address)

        assert_closed()
        owner.open(desktop.link)
        link = invite(owner)
        owner.button("Open to my network").dblclick()
        expect(owner.page.get_by_role("img", name="QR code")).to_be_visible()
        assert link.input_value() == f"{address}/#/table/{owner.table_id}"
        join_and_throw(owner, friend, link.input_value())

        owner.go().page.get_by_text("Friends can reach this Tavla").click()
        owner.button("Stop letting them in").click()
        owner.page.locator("dialog").get_by_text("Stop letting them in").click()
        friend.sees("does not answer", ".notice")
        assert_closed()
        owner.go(f"table/{friend.table_id}")
        for is_restarted in sorted({False, restarts}):
            if is_restarted:
                assert owner.problems == []
                desktop.kill()
                desktop.start()  # closed again
            owner.sees("Daan cannot reach Tavla", "dialog")  # before he could claim the game
            friend.sees("does not answer", ".notice")
            owner.button("Open to my network").click()
            expect(friend.page.locator(".notice")).to_be_empty()
        assert restarts or owner.problems == []


@pytest.mark.thorough
def test_a_friend_abroad_joins_through_caddy_at_a_turkish_name(visit, tmp_path, require):
    require(shutil.which("caddy"), "Caddy")
    with (
        Desktop(tmp_path / "tavla.db") as desktop,
        caddy(tmp_path, "tavla.xn--kulp-2ra.example", desktop) as url,
    ):
        owner = visit(at=desktop, token=None)
        owner.open(desktop.link)
        owner.page.get_by_text("Let friends in").click()
        owner.page.get_by_label("Public address").fill(url.replace("xn--kulp-2ra", "kulüp"))
        owner.button("Use it").click()
        owner.sees("Your invitations have this address", "main")
        link = invite(owner.go()).input_value()
        assert link == f"{url}/#/table/{owner.table_id}"
        friend = visit(
            PHONE, at=desktop, url=url, token=None, options={"ignore_https_errors": True}
        )
        join_and_throw(owner, friend, link)
        assert all(cookie["secure"] for cookie in friend.context.cookies())
        for visitor in (owner, friend):
            visitor.context.close()
        friend.assert_only_refusals(403)
