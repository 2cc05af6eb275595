"""That a real worker takes messages between the engine's pieces."""

import pytest
from playwright.sync_api import expect

from support.positions import START

pytestmark = pytest.mark.thorough

KEEP_WORKER = """window.Worker = class extends Worker {
    constructor(...given) { super(...given); window.worker = this; }
}"""
ASK_ONE_BY_ONE = """async (count) => {
    for (let id = -count; id < 0; id++) {
        worker.postMessage({ kind: "request", id, route: "GET /health", params: {}, body: null });
        await new Promise((resolve) =>
            worker.addEventListener("message", ({ data }) => data.id === id && resolve()));
    }
}"""


@pytest.mark.before_release
def test_a_rollout_lets_many_requests_through_and_is_cancelled(alone):
    player = alone()
    player.altered_page().add_init_script(KEEP_WORKER)
    player.go(f"position/{START.xgid}?roll=43").sees("13/10 13/9", ".hints")
    player.button("Rollout").click()
    player.page.evaluate(ASK_ONE_BY_ONE, 100)
    expect(player.button("Rollout")).to_be_disabled()  # so the requests did not wait for it
    player.button("Cancel").click()
    player.page.locator(".turn-bar select").select_option("3-1")
    player.sees("8/5 6/5best", ".hints")
