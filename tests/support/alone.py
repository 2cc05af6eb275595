"""A person at the static site, in Chromium."""

import contextlib
import json
import threading

from support.browser import PHONE, Profile, Visitor

# The first screen looks for an upgrade, or for its club, ten times as often. The wait for the
# browser to go back over a dialog's entry is as long, and stays so.
HURRIED = """{
    const later = setTimeout;
    const isHurried = (wait) => wait === 3000 && !new Error().stack.includes("ui/address.js");
    window.setTimeout = (work, wait) => later(work, isHurried(wait) ? 300 : wait);
}"""
_READ = """async (prefix) => {
    const done = (asked) => new Promise((ok) => (asked.onsuccess = () => ok(asked.result)));
    const database = await done(indexedDB.open("tavla-device"));
    const store = database.transaction("entries").objectStore("entries");
    const range = IDBKeyRange.bound(prefix, `${prefix}~`);
    const readings = [store.getAllKeys(range), store.getAll(range)];
    const [keys, values] = await Promise.all(readings.map(done));
    database.close();
    return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
}"""


class Alone(Visitor):
    """Her profile is new. Without `service_workers`, every file comes from the host."""

    def __init__(
        self, browser, host, device=PHONE, painted=False, service_workers="block", **settings
    ):
        profile = Profile(browser, host.url, service_workers=service_workers, **device)
        url = host.url.rstrip("/")
        super().__init__(profile, None, device, settings, None, url, painted)
        self.host = host

    def stored(self, prefix):
        """What the device has under the keys with this beginning."""
        return self.page.evaluate(_READ, prefix)

    def view(self):
        """The table on the screen, as it is stored."""
        (text,) = self.stored(f"view/{self.table_id}").values()
        return json.loads(text)

    def start_match(self):
        self.go().press(self.page.locator(".invitation .primary"))
        self.page.locator(".stage[data-phase]").wait_for()
        self.settle()
        return self

    def roll(self):
        """Play on until she has a choice to make."""
        self.page.locator(".stage[data-phase]").wait_for()
        while self.settle() != "play" or self.view()["choices"]["forced"] or not self.movable():
            self.take_turn()

    @contextlib.contextmanager
    def holding(self, part):
        """The host answers no path with this in it before the end of the block."""
        released = threading.Event()
        self.host.refuses = lambda path: part in path and not released.wait()
        try:
            yield
        finally:
            released.set()


def first_screen(page, host):
    """The paths of all that the first screen loads, without what the download and Python do."""
    host.refuses = lambda path: path.endswith(("worker.js", "site.json"))
    page.goto(host.url, wait_until="networkidle")
    page.locator(".invitation .primary").wait_for()
    return sorted(path for path in set(host.requests) if not host.refuses(path))
