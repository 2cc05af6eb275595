"""A club's page keeps the site, plays on it while the server is away, and sends the matches on."""

import json

import pytest
from playwright.sync_api import expect

from tavla.server.web.auth import COOKIE

from support.alone import HURRIED
from support.browser import HOME_NETWORK, PHONE, Profile, Visitor
from support.players import new_player
from support.positions import START
from support.relay import CountingRelay
from support.server import Server, against, eventually

pytestmark = pytest.mark.thorough

READY, AWAY = "Ready for offline", "The club is away"
STORE = """async (entries) => {
    const files = document.querySelector("script[src]").src;
    const { read, write } = await import(new URL("device/storage.js", files));
    await write(Object.entries(entries), []);
    return Object.fromEntries((await read("")).value);
}"""


@pytest.fixture
def club(tmp_path, site, loaded_engine):
    settings = {"site": site, "public_url": f"http://{HOME_NETWORK}"}
    with Server(tmp_path / "tavla.db", settings, engine=loaded_engine) as running:
        yield running


@pytest.fixture
def member(browser, club):
    """Ayşe at her phone, which reaches the club through her `relay`."""
    with CountingRelay(club.port) as relay:
        profile = Profile(browser, relay.url, service_workers="allow", **PHONE)
        profile.context.add_init_script(HURRIED)
        account = new_player(club, "Ayşe")
        person = Visitor(profile, club, PHONE, {"length": 1}, account.token, relay.url)
        person.account, person.relay = account, relay
        yield person
        person.context.close()
    person.forget("Failed to load resource|WebSocket|when fetching the script|status 502")
    assert person.problems == []


def reviews_of(account):
    return account.request("GET", "/api/reviews?limit=9").json()["reviews"]


def is_on_device(person):
    return "/device/" in person.page.url


@pytest.mark.before_release
def test_a_match_on_the_bus_joins_her_reviews(member):
    page = member.go().page
    member.sees(" MB", ".keep")
    page.wait_for_load_state("networkidle")
    assert member.relay.received < 200_000  # with her top bar, which follows the first screen
    member.relay.fault = "502"
    member.choose("Keep on this device")
    member.sees("does not answer", ".keep")
    member.relay.fault = None
    member.choose("Keep on this device")
    member.sees(READY, ".keep")
    page.wait_for_load_state("networkidle")  # those of the terms' dialog have come

    member.relay.fault = "silence"  # of which the page knows nothing yet
    with member.terms() as terms:
        terms.get_by_label("Beginner").check()
    member.choose("Play")
    page.locator(".stage[data-phase]").wait_for()
    member.sees("Beginner")
    table = member.table_id
    assert is_on_device(member)

    expect(member.go().page.get_by_text(AWAY)).to_be_visible()
    member.sees("Resume a match", ".resume")
    member.relay.fault = None
    member.sees("Resume on this device", ".resume.on-device")
    assert not is_on_device(member)
    member.press(page.get_by_text("Delete or save"))
    expect(page.get_by_text("The club is back")).to_be_visible()
    member.press(page.locator(".resume").get_by_role("button", name="Delete"))
    member.choose("Cancel")
    member.back()
    member.press(page.locator(".on-device li a"))
    while member.settle() != "play":
        member.take_turn()
    member.take_turn()
    assert (is_on_device(member), member.table_id) == (True, table)
    member.choose("Menu", "Resign")
    member.do("Give up 2 points (mars)")
    member.go().sees("A match from this device has joined your reviews", ".keep-notes")
    (review,) = reviews_of(member.account)
    assert review["mine"] == 0
    eventually(lambda: reviews_of(member.account)[0]["counted"])

    member.relay.fault = "502"
    page.evaluate("dispatchEvent(new Event('offline'))")
    expect(page.get_by_text(AWAY)).to_be_visible()
    expect(member.button("Remove the download")).to_be_hidden()
    member.relay.fault = None
    expect(page.get_by_text(AWAY)).to_be_hidden()
    member.choose("Remove the download")
    member.button("Keep on this device").wait_for()
    assert [name for name in page.evaluate("caches.keys()") if "/device/" in name] == []
    member.go("review").sees("You – Computer", "main")


def test_each_finished_match_goes_once_to_whoever_played_it(member, club):
    def record():
        table = club.table(against(1), length=1, start=START.id)
        club.act(table, "resign", player=0, points=2)
        return club.http.get(f"/api/v1/tables/{table}/record").text

    def become(account):
        member.context.add_cookies([{"name": COOKIE, "value": account.token, "url": member.url}])
        member.reload()

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page, other = member.go().page, new_player(club, "Bora")
    page.evaluate("localStorage['tavla.club.1'] = `removed ${location.origin}/device/`")
    hers = json.dumps({"player": member.account.id, "owners": {}})
    page.evaluate(STORE, {"club": hers, "unsent/a": "no match", "unsent/b": record()})

    become(other)
    eventually(lambda: other.id in page.evaluate(STORE, {})["club"], 60)
    assert ([*page.evaluate(STORE, {})], reviews_of(other)) == (
        ["club", "unsent/a", "unsent/b"],
        [],
    )

    member.context.route("**/reviews/own?name=tavla-b.json", lose_the_reply, times=1)
    become(member.account)
    member.new_tab().goto(member.url)
    member.sees("still waiting to join your reviews", ".keep-notes")
    eventually(lambda: [*page.evaluate(STORE, {})] == ["club", "unsent/a"], 60)
    (review,) = reviews_of(member.account)

    member.account.request("DELETE", f"/api/v1/reviews/{review['id']}").raise_for_status()
    member.reload()
    member.sees("still waiting to join your reviews", ".keep-notes")
    assert reviews_of(member.account) == reviews_of(other) == []


def test_it_is_not_offered_where_it_cannot_be_kept_or_run(member, club):
    member.page.add_init_script("if (location.search) delete window.WebAssembly")
    for url in (f"{member.url}/?old", f"http://{HOME_NETWORK}:{club.port}/"):
        member.open(url)
        member.button("Play").wait_for()
        expect(member.page.locator(".keep")).to_have_count(0)
