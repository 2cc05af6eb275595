"""Finds what is covered or cut off on a screen with a board."""

SMALL = [(320, 568), (360, 640), (360, 740), (667, 331)]
LARGER = [(390, 844), (640, 360), (844, 390), (1280, 800)]
LOW_WINDOWS = [(1100, 541), (1100, 641), (1100, 761)]  # the lowest of each layout
_TWO_FRAMES = "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))"

_FAULTS = """(mayScroll) => {
    const shown = (selector) => [...document.querySelectorAll(`.stage :is(${selector})`)]
        .filter((one) => one.checkVisibility() && one.getBoundingClientRect().height);
    const name = (one) => `${one.className || one.tagName} "${one.textContent.slice(0, 30)}"`;
    const boxOf = (one) => {
        if (!one.matches(".clock")) return one.getBoundingClientRect();
        const text = new Range();
        text.selectNodeContents(one);
        return text.getBoundingClientRect();
    };
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
    const within = (a, b) => a.left > b.left - 1 && a.top > b.top - 1
        && a.right < b.right + 1 && a.bottom < b.bottom + 1;
    const parts = shown(`.board, .player, .clock, .score, .side h2, .sides, .tools > *,
        .buttons > *, .status, .notice, .panel`);
    const titles = shown(".status h1").filter((one) => getComputedStyle(one).position !== "static");
    parts.push(...titles, ...document.querySelectorAll(".top-bar:has(> div > *)"));
    const faults = parts.flatMap((one, index) => parts.slice(index + 1)
        .filter((other) => !one.contains(other) && overlap(boxOf(one), boxOf(other)))
        .map((other) => `${name(one)} meets ${name(other)}`));
    for (const one of parts) {
        if (!within(boxOf(one), new DOMRect(0, 0, innerWidth, innerHeight)))
            faults.push(`${name(one)} leaves the screen`);
    }
    for (const one of shown(".panel button:not(.explain)")) {
        if (!within(boxOf(one), boxOf(one.closest(".panel"))))
            faults.push(`${name(one)} is hidden`);
    }
    for (const one of [...titles, ...shown(".desk button, .desk > *, .player > div")]) {
        const isLow = one.scrollHeight > one.clientHeight + 2;
        const scrolls = mayScroll && one.matches(".desk > [tabindex]");
        if (one.scrollWidth > one.clientWidth + 1 || (isLow && !scrolls))
            faults.push(`${name(one)} is cut`);
    }
    return faults;
}"""


def each_size(player, sizes):
    """Give the page each size in turn, and yield its box."""
    for width, height in sizes:
        player.page.set_viewport_size({"width": width, "height": height})
        player.page.evaluate(_TWO_FRAMES)  # the board is drawn in the frame after the resize
        yield {"left": 0, "top": 0, "right": width, "bottom": height}


def faults(player, *, may_scroll=False):
    """Parts that overlap, leave the screen or are cut. With `may_scroll`, a text may scroll."""
    player.page.evaluate(_TWO_FRAMES)
    return player.page.evaluate(_FAULTS, may_scroll)


def boards_if_all_fits(player, sizes=SMALL, *, may_scroll=False):
    """The board's place at each size."""
    boards = []
    for _ in each_size(player, sizes):
        found = faults(player, may_scroll=may_scroll)
        assert not found, (player.page.viewport_size, found)
        boards.append(player.page.locator(".stage > .board").bounding_box())
    return boards


# Whether a part is on the screen from top to bottom, with nothing over it.
IN_VIEW = """(part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const middle = (left + right) / 2;
    return [top + 3, bottom - 3].every((y) => part.contains(document.elementFromPoint(middle, y)));
}"""
