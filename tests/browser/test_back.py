"""Back closes a dialog, and no dialog leaves anything in the history."""

import contextlib

import pytest

from support.browser import PHONE
from support.other_browsers import Firefox, WebKit
from support.plain_player import PlainPlayer
from support.server import eventually

# The address, the open dialogs, and those that the history's entry stands for.
STATE = """[location.hash, document.querySelectorAll("dialog[open]").length,
    history.state?.dialogs ?? 0]"""
OPEN = """import(document.querySelector("script[type=module]").src.replace("main", "ui/widgets"))
    .then(({ openDialog }) => void openDialog("Another").classList.add("%s"))"""
ADD_LINK = """void document.querySelector("dialog header")
    .insertAdjacentHTML("afterend", '<a id="home" href="#/">Home</a>')"""
LESSON, RULES, MENU = "#/learn/moving", "#/rules", ".tools > :last-child"


def walk(evaluate, press, reload):
    """From the rules, through every way in which a dialog can end."""

    def reaches(address, dialogs=0):
        eventually(lambda: evaluate(STATE) == [address, dialogs, dialogs])

    def travel(way, address, dialogs=0, entries=1):
        """`entries` counts those at which the browser arrives, with any that it only passes."""
        evaluate(f"void (window.arrivals = 0, history.{way}())")
        eventually(lambda: evaluate("arrivals") >= entries)
        reaches(address, dialogs)

    def count_arrivals():
        evaluate("addEventListener('popstate', () => window.arrivals++)")

    def open_menu():
        press(MENU)
        reaches(LESSON, 1)
        evaluate(ADD_LINK)

    count_arrivals()
    evaluate(f"void (location.hash = '{LESSON}')")
    open_menu()
    evaluate("void (document.querySelector('.stage').id = 'same')")
    evaluate(OPEN % "nested")
    reaches(LESSON, 2)
    travel("back", LESSON, 1)
    assert evaluate("!document.querySelector('.nested[open]')")
    travel("back", LESSON)
    travel("forward", LESSON, entries=2)
    assert evaluate("!!document.querySelector('#same')")

    open_menu()  # a link in the dialog
    press("#home")
    reaches("#/")
    travel("back", LESSON)
    travel("forward", "#/")
    travel("back", LESSON)

    open_menu()  # an address that is typed in
    evaluate("void (location.hash = '#/')")
    reaches("#/")
    travel("back", LESSON, entries=2)
    travel("forward", "#/", entries=2)
    travel("back", LESSON, entries=2)

    open_menu()  # a dialog that outlasts its screen
    evaluate(OPEN % "stays")
    evaluate("document.querySelector('#home').click()")
    reaches("#/", 1)
    travel("back", "#/")
    travel("back", LESSON)

    open_menu()
    reload()
    reaches(LESSON)
    open_menu()
    press("dialog header .icon")
    reaches(LESSON)
    count_arrivals()
    travel("back", RULES)


def test_back_closes_one_dialog_at_a_time_and_then_leaves(visit):
    page = visit(PHONE).go("rules").page
    page.locator("figure").first.wait_for()
    walk(page.evaluate, lambda selector: page.locator(selector).last.tap(), page.reload)


@pytest.mark.thorough
@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_so_it_does_in_other_browsers(kind, server, tmp_path, require):

    require(kind.program, kind.__name__)
    with contextlib.ExitStack() as stack:
        player = PlainPlayer(kind(stack, tmp_path))
        player.open(f"{server.url}/{RULES}")
        player.find("figure")

        def reload():
            player.evaluate("void (window.isOld = true, setTimeout(() => location.reload()))")
            eventually(lambda: has_reloaded(player))

        walk(player.evaluate, player.press, reload)


def has_reloaded(player):
    try:
        return player.evaluate("!window.isOld")
    except AssertionError:  # the page is between two documents
        return False


def test_a_command_that_leaves_and_escape_take_their_entries_along(visit, server):
    player = visit().go("rules").sit(table := server.table())
    page = player.page
    player.choose("Menu")
    page.keyboard.press("Escape")
    player.choose("Menu", "Review")
    page.wait_for_url("**/#/review*/**")
    player.back()
    player.settle()
    assert page.evaluate(STATE) == [f"#/table/{table}", 0, 0]
    player.back()
    assert page.evaluate(STATE) == [RULES, 0, 0]
