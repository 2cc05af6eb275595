from playwright.sync_api import expect

from support.browser import PHONE
from support.matches import SLOPPY_GAME


def test_every_lesson_can_be_completed(visit):
    player = visit().go("learn")
    player.choose("Start the first lesson")
    tasks = [
        ("Have a real set?", []),
        ("Tap point 24: the triangle in the far right corner", [24, 13, 8, 6]),
        ("play this 6-5", [24, 18]),
        ("Make your 5-point", [8, 6]),
        ("four 4s", [24, 24, 13, 13]),
        ("blot on point 9", [13, 13]),
        ("Now you were hit", [25, 13]),
        ("called gele", []),
        ("Try to move the hitter", [8, 5, 6]),
        ("Bear off two", [5, 3]),
        ("Bear off your last two", [3, 2]),
    ]
    for words, taps in tasks:
        player.sees(words, ".status")
        onward = player.page.locator(".buttons .primary")
        for spot in taps:
            player.page.locator(".can-move, .target").first.wait_for()
            expect(onward).to_be_disabled()
            player.tap(spot)
        expect(onward).to_be_enabled()
        finished = player.page.locator(".contents [role=img]").count()
        onward.click()
    assert finished == 8
    assert player.settle() == "opening"
    assert player.server.view(player.table_id)["setup"]["seats"][1]["level"] == 1
    player.go("learn").choose("Start the lesson")
    player.page.wait_for_url("**/course/reading")


def test_a_term_opens_over_a_lesson_and_leads_to_the_glossary(visit):
    player = visit(PHONE).go("learn/hitting")
    page = player.page
    page.locator(".can-move").first.wait_for()
    player.tap(13)
    stepped = player.sides()
    player.press(page.get_by_role("link", name="blot"))
    player.sees("Türkçe Açık", "dialog")
    player.choose("Close")
    assert player.sides() == stepped
    player.press(page.get_by_role("link", name="blot"))
    player.press(page.get_by_role("link", name="All words"))
    page.get_by_label("Find a word").fill("CAPA")
    expect(page.locator(".entry h2").first).to_have_text("Anchor")


def test_a_mistake_leads_to_its_lesson_and_back_and_learn_proposes_one(visit, server):
    student = server.stranger()
    player = visit(token=student.token).go("review")
    page = player.page
    player.upload(SLOPPY_GAME)
    player.choose("Ayşe", "Next mistake", "Next mistake")
    play = page.locator(".heading h1").inner_text()
    page.locator(".reasons .lesson-link").click()
    player.sees("An anchor is a point", ".status")
    player.back()
    expect(page.locator(".heading h1")).to_have_text(play)
    player.go("review").page.locator(".kinds .lesson-link").first.wait_for()
    player.go("learn").sees("You lose most by", ".proposal")


def test_another_legal_play_or_the_right_one_without_its_try_is_told_what_is_missing(visit):
    player = visit().go("learn/hitting")
    player.page.locator(".can-move").first.wait_for()
    player.tap(24, 24)
    player.sees("not the task", ".notice")
    expect(player.button("Next")).to_be_disabled()
    player.go("learn/ban").sees("Try to move the hitter", ".status")
    player.page.locator(".can-move").first.wait_for()
    player.tap(8, 6)
    player.sees("first try to move the hitter", ".notice")
    player.button("Undo").click()
    player.tap(5, 6)
    expect(player.button("Next")).to_be_enabled()


def test_a_change_of_language_keeps_the_task_and_its_steps(visit):
    player = visit().go("learn/moving")
    player.page.locator(".can-move").first.wait_for()
    player.tap(24, 18)
    player.button("Next").click()
    player.sees("Make your 5-point", ".status")
    player.page.locator(".can-move").first.wait_for()
    player.tap(8)
    player.button("Settings").click()
    player.page.get_by_label("Türkçe", exact=True).check()
    player.sees("5 numaralı hanede kapı al", ".status")
    player.page.keyboard.press("Escape")
    assert player.sides()[0][5] == 1
    player.tap(6)
    expect(player.button("İleri")).to_be_enabled()
