from playwright.sync_api import expect

from tavla.text import message

from support.positions import START


def test_the_page_outlives_its_server(visit, own_server):
    player = visit().sit(own_server.table(start=START.id, rolls=[(3, 1)]))
    player.do("Roll")
    player.tap(8, 6)
    own_server.stop()
    player.sees("The server does not answer", ".notice")
    own_server.start()
    expect(player.page.locator(".notice")).to_be_empty()
    player.do("Confirm")
    player.sees("17/20 19/20", ".moves")
    player.forget_stopped_server()


def test_a_link_to_no_table_says_so_and_leads_home(visit):
    player = visit().go("table/0123456789abcdef")
    player.sees(message("error.unknown_table"), "h1")
    player.page.locator(".buttons .primary").click()
    expect(player.button("Play")).to_be_visible()


def test_a_socket_that_hangs_is_closed_and_none_opens_before_the_server_answers(visit, server):
    player, table = visit(clock=True), server.table(start=START.id)
    player.altered_page().add_init_script("""
        window.sockets = [];
        window.Real = WebSocket;
        window.WebSocket = class {
            constructor() { sockets.push(this); }
            close() { this.closed = true; }
        };""")
    player.go(f"table/{table}").page.locator(".stage").wait_for()
    player.page.route("**/health", lambda route: route.fulfill(body="Bad Gateway"))
    for _ in range(4):
        player.page.clock.run_for(6000)
    assert player.page.evaluate("sockets.map(({ closed }) => closed)") == [True]
    player.page.unroute("**/health")
    player.page.evaluate("() => { window.WebSocket = Real; }")
    assert player.settle() == "roll"


def test_enter_works_after_a_reload_and_after_the_menu(visit, server):
    player = visit().sit(server.table(start=START.id, rolls=[(3, 1)]))
    keyboard = player.page.keyboard
    player.button("Menu").click()
    player.button("Close").click()
    player.changing(lambda: keyboard.press("Enter"))
    player.reload()
    player.settle()
    for _ in range(2):
        keyboard.press("Enter")
        player.movable()
    player.button("Menu").click()
    keyboard.press("Escape")
    expect(player.button("Confirm")).to_be_focused()
    assert player.changing(lambda: keyboard.press("Enter")) == "roll"
