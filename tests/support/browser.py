"""Chromium, and a player who works the page as a person would."""

import contextlib
import json
import os
import re
import shutil
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tavla.api.credentials import hashed
from tavla.server.web.auth import COOKIE

from support.chains import dice_key
from support.server import HOST
from support.tables import SEAT_KEYS

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PHONE_SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}
BAR, OFF = 25, 0
KEYS, SETTINGS = "tavla.dice-keys.1", "tavla.settings.1"
PLAY_HINT = re.compile(r"^Play (bar|\d)")  # the button names the hinted play
SCREENSHOTS = os.environ.get("TAVLA_SCREENSHOTS")
PATIENCE = 30_000  # milliseconds; it only keeps a fault from hanging the run
expect.set_options(timeout=PATIENCE)

_NEXT_FRAME = "new Promise(requestAnimationFrame)"
# Once a dialog has closed the page goes back over its entry, and a test's next step must wait.
_HISTORY_AT_REST = """() =>
    (history.state?.dialogs ?? 0) <= document.querySelectorAll("dialog[open]").length"""
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
    "--disable-gpu",
]
# A profile's pages share one process, and with it the client's files and their compiled code.
_THRIFTY = [
    "--process-per-site",
    "--disable-site-isolation-trials",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-features=BackForwardCache,PaintHolding,RenderDocument,"
    "SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxPopup",
]
ARGUMENTS = [*_QUIET, *_THRIFTY]
OFFLINE_ARGUMENTS = [*_QUIET, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
# The page is laid out and takes presses as ever, but no pixels are made for it.
UNPAINTED = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("html, dialog, ::backdrop { opacity: 0 }");
    document.adoptedStyleSheets = [sheet];
}"""
# To the page, touches are `touchPause` apart, so that none is the second half of a double tap.
_TOUCH_TIMES = """{
    let value = 0;
    const date = (event) => {
        if (event.pointerType !== "touch") return;
        value += event.type === "pointerdown" ? (window.touchPause ?? 1000) : 0;
        Object.defineProperty(event, "timeStamp", { value });
    };
    for (const type of ["down", "move", "up"]) addEventListener(`pointer${type}`, date, true);
}"""
_PLACE = """(spot) => {
    const [box, board] = [spot, spot.closest(".spots")].map((one) => one.getBoundingClientRect());
    const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    const [[x, y], [boardX, boardY]] = [middle(box), middle(board)];
    return box.width > box.height ? [x + (x - boardX) / 2, y] : [x, y + (y - boardY) / 2];
}"""
HOME_NETWORK = "tavla.test"  # this machine too, under a name that is no secure context
_OWN_ADDRESSES = "EXCLUDE 127.0.0.1, EXCLUDE 192.168.77.*"  # loopback, and `two_machines`


def find_chromium(*preferred):
    names = [
        os.environ.get("TAVLA_CHROMIUM"),
        *preferred,
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


def arguments():
    """With them Chromium can look up no name but the tests' own."""
    rules = f"MAP {HOME_NETWORK} 127.0.0.1, MAP *.example 127.0.0.1, MAP * ~NOTFOUND"
    return [*ARGUMENTS, f"--host-resolver-rules={rules}, {_OWN_ADDRESSES}"]


def launch(playwright, *more, program=None):
    program = program or find_chromium()
    return playwright.chromium.launch(executable_path=program, args=[*more, *arguments()])


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return Path(download.value.path()).read_bytes()


class Profile:
    """A browser context, whose blank page reaches its storage.

    A used one loads the client three times as fast as a new one, and best in its last `tab`.
    """

    def __init__(self, browser, url, clock=False, **options):
        self.has_clock = clock
        self.context = browser.new_context(
            **{"locale": "en-GB", "service_workers": "block"} | options
        )
        self.context.set_default_timeout(PATIENCE)
        if clock:
            self.context.clock.install()
        self.blank, self.tab = self.context.new_page(), None
        self.blank.route("**", lambda route: route.fulfill(content_type="text/html"))
        self.blank.goto(url)
        self.blank.unroute("**")

    def reset(self, stored):
        self.context.set_offline(False)
        self.context.clear_cookies()
        if self.has_clock:
            self.context.clock.resume()
        script = "(stored) => { localStorage.clear(); Object.assign(localStorage, stored); }"
        self.blank.evaluate(script, stored)


