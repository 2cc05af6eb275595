"""Presses with exact times, for double taps and swipes."""

import time


class Finger:
    """Touches or clicks that carry their own times, so that a slow machine does not part them."""

    def __init__(self, player):
        self.page, self.tools = player.page, player.tools()
        self.touch, self.now = player.touch, time.time()

    def send(self, kind, place, count=1):
        point = {"x": place[0], "y": place[1]}
        if self.touch:
            event = {"type": f"touch{kind}", "touchPoints": [] if kind == "End" else [point]}
            return self.tools.send("Input.dispatchTouchEvent", event)
        kind = {"Start": "mousePressed", "End": "mouseReleased"}[kind]
        event = {"type": kind, "button": "left", "clickCount": count, "timestamp": self.now}
        return self.tools.send("Input.dispatchMouseEvent", event | point)

    def tap(self, place, after=1.0, count=1):
        self.now += after
        self.page.evaluate(f"touchPause = {1000 * after}")
        for kind in ("Start", "End"):
            self.send(kind, place, count)

    def double_tap(self, place):
        self.tap(place)
        self.tap(place, after=0.3, count=2)

    def swipe(self, start, end):
        self.page.evaluate("touchPause = 1000")
        self.send("Start", start)
        for step in range(1, 6):
            self.send("Move", [a + (b - a) * step / 5 for a, b in zip(start, end, strict=True)])
        self.send("End", end)


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
