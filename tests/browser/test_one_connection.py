"""A page has one socket on every screen, and asks for nothing while nothing happens."""

from tavla.server.web.auth import COOKIE

from support.players import new_player, table_for
from support.tournaments import started

# The clock may jump only while the page awaits no answer, or that answer would be late.
AWAIT_ANSWERS = """{
    let [unanswered, tell] = [0, () => {}];
    const answered = () => --unanswered || tell();
    window.allAnswered = () => unanswered && new Promise((resolve) => { tell = resolve; });
    const realFetch = fetch;
    window.fetch = (...asked) => (unanswered++, realFetch(...asked).finally(answered));
    window.WebSocket = class extends WebSocket {
        send(text) { unanswered++; super.send(text); }
        constructor(url) {
            super(url);
            unanswered++;
            this.addEventListener("open", () => setTimeout(answered));
            this.addEventListener("message", ({ data }) => {
                if (["done", "refused"].includes(JSON.parse(data).type)) answered();
            });
        }
    };
}"""
STEP = 2000
IDLE_STEPS = 9  # longer than the pause between two pings


def test_every_screen_has_the_one_socket_and_polls_for_nothing(browser, server):
    player, rival = new_player(server), new_player(server)
    table, night = table_for(player, rival), started(player, ["Ayşe", "Daan"])["id"]
    with browser.new_context(service_workers="block", reduced_motion="reduce") as context:
        context.add_cookies([{"name": COOKIE, "value": player.token, "url": server.url}])
        context.clock.install()
        page, sockets, requests = context.new_page(), [], []
        page.add_init_script(AWAIT_ANSWERS)
        page.on("websocket", lambda socket: sockets.append(socket))
        page.on("request", lambda request: requests.append(request.url))

        def asked_within(steps):
            requests.clear()
            for _ in range(steps):
                page.evaluate("allAnswered()")
                page.clock.fast_forward(STEP)
            page.evaluate("allAnswered()")
            return requests

        for route, drawn in (
            ("", ".tournaments li"),
            ("lobby", ".lists section:visible"),
            (f"table/{table}", ".player a"),
            ("review", "body:has(.match-bar a) .openings"),
            (f"tournament/{night}", ".match-rows li"),
            (f"tv/{night}", ".bracket"),
            ("me", ".rows li"),
        ):
            page.goto(f"{server.url}/#/{route}")
            page.locator(drawn).first.wait_for()
            assert any(not asked_within(1) for _ in range(5)), route  # it has finished loading
            assert asked_within(IDLE_STEPS) == [], route
            assert [(one.url[-9:], one.is_closed()) for one in sockets] == [("/api/news", False)]