class Visitor:
    """A person at a browser profile. It notes console errors, which a refused request is too.

    It has the dice key with which the tests' clients sit down for its token. Its tab may serve
    the next visitor, so whatever would stay with a tab goes through the methods here.
    """

    def __init__(
        self, profile, server, device=DESKTOP, settings=None, token=HOST, url=None, painted=False
    ):
        self.server, self.touch, self.problems = server, device.get("has_touch"), []
        self._gone = []
        self.profile, self.context, self.url = profile, profile.context, url or server.url
        self._sessions, self._viewport = [], device["viewport"]
        self._holder, self._keyed_tables = token and hashed(token), set()
        self._painted = self._is_altered = painted or bool(SCREENSHOTS)
        stored = json.dumps({"speed": "instant", "tutor": False, **(settings or {})})
        profile.reset({SETTINGS: stored} | ({KEYS: dice_key(token)} if token else {}))
        if token:
            self.context.add_cookies([{"name": COOKIE, "value": token, "url": self.url}])
        self._listeners = {"pageerror": self._note_failure, "console": self._note_error}
        if profile.tab and not self._painted:
            self.page, profile.tab = self._watch(profile.tab), None
        else:
            self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.add_init_script(_TOUCH_TIMES + ("" if self._painted else UNPAINTED))
        return self._watch(page)

    def _watch(self, page):
        if page.viewport_size != self._viewport:
            page.set_viewport_size(self._viewport)
        for event, listener in self._listeners.items():
            page.on(event, listener)
        return page

    def leave(self):
        """As if the tab were closed."""
        self.page.evaluate("addEventListener('pagehide', () => sessionStorage.clear())")
        self.open("about:blank")

    def hand_back(self):
        """Leave the profile as the next visitor needs it."""
        for session in self._sessions:
            session.detach()
        if not self._is_altered:
            for event, listener in self._listeners.items():
                self.page.remove_listener(event, listener)
            self.page.unroute_all(behavior="ignoreErrors")
            self.leave()
            self.profile.tab = self.page
        for page in self.context.pages:
            if page not in (self.profile.blank, self.profile.tab):
                page.close()

    def altered_page(self):
        """The page, for what cannot be undone, such as an init script or a listener."""
        self._is_altered = True
        return self.page

    def sent(self):
        """A list that grows with all that the page sends from now on, or from its next socket."""
        sent, page = [], self.altered_page()
        page.on("request", lambda r: sent.append(f"{r.url.partition('#')[0]} {r.post_data}"))
        page.on("websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f)))
        return sent

    def tools(self):
        """A session of the DevTools protocol, until the next visitor."""
        self._sessions.append(self.context.new_cdp_session(self.page))
        return self._sessions[-1]

    def meddle(self, asks=None, hears=None):
        """Stand between the page and its table. `asks` and `hears` may change each message."""

        def pass_on(text, change, onward):
            if change and (frame := json.loads(text)).get("message"):
                change(frame["message"])
                text = json.dumps(frame)
            onward.send(text)

        def connect(route):
            upstream = route.connect_to_server()
            route.on_message(lambda text: pass_on(text, asks, upstream))
            upstream.on_message(lambda text: pass_on(text, hears, route))

        self.altered_page().route_web_socket(re.compile("/api/news"), connect)

    def stop_time(self):
        """Until `page.clock.resume()`. It needs a visit with `clock`."""
        self.page.clock.pause_at(self.page.evaluate("Date.now() / 1000 + 5"))

    def _note_failure(self, error):
        self.problems.append(str(error))

    def _note_error(self, message):
        if message.type == "error":
            path = urlsplit(message.location["url"]).path
            if not ("status of 404" in message.text and any(one in path for one in self._gone)):
                self.problems.append(f"{message.text} at {path}")

    def may_miss(self, table_id):
        """The table is about to go, and a request for it can still be on its way at any time."""
        self._gone.append(table_id)

    def forget(self, pattern):
        """Drop the problems so far that the test has caused on purpose."""
        self.problems[:] = [text for text in self.problems if not re.search(pattern, text)]

    def forget_stopped_server(self):
        self.forget("net::ERR_|Connection closed before receiving a handshake response")

    def assert_only_refusals(self, *statuses):
        assert len(self.problems) == len(statuses), self.problems
        assert all(f"status of {s}" in p for s, p in zip(statuses, self.problems, strict=True))
        self.problems.clear()

    def _bring_seat_keys(self):
        """Those of the tables that `support.tables` has made, as if each seat had moved here."""
        keys = SEAT_KEYS.get(self._holder, {})
        if new := {table: keys[table] for table in keys.keys() - self._keyed_tables}:
            self._keyed_tables |= set(new)
            script = """(keys) => Object.entries(keys).forEach(([table, key]) => {
                localStorage[`tavla.witness.1.${table}`] ??= JSON.stringify({ key });
            })"""
            self.profile.blank.evaluate(script, new)

    def _page_at_rest(self):
        """For a navigation, which the page's own going back would abort."""
        if not self.page.evaluate(_HISTORY_AT_REST):  # much quicker than a wait
            self.page.wait_for_function(_HISTORY_AT_REST)
        return self.page

    def open(self, address):
        self._page_at_rest().goto(address)

    def reload(self):
        self._page_at_rest().reload()

    def back(self):
        self._page_at_rest().go_back()

    def go(self, route=""):
        self._bring_seat_keys()
        self.open(f"{self.url}/#/{route}")
        return self

    def sit(self, table_id):
        self.go(f"table/{table_id}").settle()
        return self

    def upload(self, text, name="match.mat"):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        self.page.set_input_files("input[type=file]", file)
        self.page.locator(".graph, .notice p, .upload-report li").wait_for()

    @property
    def token(self):
        return next(one["value"] for one in self.context.cookies() if one["name"] == COOKIE)

    @property
    def table_id(self):
        return re.search(r"table/(\w+)", self.page.url)[1]

    def press(self, target):
        (target.tap if self.touch else target.click)()

    def choose(self, *names):
        """Press these buttons in turn, as through a menu."""
        for name in names:
            self.press(self.button(name))

    def follow(self, name):
        """Press one of the main links, in a page's frame or in an open menu."""
        self.press(self.page.locator(".sections").get_by_role("link", name=name, exact=True))

    @contextlib.contextmanager
    def terms(self):
        """The dialog with the terms of Play, on the first screen."""
        self.press(self.page.locator(".chosen"))
        yield (dialog := self.page.locator(".new-match"))
        self.press(dialog.locator("header button"))
        dialog.wait_for(state="detached")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def spot(self, spot):
        return self.page.locator(f'.spots [data-spot="{spot}"]')

    def place(self, spot):
        """Where to put a finger: on the first checker of a point, clear of the dice."""
        return self.spot(spot).evaluate(_PLACE)

    def tap(self, *spots):
        for spot in spots:
            (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.place(spot))
        self.page.evaluate(_NEXT_FRAME)

    def drag(self, source, target):
        mouse = self.page.mouse
        mouse.move(*self.place(source))
        mouse.down()
        mouse.move(*self.place(target), steps=3)
        mouse.up()

    def settle(self):
        """Wait until the person has something to do, and return the match's phase."""
        ready = '.primary[aria-disabled="false"], .can-move, .dice-pad'
        stage = self.page.locator(f'.stage[data-busy="false"]:has({ready})')
        return stage.evaluate(f"(stage) => {_NEXT_FRAME}.then(() => stage.dataset.phase)")

    def do(self, name):
        """Press a button that goes to the server, and wait for what comes of it."""
        return self.changing(lambda: self.press(self.button(name)))

    def changing(self, action):
        before = self.page.locator(".stage").get_attribute("data-sequence")
        action()
        self.page.locator(f'.stage:not([data-sequence="{before}"])').wait_for()
        return self.settle()

    def drawn(self, selector, attribute):
        """An attribute of each such part of the board, once the next frame has drawn it."""
        script = f"""async ([selector, attribute]) => {{
            await {_NEXT_FRAME};
            return [...document.querySelectorAll(selector)].map((e) => e.getAttribute(attribute));
        }}"""
        return self.page.evaluate(script, [selector, attribute])

    def movable(self):
        return [int(spot) for spot in self.drawn(".can-move", "data-spot")]

    def take_turn(self):
        """Do whatever is next, moving the rearmost checker that can move."""
        while movable := self.movable():
            self.tap(max(movable))
        return self.changing(lambda: self.press(self.page.locator(".buttons .primary")))

    def sides(self):
        """The checkers that are drawn, as the server would count them."""
        counts = Counter(self.drawn(".checker", "data-at"))
        return [[counts[f"{player}:{point}"] for point in range(BAR + 1)] for player in (0, 1)]

    def faces(self):
        return [int(face) for face in self.drawn(".dice > g > .die:nth-child(2)", "data-face")]

    def shared(self):
        """The link or the key that a dialog offers."""
        return self.page.locator("dialog .link :is(input, textarea)").input_value()

    @contextlib.contextmanager
    def glimpsing(self, where, text=""):
        """What the block brings up may be gone again before a slow machine looks."""
        script = """([where, text]) => {
            window.glimpsed = false;
            new MutationObserver(() => {
                window.glimpsed ||= document.querySelector(where)?.textContent.includes(text);
            }).observe(document.body, { subtree: true, childList: true, characterData: true });
        }"""
        self.page.evaluate(script, [where, text])
        yield
        self.page.wait_for_function("() => window.glimpsed")

    def sees(self, text, where=".stage"):
        # A closed dialog stays in the page for a moment, beside the one that it has opened.
        where = "dialog[open]" if where == "dialog" else where
        expect(self.page.locator(where)).to_contain_text(text)


def play_until(server, table, players, done):
    """Each seat's player presses on, once both browsers have given the links that are due."""

    def is_for_a_person(view):
        if view["phase"] == "opening":
            return not any(chain["due"] for chain in view["chains"]["seats"])
        return view["phase"] != "waiting" and view["awaited"] in (None, view["player"])

    while not done(view := server.view_when(table, is_for_a_person)):
        player = players[view["awaited"] or 0]
        player.page.locator(f'.stage[data-sequence="{view["sequence"]}"]').wait_for()
        player.settle()
        while movable := player.movable():
            player.tap(max(movable))
        player.press(player.page.locator(".buttons .primary"))
        server.view_when(table, lambda later, seen=view: later["sequence"] > seen["sequence"])
    return view
