"""Debian's Firefox and WebKit, which Playwright cannot drive: each can open, evaluate and click."""

import base64
import contextlib
import itertools
import json
import os
import re
import signal
import subprocess

import httpx
from websockets.sync.client import connect

from support.hosting import free_port, is_listening
from support.server import eventually


@contextlib.contextmanager
def _running(command, folder):
    """Gives its log. It runs in a process group of its own, so that its children end with it."""
    environment = os.environ | {"HOME": str(folder), "TMPDIR": str(folder)}
    with (
        (log := folder / "browser.log").open("w") as output,
        subprocess.Popen(
            command, stdout=output, stderr=output, env=environment, start_new_session=True
        ) as process,
    ):
        try:
            yield log
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def _click(x, y):
    move = {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
    presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": [move, *presses]}]


class Firefox:
    """By WebDriver BiDi."""

    program = "firefox-esr"

    def __init__(self, stack, folder):
        command = [self.program, "--headless", "--profile", folder, "--remote-debugging-port=0"]
        log = stack.enter_context(_running(command, folder))
        address = eventually(lambda: re.search(r"ws://\S+:\d+", log.read_text()))[0]
        self._socket = stack.enter_context(connect(f"{address}/session", proxy=None, max_size=None))
        self._numbers = itertools.count()
        self._send("session.new", capabilities={})
        self._tab = {"context": self._send("browsingContext.create", type="tab")["context"]}

    def _send(self, method, **params):
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        answer = json.loads(self._socket.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._send("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def evaluate(self, expression):
        script = f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"
        answer = self._send(
            "script.evaluate", expression=script, target=self._tab, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        self._send("input.performActions", actions=_click(x, y), **self._tab)

    def screenshot(self):
        return base64.b64decode(
            self._send("browsingContext.captureScreenshot", **self._tab)["data"]
        )


class WebKit:
    """By WebDriver, on a virtual screen."""

    program = "WebKitWebDriver"

    def __init__(self, stack, folder):
        port = free_port()
        screen = ["xvfb-run", "--auto-servernum"]
        stack.enter_context(_running([*screen, self.program, f"--port={port}"], folder))
        eventually(lambda: is_listening(port))
        self._http = stack.enter_context(httpx.Client(timeout=60, trust_env=False))
        self._session = f"http://127.0.0.1:{port}/session"
        self._session += "/" + self._send("POST", "", capabilities={})["sessionId"]

    def _send(self, method, path, **body):
        answer = self._http.request(method, self._session + path, json=body or None)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def open(self, url):
        self._send("POST", "/url", url=url)

    def evaluate(self, expression):
        return self._send("POST", "/execute/sync", script=f"return {expression}", args=[])

    def click(self, x, y):
        self._send("POST", "/actions", actions=_click(x, y))

    def screenshot(self):
        return base64.b64decode(self._send("GET", "/screenshot"))
