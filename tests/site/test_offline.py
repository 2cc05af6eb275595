"""The static site's download, its upgrades, and the browsers that cannot keep or run it."""

import gzip
import hashlib
import json
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.alone import HURRIED, Alone, first_screen
from support.browser import HOME_NETWORK
from support.file_host import FileHost
from support.server import eventually

pytestmark = pytest.mark.thorough

READY, NEWER = "Ready for offline", "0123456789ab"
VERSION = "document.querySelector('script[src]').src.match(/client.(\\w+)/)[1]"
KEPT = "async () => (await caches.keys()).map((name) => name.split(' ').at(-1))"
WITHOUT_PYTHON = "Worker = class extends EventTarget { postMessage() {} terminate() {} };"  # faster
A_DAY_LATER = "{ const now = Date.now; Date.now = () => now() + 25 * 3600e3; }"


def listing_of(folder):
    return json.loads((folder / "site.json").read_text())


def without_packs(site, folder):
    """A small copy, which cannot start Python: each pack has only its last piece."""
    listing = listing_of(site)
    gone = {path for paths in listing["packs"].values() for path in paths[:-1]}
    listing["packs"] = {name: paths[-1:] for name, paths in listing["packs"].items()}
    listing["files"] = [file for file in listing["files"] if file["path"] not in gone]
    shutil.copytree(site, folder, ignore=lambda *_: [Path(path).name for path in gone])
    (folder / "site.json").write_text(json.dumps(listing))
    return folder


def publish_newer(site, folder, piece=b"newer"):
    """The site with another headline, and another study pack. The old files are gone."""
    listing = listing_of(site)
    old, study = listing["version"], listing["packs"]["study"][-1]
    text = json.dumps(listing).replace(old, NEWER).replace(study, "packs/newer.bin")
    newer = json.loads(text)
    for before, file in zip(listing["files"], newer["files"], strict=True):
        content = (site / before["path"]).read_bytes().replace(old.encode(), NEWER.encode())
        if before["path"].endswith("text/en.bin"):
            content = gzip.compress(gzip.decompress(content).replace(b'"Learn"', b'"Lore"'))
        content = piece if before["path"] == study else content.replace(b'"Learn"', b'"Lore"')
        file |= {"bytes": len(content), "sha256": hashlib.sha256(content).hexdigest()}
        (folder / file["path"]).parent.mkdir(parents=True, exist_ok=True)
        (folder / file["path"]).write_bytes(content)
    (folder / "site.json").write_text(json.dumps(newer))
    return folder


@pytest.fixture
def keeping(browser):
    """A person whose browser has service workers. A script's error fails the test."""
    people = []

    def open_page(host, script=""):
        people.append(Alone(browser, host, service_workers="allow"))
        people[-1].context.add_init_script(HURRIED + script)
        return people[-1]

    yield open_page
    for person in people:
        person.context.close()
        person.forget("Failed to load resource|when fetching the script")
    assert [problem for person in people for problem in person.problems] == []


@pytest.mark.before_release
def test_a_download_goes_on_where_it_was_cut_and_then_needs_no_host(keeping, file_host, site):
    listing = listing_of(site)
    lost = listing["packs"]["study"][-1]
    file_host.refuses = lambda path: path == lost
    player = keeping(file_host)
    player.page.add_init_script(WITHOUT_PYTHON)
    player.go()
    play = player.page.locator(".invitation .primary")
    player.sees("Waiting for a connection", ".keeping")
    player.sees(f"of {sum(file['bytes'] for file in listing['files']) / 1e6:.1f} MB", ".keeping")
    places = [play.bounding_box(), player.page.locator(".home footer").bounding_box()]

    player.page.close()
    file_host.requests.clear()
    file_host.refuses = lambda _: False
    player.page = player.new_tab()
    player.go().sees(READY, ".keeping")
    assert [path for path in file_host.requests if path.startswith("packs/")] == [lost]
    now = [
        player.page.locator(one).bounding_box() for one in (".invitation .primary", ".home footer")
    ]
    assert now == places

    hanging = threading.Event()
    file_host.refuses = lambda _: hanging.wait()
    try:
        player.tools().send("Network.clearBrowserCache")
        player.open(f"{file_host.url}index.html?from=chat")
        player.sees(READY, ".keeping")
        player.start_match().roll()
    finally:
        hanging.set()


@pytest.mark.before_release
def test_a_screen_that_has_not_come_waits_for_the_host_and_not_its_cached_listing(
    keeping, file_host
):
    file_host.headers = {"cache-control": "max-age=600"}
    player = keeping(file_host)
    first_screen(player.page, file_host)
    file_host.refuses = lambda path: path != "site.json"
    player.page.evaluate("fetch('site.json').then((listing) => listing.text())")
    file_host.refuses = lambda _: True
    player.go("review").sees("not on the device yet", "h1")
    file_host.refuses = lambda _: False
    player.button("Choose files").wait_for()


@pytest.mark.before_release
def test_the_download_shows_its_progress_before_the_worker_has_its_script(keeping, file_host, site):
    last, released = listing_of(site)["packs"]["table"][-1], threading.Event()
    file_host.refuses = lambda path: (
        path.endswith(("device/worker.js", last)) and not released.wait()
    )
    player = keeping(file_host)
    try:
        player.go().choose("Play")
        player.sees("Starting Tavla…Downloading:", ".waiting-line")
    finally:
        released.set()


