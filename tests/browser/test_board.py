"""The board by itself, outside any screen."""

import pytest

SET_UP = """async () => {
    const main = document.querySelector("script[type=module]").src; // beside the loaded modules
    const { Board } = await import(new URL("board/board.js", main));
    const { sidesOf } = await import(new URL("model/position.js", main));
    const board = new Board();
    Object.assign(board.element.style, { width: "400px", height: "300px" });
    document.body.replaceChildren(board.element);
    const frame = () => new Promise(requestAnimationFrame);
    /** The `data-at` values that checkers lose in the frame after `change`. */
    const left = async (change) => {
        const records = [];
        const observer = new MutationObserver((some) => records.push(...some));
        const options = { subtree: true, attributeFilter: ["data-at"], attributeOldValue: true };
        observer.observe(board.element, options);
        change();
        await frame();
        await frame();
        return records.map(({ oldValue }) => oldValue);
    };
    await left(() => board.set({ sides: sidesOf({ 24: 1 }, { 6: 15 }) }));
    Object.assign(window, { board, sidesOf, left });
}"""


@pytest.fixture
def player(visit):
    visitor = visit().go("rules")
    visitor.page.locator("figure").first.wait_for()
    visitor.page.evaluate(SET_UP)
    return visitor


def test_changes_within_a_frame_are_drawn_once_and_unset_fields_stay(player):
    left = player.page.evaluate("""() => left(() => {
        for (const point of [20, 16, 12]) board.set({ sides: sidesOf({ [point]: 1 }, { 6: 15 }) });
    })""")
    assert left == ["0:24"]
    assert player.sides()[0][12] == 1
    player.page.evaluate("board.set({ dice: { player: 0, faces: [6, 5] }, movable: [24] })")
    assert (player.faces(), player.movable()) == ([6, 5], [24])
    player.page.evaluate("board.set({ movable: [] })")
    assert (player.faces(), player.movable(), player.sides()[0][12]) == ([6, 5], [], 1)


def test_changes_in_a_hidden_tab_are_not_animated_later(player):
    script = """async ([hidden, point, faces]) => {
        let count = 0;
        Element.prototype.animate = () => count++;
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        const [sides, dice] = [sidesOf({ [point]: 1 }, { 6: 15 }), { player: 0, faces }];
        await left(() => board.set({ sides, dice, tumble: true }));
        return count;
    }"""
    changes = [[False, 13, [6, 5]], [True, 10, [2, 1]]]
    assert [player.page.evaluate(script, change) for change in changes] == [3, 0]
