"""Chromium, and a player who works the page as a person would."""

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
KEYS = "tavla.dice-keys.1"

_DOUBLE_TAP = 350
_NEXT_FRAME = "new Promise(requestAnimationFrame)"
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
    "--disable-gpu",
    # These cost seconds of CPU for each profile.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
]
HOME_NETWORK = "tavla.test"  # this machine too, under a name that is no secure context


def find_chromium(*preferred):
    names = [
        os.environ.get("TAVLA_CHROMIUM"),
        *preferred,
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


def launch(playwright, *more, program=None):
    names = f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1, MAP *.example 127.0.0.1"
    arguments = [*more, *QUIET, names]
    return playwright.chromium.launch(executable_path=program or find_chromium(), args=arguments)


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return Path(download.value.path()).read_bytes()


class Visitor:
    """One browser profile. It notes console errors, and requests to any other host.

    It has the dice key with which the tests' clients sit down for its token.
    """

    def __init__(
        self, browser, server, device=DESKTOP, settings=None, token=HOST, url=None, **options
    ):
        self.server, self.touch, self.problems = server, device.get("has_touch"), []
        self.url = url or server.url
        stored = json.dumps({"speed": "instant", **(settings or {})})
        kept = {"tavla.settings.1": stored} | ({KEYS: dice_key(token)} if token else {})
        items = [{"name": name, "value": value} for name, value in kept.items()]
        origin = {"origin": self.url, "localStorage": items}
        self._holder, self._keyed_tables = token and hashed(token), set()
        self.context = browser.new_context(
            storage_state={"cookies": [], "origins": [origin]},
            **{"locale": "en-GB", "service_workers": "block"} | device | options,
        )
        if token:
            self.context.add_cookies([{"name": COOKIE, "value": token, "url": self.url}])
        self.context.set_default_timeout(30_000)
        self.context.on("weberror", lambda error: self.problems.append(str(error.error)))
        self.context.on("console", self._note_error)
        self.context.on(
            "request", lambda r: r.url.startswith(self.url) or self.problems.append(r.url)
        )
        self.page = self.context.new_page()

    def _note_error(self, message):
        if message.type == "error":
            self.problems.append(f"{message.text} at {urlsplit(message.location['url']).path}")

    def forget(self, pattern):
        """Drop the problems so far that the test has caused on purpose."""
        self.problems[:] = [text for text in self.problems if not re.search(pattern, text)]

    def forget_killed_server(self):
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
            script = f"""try {{
                for (const [table, key] of Object.entries({json.dumps(new)}))
                    localStorage[`tavla.witness.1.${{table}}`] ??= JSON.stringify({{ key }});
            }} catch {{}}"""
            self.context.add_init_script(script)
            self.page.evaluate(script)

    def go(self, route=""):
        self._bring_seat_keys()
        self.page.goto(f"{self.url}/#/{route}")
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
        if not self.touch:
            return target.click()
        target.tap()
        return self.page.wait_for_timeout(_DOUBLE_TAP)  # or the next tap would be its second half

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def spot(self, spot):
        return self.page.locator(f'.spots [data-spot="{spot}"]')

    def place(self, spot):
        """Where to put a finger: on the first checker of a point, clear of the dice."""
        box, board = self.spot(spot).bounding_box(), self.page.locator(".spots").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        middle_x, middle_y = board["x"] + board["width"] / 2, board["y"] + board["height"] / 2
        if box["width"] > box["height"]:
            return x + (x - middle_x) / 2, y
        return x, y + (y - middle_y) / 2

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

    def sees(self, text, where=".stage"):
        expect(self.page.locator(where)).to_contain_text(text, timeout=30_000)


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