@pytest.mark.before_release
def test_a_wrong_file_is_not_kept_and_an_evicted_one_comes_again(keeping, site, tmp_path):
    folder = without_packs(site, tmp_path / "site")
    without_packs(site, folder / "other")
    piece = folder / listing_of(folder)["packs"]["study"][0]
    piece.write_bytes((right := piece.read_bytes())[::-1])
    with FileHost(folder) as host:
        player = keeping(host, WITHOUT_PYTHON)
        player.go().sees("files are incomplete", ".keeping")
        piece.write_bytes(right)
        player.sees(READY, ".keeping")

        other = player.new_tab()
        other.goto(f"{host.url}other/index.html")
        expect(other.locator(".keeping")).to_contain_text(READY)
        first, _ = other.evaluate("caches.keys()")  # neither site has deleted the other's
        host.stop()
        other.evaluate("(name) => caches.delete(name)", first)
        other.close()
        player.go("rules").go().sees("Waiting for a connection", ".keeping")
        host.start()
        player.sees(READY, ".keeping")


@pytest.mark.before_release
def test_an_upgrade_is_whole_and_waits_for_the_match(keeping, file_host, site, tmp_path):
    old, player = listing_of(site)["version"], keeping(file_host).go()
    player.sees(READY, ".keeping")
    player.start_match()
    newer = publish_newer(site, tmp_path)
    (newer / "packs/newer.bin").rename(newer / "late")
    file_host.folder = newer
    file_host.requests.clear()

    second = player.new_tab()
    second.add_init_script(WITHOUT_PYTHON + A_DAY_LATER)  # only the missing file holds it up
    second.goto(file_host.url)
    eventually(lambda: second.title() and file_host.requests.count("site.json") > 1, 60)
    assert "packs/newer.bin" in file_host.requests
    second.reload()
    expect(second.locator(".keeping")).to_contain_text(READY)
    assert second.evaluate(VERSION) == old
    second.close()

    (newer / "late").rename(newer / "packs/newer.bin")
    table = player.table_id
    player.go().sees("A new version is ready", ".keep-notes")
    unchanged = {"site.json", "worker.js", "index.html", "packs/newer.bin"}
    assert {path for path in set(file_host.requests) - unchanged if "text/" not in path} == set()
    player.go(f"table/{table}").reload()
    player.settle()
    assert player.page.evaluate(VERSION) == old

    second = player.new_tab()
    second.add_init_script(WITHOUT_PYTHON + A_DAY_LATER)
    second.goto(file_host.url)
    expect(second.locator("nav")).to_contain_text("Lore")
    expect(second.locator(".keeping")).to_contain_text(READY)
    second.close()
    player.go("review").button("Choose files").wait_for()  # with its own screens and study pack
    expect(player.page.locator("[aria-busy=true]")).to_have_count(0)
    expect(player.page.locator(".notice p")).to_have_count(0)
    player.go(f"table/{table}").roll()
    player.reload()
    assert player.page.evaluate(VERSION) == old

    player.go().choose("Update now")
    player.sees("Lore", "nav")
    eventually(lambda: player.go("rules").go().page.evaluate(KEPT) == [NEWER], 60)
    player.go(f"table/{table}").roll()


@pytest.mark.before_release
def test_a_download_that_does_not_fit_leaves_the_room_to_her_matches(keeping, file_host):
    player = keeping(file_host)
    quota = {"origin": f"http://127.0.0.1:{file_host.port}", "quotaSize": 3_000_000}
    player.tools().send("Storage.overrideQuotaForOrigin", quota)
    player.go().sees("no room", ".keeping")
    assert player.page.evaluate(KEPT) == []
    eventually(lambda: player.page.evaluate("navigator.storage.estimate()")["usage"] < 1_000_000)
    player.start_match().roll()


@pytest.mark.before_release
def test_an_upgrade_that_does_not_fit_is_told_and_the_old_version_stays(keeping, site, tmp_path):
    with FileHost(old := without_packs(site, tmp_path / "old")) as host:
        player = keeping(host, WITHOUT_PYTHON)
        quota = {"origin": f"http://127.0.0.1:{host.port}", "quotaSize": 9_000_000}
        player.tools().send("Storage.overrideQuotaForOrigin", quota)
        player.go().sees(READY, ".keeping")
        host.folder = publish_newer(old, tmp_path / "newer", bytes(9_000_000))
        player.go("rules").go().sees("no room for the new version", ".keeping")
    assert player.page.evaluate(KEPT) == [listing_of(site)["version"]]
    player.reload()
    player.sees(READY, ".keeping")


def test_a_page_whose_files_are_lost_does_not_blame_the_browser(keeping, file_host):
    file_host.refuses = lambda path: path != "index.html"
    page = keeping(file_host).go().page
    expect(page.get_by_text("Reload the page")).to_be_visible()
    expect(page.get_by_text("too old")).to_be_hidden()


@pytest.mark.before_release
def test_on_plain_http_it_plays_and_says_what_offline_needs(keeping, file_host):
    player = keeping(file_host)
    player.url = player.url.replace("127.0.0.1", HOME_NETWORK)
    player.go().sees("needs an https address", ".keeping")
    player.start_match()


@pytest.mark.parametrize(
    ("script", "lack"),
    [
        ("delete window.WebAssembly", "It lacks WebAssembly."),
        (
            "WebAssembly.validate = (all) => !all.includes(0xfd); delete self.DecompressionStream",
            "It lacks WebAssembly SIMD and DecompressionStream.",
        ),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_why_and_has_the_rules(
    keeping, file_host, script, lack
):
    player = keeping(file_host)
    player.page.add_init_script(script)
    player.go().sees(lack, "main")
    player.page.get_by_text("Read the rules").click()
    expect(player.page.locator(".rules figure")).to_have_count(5)
    assert [path for path in file_host.requests if path.startswith(("packs/", "site."))] == []
